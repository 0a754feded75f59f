"""ROOT's rules: the patterns of new sentences, which are whole sentences and clauses that can stand alone."""

import numpy as np

from markos.corpus.arrays import Flags, Numbers, Points, SiteRows, ends_before, ranges, shares_of, starts_of, sums_by
from markos.corpus.corpus import Corpus
from markos.graft.grafting import Grafting
from markos.graft.phrases import Phrases
from markos.graft.placement import Policy, Slots, Spans
from markos.graft.shares import Author, pattern_shares
from markos.grammar.rules import NOTHING, ROOT

_SHORTEST_EXCERPT, _FEWEST_LEFT_OUT = 7, 3  # words


def add_patterns(grafting: Grafting, slots: Slots, policy: Policy, share: float) -> None:
    """Give ROOT this share of its weight."""
    phrases, builder, weights = grafting.phrases, grafting.builder, grafting.scope.patterns
    sentences, excerpts = np.flatnonzero(weights), _excerpts(grafting)
    whole, excerpted = slice(len(sentences)), slice(len(sentences), None)
    sentence = np.concatenate([sentences, phrases.sentence[excerpts]])
    opening, ending = grafting.hidden.start[sentence], grafting.hidden.stop[sentence]
    start = np.concatenate([opening[whole], phrases.start[excerpts]])
    stop = np.concatenate([ending[whole], phrases.stop[excerpts]])
    lengths = phrases.word_at[stop] - phrases.word_at[start]
    placed = grafting.place(Spans(start, stop, grafting.longest_run(lengths)), slots, policy)

    features = pattern_features(phrases, start, stop) | {"words": placed.length}
    score = (grafting.scorer.as_pattern(features) - placed.cost) * (1 - grafting.style.loose)
    author = Author(len(phrases.spelling), float(shares_of(weights[sentences]) @ lengths[whole]), phrases.has_critic)
    weight = share * pattern_shares(weights[sentence] * (placed.symbol != NOTHING), score, placed, author)
    builder.add(ROOT, weight[whole], opening[whole], opening[whole], rest=placed.symbol[whole])

    # An excerpt takes the place of all of its sentence's words, and so keeps its capital, full stop and quotes.
    corpus, closings = phrases.corpus, builder.symbols(len(excerpts))
    first_word = starts_of(phrases.sentence_starts[sentence] + 1 + np.asarray(corpus.marks_before)[sentence])
    last_word = ends_before(phrases.sentence_starts[sentence + 1] - np.asarray(corpus.marks_after)[sentence])
    builder.add(closings, 1, last_word[excerpted], ending[excerpted])
    builder.add(ROOT, weight[excerpted], opening[excerpted], first_word[excerpted], placed.symbol[excerpted], closings)


def pattern_features(phrases: Phrases, start: Points, stop: Points) -> dict[str, Numbers]:
    corpus, openings = phrases.corpus, starts_of(phrases.sentence_starts)
    sentence = np.searchsorted(openings, start, "right") - 1
    first_word, end_word = phrases.word_at[start], phrases.word_at[stop]
    opens_with_mark = (
        phrases.word_at[openings[sentence]] == phrases.word_at[starts_of(phrases.sentence_starts[sentence] + 1) + 1]
    )
    return {
        "words": end_word - first_word,
        "rare_words": phrases.rare_before[end_word] - phrases.rare_before[first_word],
        "is_excerpt": start != openings[sentence],
        "is_question": np.asarray(corpus.is_question)[sentence],
        "is_speech": opens_with_mark,
        "joins_clauses": _joins_clauses(corpus, start, stop),
    }


def _excerpts(grafting: Grafting) -> SiteRows:
    phrases, corpus = grafting.phrases, grafting.phrases.corpus
    suits_excerpts = (np.asarray(corpus.marks_after) > 0) & (grafting.scope.patterns > 0)
    left_out = phrases.sentence_lengths[phrases.sentence] - phrases.length
    is_part = (phrases.length >= _SHORTEST_EXCERPT) & (left_out >= _FEWEST_LEFT_OUT)
    return np.flatnonzero((np.asarray(corpus.sites.is_statement) > 0) & suits_excerpts[phrases.sentence] & is_part)


def _joins_clauses(corpus: Corpus, start: Points, stop: Points) -> Flags:
    """Whether each span holds both of two clauses that are joined."""
    joined_to = np.asarray(corpus.joined_to)
    joined = np.flatnonzero(joined_to)
    span, at = ranges(*np.searchsorted(starts_of(joined), [start, stop]))
    head = starts_of(joined[at] + joined_to[joined[at]])
    return sums_by(span, (start[span] <= head) & (head < stop[span]), len(start)) > 0
