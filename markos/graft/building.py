"""A corpus to rules, in which a sentence keeps its own frames except at a few sites, where it takes a donor."""

import numpy as np

from markos.corpus.arrays import Flags
from markos.corpus.corpus import Corpus
from markos.corpus.hiding import Hidden
from markos.graft.donors import fill_sites, omissions_at
from markos.graft.grafting import Grafting
from markos.graft.patterns import add_patterns
from markos.graft.phrases import Phrases
from markos.graft.placement import Policy, Slots
from markos.graft.scope import Scope
from markos.graft.scorer import Scorer
from markos.grammar.builder import RuleBuilder
from markos.grammar.classic import Occurrences, add_classic_rules
from markos.grammar.rules import Rules
from markos.grammar.style import Style
from markos.language.site import SiteKind

_GAIN_FOR_CHANGE, _RAREST = 11.0, 0.004  # see `Policy`
_SMALL = 40_000  # words: a text of fewer needs every graft that it can get, and can afford them
_CLASSIC_COST, _CLASSIC_CHANGE = 2.0, 0.2  # of a classic placeholder among grafts, and the share of words that change


def build_rules(corpus: Corpus, style: Style, scope: Scope, scorer: Scorer | None = None) -> Rules:
    hidden = Hidden.of(corpus, style.guard)
    builder, classic_slots = RuleBuilder(hidden), []
    if style.classic:
        classic = add_classic_rules(builder, corpus, hidden, scope.patterns, style)
        classic_slots = [_slots_of(classic, corpus, style)]
    if style.classic < 1:
        _add_grafted_rules(Grafting(builder, corpus, hidden, style, scope, scorer), classic_slots)
    return builder.rules()


def _add_grafted_rules(grafting: Grafting, classic_slots: list[Slots]) -> None:
    phrases, style = grafting.phrases, grafting.style
    is_small = len(phrases.spelling) < _SMALL
    is_used = _is_needed(phrases) | is_small
    omissions = omissions_at(grafting, np.flatnonzero(phrases.kind == SiteKind.ASIDE))
    sites = fill_sites(grafting, grafting.sites_among(is_used), grafting.donors_among(is_used), omissions)
    policy = Policy(
        _GAIN_FOR_CHANGE, may_stay=style.max_copy == "off", rarest=0 if style.loose and is_small else _RAREST
    )
    add_patterns(grafting, Slots.merged([sites, omissions, *classic_slots]), policy, 1 - style.wholly_classic)


def _is_needed(phrases: Phrases) -> Flags:
    """By site: whether even a long text needs it."""
    by_source = np.array([language.needs_lone_words for language in phrases.languages])
    return np.asarray((phrases.kind != SiteKind.WORD) | by_source[np.asarray(phrases.corpus.source)][phrases.sentence])


def _slots_of(classic: Occurrences, corpus: Corpus, style: Style) -> Slots:
    word_at, none = np.asarray(corpus.word_at), np.zeros(len(classic.start))
    new_words = _CLASSIC_CHANGE * (word_at[classic.stop] - word_at[classic.start])
    return Slots(
        classic.start,
        classic.stop,
        classic.symbol,
        cost=none + _CLASSIC_COST - np.log(style.classic),
        link_cost=none,
        new_words=new_words,
        donor_run=new_words,
        growth=none,
        variety=none + 1,
    )
