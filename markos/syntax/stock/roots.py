"""Sparing Stanza's tree search, which is otherwise a third of all its work.

To get exactly one root, Stanza makes every arc to the root worse than any other. That puts a cycle in every sentence,
and the search then contracts the whole sentence word by word.
"""

from typing import Any

import numpy as np
from stanza.models.common.chuliu_edmonds import tarjan


def pin_plain_roots(_: Any, inputs: tuple[Any, ...], outputs: tuple[Any, Any]) -> None:
    """A forward hook. Where the likeliest heads already make a tree, it leaves the root no other choice."""
    sentences, (head_scores, _, _) = inputs[-1], outputs[1]
    for forms, scores in zip(sentences, head_scores, strict=True):
        size = len(forms) + 1
        heads = scores[:size, :size].argmax(1)
        heads[0] = 0
        roots = np.flatnonzero(heads == 0)[1:]
        if len(roots) == 1 and not tarjan(heads):
            scores[roots[0], 1:] = -np.inf
