"""A head and a relation for each word, by biaffine attention (Dozat and Manning 2017).

Stanza scores every relation between every pair of words. Here only the chosen arcs' are scored.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX_SIZE
from torch import Tensor
from torch.nn.functional import pad, relu

from markos.syntax.analysis import is_doubtful
from markos.syntax.direct.networks import encode

_ARCS_AT_ONCE = 256  # so that the products stay in the processor's cache


class Attachment(NamedTuple):
    head: int  # from 1, with 0 for the root
    relation: str
    doubtful: bool


def attach(parser: Any, columns: dict[str, list[str]], lengths: Sequence[int]) -> Iterator[Attachment]:
    """`columns` has each word's word, lemma, upos and xpos, for sentences of these `lengths`, end to end."""
    states = _states(parser, columns, lengths)
    spans = [slice(*bounds) for bounds in pairwise(accumulate((length + 1 for length in lengths), initial=0))]
    head_scores = list(_head_scores(parser.unlabeled, states, spans))
    trees = [_best_tree(scores) for scores in head_scores]
    heads = np.concatenate([tree + span.start for tree, span in zip(trees, spans, strict=True)])
    relation_scores = _relation_scores(parser.deprel, states, states[heads]).numpy()
    relations = parser.vocab["deprel"].unmap((relation_scores.argmax(1) + VOCAB_PREFIX_SIZE).tolist())
    for span, scores, tree in zip(spans, head_scores, trees, strict=True):
        doubts = is_doubtful(tree, scores.argmax(1), np.exp(scores.max(1) + relation_scores[span].max(1)))
        yield from map(Attachment, tree[1:].tolist(), relations[span][1:], doubts[1:].tolist())


def _states(parser: Any, columns: dict[str, list[str]], lengths: Sequence[int]) -> Tensor:
    """A state for each sentence's root, and then for each of its words."""
    starts = list(accumulate(lengths[:-1], initial=0))
    word, lemma, upos, xpos = (
        getattr(parser, f"{name}_emb")(torch.tensor(np.insert(parser.vocab[name].map(columns[name]), starts, ROOT_ID)))
        for name in ("word", "lemma", "upos", "xpos")
    )
    start = parser.parserlstm_h_init, parser.parserlstm_c_init
    return encode(parser.parserlstm, start, torch.cat([word, lemma, upos + xpos], 1), [each + 1 for each in lengths])


def _side(layer: Any, states: Tensor) -> Tensor:
    return pad(relu(layer(states)), (0, 1), value=1)


def _head_scores(scorer: Any, states: Tensor, spans: list[slice]) -> Iterator[NDArray[np.float32]]:
    """For each sentence, the log probability of [word, head]."""
    children = _side(scorer.W1, states) @ scorer.scorer.W_bilin.weight[..., 0]
    heads = _side(scorer.W2, states)
    for span in spans:
        yield (children[span] @ heads[span].T).fill_diagonal_(-torch.inf).log_softmax(1).numpy()


def _best_tree(scores: NDArray[np.float32]) -> NDArray[np.intp]:
    """Each node's head. The search for a tree with exactly one root is slow, and seldom needed."""
    tree: NDArray[np.intp] = scores.argmax(1)
    tree[0] = 0
    if _has_cycle(tree):
        tree = chuliu_edmonds(scores.astype(np.float64))
    return tree if np.count_nonzero(tree[1:] == 0) == 1 else chuliu_edmonds_one_root(scores)


def _has_cycle(heads: NDArray[np.intp]) -> bool:
    """Each step doubles how far up from its word an entry points, so that without a cycle all end at the root."""
    for _ in range(len(heads).bit_length()):
        heads = heads[heads]
    return bool(heads.any())


def _relation_scores(scorer: Any, children: Tensor, heads: Tensor) -> Tensor:
    """The log probability of [arc, relation]."""
    bilinear = scorer.scorer.W_bilin
    sides = (torch.split(side, _ARCS_AT_ONCE) for side in (_side(scorer.W1, children), _side(scorer.W2, heads)))
    scores = [
        head[:, None] @ (child @ bilinear.weight.flatten(1)).unflatten(1, (head.size(1), -1))
        for child, head in zip(*sides, strict=True)
    ]
    log_probabilities: Tensor = (torch.cat(scores)[:, 0] + bilinear.bias).log_softmax(1)
    return log_probabilities
