"""Tuning a grammar of several texts until each gives its share of the words."""

from random import Random

import numpy as np

from markos.corpus.arrays import starts_of, sums_by
from markos.generate.mixture import Mixture
from markos.generate.sampler import derive, unconstrained
from markos.grammar.builder import reweighted
from markos.grammar.grammar import Grammar
from markos.grammar.rules import ROOT
from markos.text.copy_limit import CopyIndex, MaxCopy

_ROUNDS, _DRAWS, _NEAR_ENOUGH = 12, 3000, 0.01
_DAMPING = 0.8  # a sentence takes several rules of a text, so a full correction would overshoot


def balanced(grammar: Grammar, mixture: Mixture, copies: CopyIndex, max_copy: MaxCopy) -> Grammar:
    """Scale the rules of each text. Shares are measured on real draws, as the copy limit rejects texts unequally."""
    corpus, rules = grammar.corpus, grammar.rules
    if not mixture.is_mixed or not rules.of(ROOT):
        return grammar
    start, stop, word_at = np.asarray(rules.start), np.asarray(rules.stop), np.asarray(corpus.word_at)
    sentence = np.searchsorted(starts_of(np.asarray(corpus.first)), start, "right") - 1
    text = np.array(mixture.models)[np.asarray(corpus.source)][sentence]
    length = word_at[stop] - word_at[start]
    wanted = np.array(mixture.shares)
    scale = np.ones(len(wanted))
    tuned, random = rules, Random(0)
    for _ in range(_ROUNDS):
        expand = unconstrained(tuned, random)
        draws = {grammar.packed(chosen): chosen for chosen in (derive(expand, ROOT) for _ in range(_DRAWS))}
        used = [rule for packed, chosen in draws.items() if copies.allows(packed, max_copy) for rule in chosen]
        counts = sums_by(text[used], length[used], len(wanted)) + 1
        shares = counts / counts.sum()
        if np.abs(shares - wanted).max() < _NEAR_ENOUGH:
            break
        scale *= (wanted / shares) ** _DAMPING
        tuned = reweighted(rules, np.asarray(rules.probability) * scale[text])
    return grammar.using(tuned)
