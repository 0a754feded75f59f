"""Tuning a grammar of several texts until each gives its share of the words."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

import numpy as np

from markos.generate.sampler import Speller, derive, unconstrained
from markos.grammar.draft import reweighted
from markos.grammar.grammar import ROOT
from markos.text.copy_limit import CopyIndex, MaxCopy

if TYPE_CHECKING:
    from markos.generate.grammars import Mixture

_ROUNDS, _DRAWS, _NEAR_ENOUGH = 12, 3000, 0.01


def balanced(speller: Speller, mixture: Mixture, copies: CopyIndex, max_copy: MaxCopy) -> Speller:
    """Scale the rules of each text. Shares are measured on real draws, as the copy limit rejects texts unequally."""
    corpus, grammar = speller.corpus, speller.grammar
    if grammar.is_empty():
        return speller
    sentence = np.searchsorted(corpus.first, grammar.start // 2, "right") - 1
    text = np.array(mixture.models)[np.asarray(corpus.source)][sentence]
    word_at = np.asarray(corpus.word_at)
    length = word_at[grammar.stop] - word_at[grammar.start]
    wanted = np.array(mixture.shares)
    scale = np.ones(len(wanted))
    tuned, random = grammar, Random(0)
    for _ in range(_ROUNDS):
        expand = unconstrained(tuned, random)
        draws = {speller.packed(rules): rules for rules in (derive(expand, ROOT) for _ in range(_DRAWS))}
        used = [rule for packed, rules in draws.items() if copies.allows(packed, max_copy) for rule in rules]
        counts = np.bincount(text[used], length[used], len(wanted)) + 1
        shares = counts / counts.sum()
        if np.abs(shares - wanted).max() < _NEAR_ENOUGH:
            break
        scale *= (wanted / shares) ** 0.8
        tuned = reweighted(grammar, grammar.probability * scale[text])
    return speller.using(tuned)
