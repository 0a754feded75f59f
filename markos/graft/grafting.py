"""A corpus to a grammar, in which a placeholder usually keeps its own phrase and sometimes takes a twin."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import ranges
from markos.corpus.corpus import Column, Corpus, Flaw
from markos.graft.patterns import Author, pattern_shares, shares_of
from markos.graft.placement import Cuts, Policy, Spans, place_grafts
from markos.graft.twins import Phrases, Twins, find_twins
from markos.grammar.classic import add_classic_rules
from markos.grammar.draft import Draft
from markos.grammar.grammar import NOTHING, ROOT, Grammar, Style
from markos.syntax.outline import Kind
from markos.text.copy_limit import LONGEST_RUN, SHORTEST_RUN

_GRAFT_COST = 1.3  # of even the best graft
_LOOSE_COST = 1.0  # more, for any twin at full wildness
_CLASSIC_COST = 2.0
_OMISSION_COST, _OMITTED_WORD_COST = -0.8, 0.1  # a sentence reads a little better for being shorter
_TILT = 16.0
_GAIN_IN_REGROWING = 6.0  # for each word that changes; a looser try is content with fewer
_FRAGILITY = np.array([0.2, 0.2, 0.6, 0.6, 0.2, 0.2])  # by Kind
_SHORTEST_EXCERPT = 7
_SHARPNESS = 1.9  # how strongly a better twin is preferred
_LONGEST_DONOR = 24
_UNLIMITED = 10_000
_SMALL = 40_000  # words: a text of fewer needs every graft that it can get, and can afford them


class Scope(NamedTuple):
    """How much each part of a corpus counts in a grammar."""

    patterns: Column  # by sentence: its weight as the pattern of a new one
    lenders: Column  # by sentence: the weight of its phrases as twins
    texts: Column  # by sentence: which of the mixed models it is from
    may_lend: Column = True  # by site
    must_regrow: Column = None  # by site: if given, these change wherever they can, and no others

    @classmethod
    def whole(cls, corpus: Corpus) -> "Scope":
        flaw = np.asarray(corpus.flaw)
        # A headline drops its articles, so its phrases seldom suit a sentence.
        lenders = np.select([np.isin(flaw, [Flaw.NONE, Flaw.TOO_LONG]), flaw == Flaw.HEADING], [1.0, 0.03], 0.3)
        return cls((flaw == Flaw.NONE).astype(float), lenders, np.zeros(len(flaw), np.int32))


def build_grammar(corpus: Corpus, style: Style, scope: Scope) -> Grammar:
    draft = Draft()
    opening = 2 * np.asarray(corpus.first)[:-1]
    classic_cuts = []
    if style.classic:
        classic = add_classic_rules(draft, corpus, np.maximum(scope.lenders, scope.patterns), style.classic)
        draft.add(ROOT, style.classic**2 * shares_of(scope.patterns), opening, opening, rest=classic.sentence_symbol)
        word_at = np.asarray(corpus.word_at)
        cost = np.full(len(classic.start), _CLASSIC_COST - np.log(style.classic))
        novelty = 0.2 * (word_at[classic.stop] - word_at[classic.start])
        none = np.zeros(len(cost))
        classic_cuts = [Cuts(classic.start, classic.stop, classic.symbol, cost, none, novelty, novelty, none, none + 1)]
    if style.classic < 1:
        _Grafter(draft, corpus, style, scope).add_patterns(classic_cuts, 1 - style.classic**2)
    return draft.grammar()


class _Grafter:
    def __init__(self, draft: Draft, corpus: Corpus, style: Style, scope: Scope) -> None:
        self.draft, self.style, self.scope = draft, style, scope
        self.phrases = phrases = Phrases(corpus)
        self.word_at, self.first = np.asarray(corpus.word_at), np.asarray(corpus.first)
        self.lead, self.trail = np.asarray(corpus.lead), np.asarray(corpus.trail)
        self.joined_to = np.asarray(corpus.joined_to)
        self.links_at = np.concatenate([[0], np.asarray(corpus.link).cumsum() / 10]).repeat(2)[1:]
        self.lengths = np.diff(self.word_at[2 * self.first])
        kind = phrases.sites.kind
        self.start = 2 * phrases.sites.start - (kind == Kind.ASIDE)
        self.stop = 2 * phrases.sites.stop - (kind != Kind.OPENER)
        self.is_regrowing = scope.must_regrow is not None
        self.placeholder = draft.symbols(len(self.start))
        self.lending = scope.lenders[phrases.sentence] * scope.may_lend

        self.size = self.lengths.sum()
        self.is_small = self.size < _SMALL
        # A long English text has enough safer places to do without lone words.
        is_english = np.array([lang == "en" for lang in corpus.langs])[np.asarray(corpus.source)][phrases.sentence]
        usable = (kind != Kind.WORD) | ~is_english | self.is_small | self.is_regrowing
        usable &= (phrases.size <= _LONGEST_DONOR) & (kind != Kind.ASIDE)
        is_open = scope.must_regrow if self.is_regrowing else True
        self.seekers = np.flatnonzero(usable & is_open & (phrases.sites.only_lends == 0))
        self.donors = np.flatnonzero(usable & (self.lending > 0) & (phrases.size > 0))
        self.omissions = self._omitting(np.flatnonzero((kind == Kind.ASIDE) & (not self.is_regrowing)))

    def add_patterns(self, classic_cuts: list[Cuts], share: float) -> None:
        """Give ROOT this share of its weight: for whole sentences, and for clauses that can stand alone."""
        style, draft = self.style, self.draft
        cuts = _merged([self._add_placeholders(), self.omissions, *classic_cuts])
        whole, excerpts = np.flatnonzero(self.scope.patterns), self._excerpts()
        sentence = np.concatenate([whole, self.phrases.sentence[excerpts]])
        opening, ending = 2 * self.first[sentence], 2 * self.first[sentence + 1] - 1
        start = np.concatenate([opening[: len(whole)], self.start[excerpts]])
        stop = np.concatenate([ending[: len(whole)], self.stop[excerpts]])
        lengths = self.word_at[stop] - self.word_at[start]
        if self.is_regrowing:
            # The words that stay are the user's, or were new already, so only the twins can copy too much.
            gain = _GAIN_IN_REGROWING * (1 - style.loose)
            policy, runs = Policy(gain * min(lengths.max(), 100), may_touch=True), lengths
        else:
            rarest = 0 if style.loose and self.is_small else 0.004
            policy, runs = Policy(_TILT, may_stay=style.max_copy == "off", rarest=rarest), self._longest_run(lengths)
        placed = place_grafts(draft, self.word_at, self.links_at, Spans(start, stop, runs), cuts, policy)

        allowed = self.scope.patterns[sentence] * (placed.symbol != NOTHING)
        joins = self._joins(start, stop)
        habits = (shares_of(self.scope.patterns[whole]) @ each[: len(whole)] for each in (lengths, joins))
        weight = share * pattern_shares(allowed, placed, joins, Author(self.size, *habits), style.loose)
        own, cut = slice(len(whole)), slice(len(whole), None)
        draft.add(ROOT, weight[own], opening[own], opening[own], rest=placed.symbol[own])
        # An excerpt takes the place of all of its sentence's words, and so keeps its capital, full stop and quotes.
        closings = draft.symbols(len(excerpts))
        draft.add(closings, 1, ending[cut] - 2 * self.trail[sentence[cut]], ending[cut])
        first_word = opening[cut] + 2 * (1 + self.lead[sentence[cut]])
        draft.add(ROOT, weight[cut], opening[cut], first_word, placed.symbol[cut], closings)

    def _excerpts(self) -> Column:
        phrases, sentence = self.phrases, self.phrases.sentence
        has_frame = (self.trail > 0) & (self.scope.patterns > 0) & (not self.is_regrowing)
        is_part = (phrases.size >= _SHORTEST_EXCERPT) & (phrases.size < self.lengths[sentence] - 2)
        return np.flatnonzero((phrases.sites.is_statement > 0) & has_frame[sentence] & is_part)

    def _joins(self, start: Column, stop: Column) -> Column:
        """Whether each span holds both of two clauses that are joined."""
        joined = np.flatnonzero(self.joined_to)
        span, at = ranges(*np.searchsorted(2 * joined, [start, stop]))
        head = 2 * (joined[at] + self.joined_to[joined[at]])
        return np.bincount(span, (start[span] <= head) & (head < stop[span]), len(start)) > 0

    def _omitting(self, asides: Column) -> Cuts:
        size, none = self.phrases.size[asides], np.zeros(len(asides))
        cost = _OMISSION_COST + _OMITTED_WORD_COST * size + self.phrases.sites.risk[asides]
        places = self.start[asides], self.stop[asides], np.full(len(asides), NOTHING)
        return Cuts(*places, cost, fragility=none, novelty=none, lent=none, growth=-size, variety=none)

    def _longest_run(self, lengths: Column) -> Column:
        if self.style.max_copy is None:
            return np.clip(lengths // 2, SHORTEST_RUN, LONGEST_RUN)
        return np.full(
            len(lengths), _UNLIMITED if self.style.max_copy == "off" else min(self.style.max_copy, _UNLIMITED)
        )

    def _add_placeholders(self) -> Cuts:
        """Give each seeker the rules that fill its placeholder, and say what a graft there is worth."""
        phrases, draft = self.phrases, self.draft
        site, twin, score = self._twins()
        weight = np.exp(_SHARPNESS * score.astype(float)) * self.lending[twin]
        # Without this, a few phrases that fit anywhere would turn up in sentence after sentence.
        demand = np.bincount(twin, weight / np.maximum(np.bincount(site, weight)[site], 1e-300))
        weight /= np.maximum(demand[twin], 1) ** 0.7
        size, twin_size = phrases.size[site], phrases.size[twin]
        opening = phrases.matching(phrases.first_word[site], phrases.first_word[twin], 1)
        closing = phrases.matching(phrases.end_word[site] - 1, phrases.end_word[twin] - 1, -1)
        same_head = phrases.sites.head[site] == phrases.sites.head[twin]
        novelty = np.maximum(twin_size - np.minimum(np.maximum(opening + closing, same_head), size), 0.3)
        weight *= 0.5 ** (opening + closing)  # shared words lengthen the copied runs on either side

        # A twin that would make too long a run, with the neighbours that it shares, takes a graft of its own.
        run = twin_size + phrases.matching(phrases.first_word[site] - 1, phrases.first_word[twin] - 1, -1)
        run += phrases.matching(phrases.end_word[site], phrases.end_word[twin], 1)
        whole = run <= self._longest_run(self.lengths[phrases.sentence[site]] + twin_size - size)
        loose = self._add_loose_twins()
        donors, donor = np.unique(twin[~whole], return_inverse=True)
        spans = Spans(self.start[donors], self.stop[donors], self._longest_run(phrases.size[donors] + 3) - 1)
        inside = phrases.sites.kind != Kind.OPENER  # a twin that began its sentence doesn't begin this one
        inner = self._cuts(
            site, weight * whole * inside[site], novelty, twin_size, twin_size, loose * self.style.classic * inside
        )
        policy = Policy(_TILT / 2, may_only_omit=True, rarest=0.03)
        placed = place_grafts(draft, self.word_at, self.links_at, spans, _merged([inner, self.omissions]), policy)
        weight[~whole] *= np.exp(-_SHARPNESS * placed.cost[donor]) * (placed.symbol[donor] != NOTHING)

        chance = weight / np.maximum(np.bincount(site, weight)[site], 1e-300) * (1 - loose[site])
        draft.add(self.placeholder[site], chance * whole, self.start[twin], self.stop[twin])
        begins = self.start[twin[~whole]]
        draft.add(self.placeholder[site[~whole]], chance[~whole], begins, begins, rest=placed.symbol[donor])
        length = twin_size.astype(float)
        length[~whole] = placed.length[donor]
        lent = length + run - twin_size  # with the neighbours that it shares
        lent[~whole] *= 1 - placed.changed[donor]
        return self._cuts(site, weight, novelty, lent, length, loose)

    def _twins(self) -> Twins:
        """The nearest from each of the mixed texts, so that a small one is heard beside a large one."""
        text = self.scope.texts[self.phrases.sentence[self.donors]]
        parts = [self.donors[text == each] for each in np.unique(text)] or [self.donors]
        found = [find_twins(self.phrases, self.seekers, part) for part in parts]
        return Twins(*map(np.concatenate, zip(*found, strict=True)))

    def _add_loose_twins(self) -> Column:
        """Let each seeker take any phrase with its key. Returns, by site, how likely it is to."""
        chance = np.zeros(len(self.start))
        if not self.style.loose:
            return chance
        phrases, key = self.phrases, self.phrases.sites.key
        donors = phrases.distinct(self.donors, self.scope.texts[phrases.sentence])
        short = phrases.size[donors] <= self._longest_run(np.array([2 * LONGEST_RUN]))
        donors = donors[short & phrases.is_free(donors)]
        keys, pool, counts = np.unique(key[donors], return_inverse=True, return_counts=True)
        pools = self.draft.symbols(len(keys))
        self.draft.add(pools[pool], self.lending[donors] / phrases.size[donors], self.start[donors], self.stop[donors])
        seekers = self.seekers[np.isin(key[self.seekers], keys[counts > (not self.is_regrowing)])]
        chance[seekers] = min(self.style.loose, 0.999)
        begins = self.start[seekers]
        rest = pools[np.searchsorted(keys, key[seekers])]
        self.draft.add(self.placeholder[seekers], chance[seekers], begins, begins, rest=rest)
        return chance

    def _cuts(self, site: Column, weight: Column, novelty: Column, lent: Column, length: Column, loose: Column) -> Cuts:
        count = len(self.start)
        total = np.bincount(site, weight, count)
        # A place with several good twins is a little better than a place with one.
        near = np.minimum(total / 3, 1) ** (1 / _SHARPNESS)
        odds = near + loose * np.exp(-_LOOSE_COST - 2 * (self.phrases.sites.kind == Kind.WORD))
        kept = np.flatnonzero(odds > 0)

        def expected(by_twin: Column, otherwise: float = 0.5) -> Column:
            mean = np.bincount(site, weight * by_twin, count) / np.maximum(total, 1e-300)
            return np.where(total > 0, mean, otherwise)[kept]

        growth = expected(length - self.phrases.size[site], 0)
        variety = expected(np.log(total[site] + 1e-300) - np.log(weight + 1e-300), 1)
        cost = _GRAFT_COST - np.log(odds[kept]) + self.phrases.sites.risk[kept]
        places = self.start[kept], self.stop[kept], self.placeholder[kept]
        if self.is_regrowing:  # the user asked for change, so a poor twin is better than none
            cost, size = np.minimum(cost, 3 + cost / 10), self.phrases.size[kept]
            return Cuts(*places, cost, np.zeros(len(kept)), size, expected(lent), growth, variety)
        fragility = _FRAGILITY[self.phrases.sites.kind[kept]]
        return Cuts(*places, cost, fragility, expected(novelty), expected(lent), growth, variety)


def _merged(parts: list[Cuts]) -> Cuts:
    cuts = Cuts(*map(np.concatenate, zip(*parts, strict=True)))
    order = np.argsort(cuts.start, kind="stable")
    return Cuts(*(column[order] for column in cuts))
