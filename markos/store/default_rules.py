"""The default grammar's rules. A huge corpus's come from a sample, so that adding to it takes a bounded time."""

import numpy as np

from markos.corpus.arrays import Floats, SentenceRows, starts_of, sums_by
from markos.corpus.corpus import Corpus
from markos.corpus.splicing import select
from markos.graft.building import build_rules
from markos.graft.scope import Scope
from markos.grammar.builder import reweighted
from markos.grammar.rules import Rules
from markos.grammar.style import Style

MOST_WORDS = 300_000
_FOR_NEWEST = 0.25  # of those, what the last source may take before the others share the rest


def default_rules(corpus: Corpus) -> Rules:
    """They point into the whole corpus, even if they were built on a sample."""
    if len(corpus.spelling) <= MOST_WORDS:
        return build_rules(corpus, Style(), Scope.whole(corpus))
    sentences = sampled_sentences(corpus)
    sample = select(corpus, sentences)
    rules = build_rules(sample, Style(), Scope.whole(sample))
    openings, start = starts_of(np.asarray(sample.first))[:-1], np.asarray(rules.start)
    row = openings.searchsorted(start, "right") - 1  # by rule: its sentence in the sample
    # A sampled sentence stands for those of its source that were passed over, so each source keeps its share.
    rules = reweighted(rules, np.asarray(rules.probability) / _sampling_rates(corpus)[np.asarray(sample.source)[row]])
    shift = (starts_of(np.asarray(corpus.first)[sentences]) - openings)[row].astype(start.dtype)
    return rules._replace(start=start + shift, stop=np.asarray(rules.stop) + shift)


def sampled_sentences(corpus: Corpus) -> SentenceRows:
    """Those that the default rules are built on, evenly spaced through each source."""
    taken = np.floor(_sampling_rates(corpus)[np.asarray(corpus.source)].cumsum() + 0.5)
    return np.flatnonzero(np.diff(taken, prepend=0))


def _sampling_rates(corpus: Corpus) -> Floats:
    """By source. Short ones are taken whole, and the longer ones share what is left equally."""
    lengths = np.diff(np.asarray(corpus.word_at)[starts_of(np.asarray(corpus.first))])
    sizes = np.maximum(sums_by(np.asarray(corpus.source), lengths, len(corpus.names)), 1)
    taken = np.zeros(len(sizes))
    taken[-1] = min(sizes[-1], _FOR_NEWEST * MOST_WORDS)
    left = MOST_WORDS - taken[-1]
    for done, source in enumerate((sizes - taken).argsort(kind="stable")):
        more = min(sizes[source] - taken[source], left / (len(sizes) - done))
        taken[source] += more
        left -= more
    return taken / sizes
