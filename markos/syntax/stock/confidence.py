"""How sure the parser was of each word's place. Stanza computes this, then drops it."""

from typing import Any

import numpy as np
from stanza.models.common.utils import simplify_punct

from markos.syntax.analysis import is_doubtful


class Confidences:
    """Doubts nothing until `note` is made a forward hook of a graph parser."""

    def __init__(self) -> None:
        self._seen: dict[tuple[str, ...], tuple[Any, Any]] = {}

    def note(self, _: Any, inputs: tuple[Any, ...], outputs: tuple[Any, Any]) -> None:
        sentences, (head_scores, _, relation_scores) = inputs[-1], outputs[1]
        for forms, heads, relations in zip(sentences, head_scores, relation_scores, strict=True):
            size = len(forms) + 1
            heads = heads[1:size, :size]
            likeliest = heads.argmax(1)
            # The likeliest head's share, among the real words and not the padding.
            of_head = 1 / np.exp(heads - heads.max(1, keepdims=True)).sum(1)
            of_relation = np.exp(relations[np.arange(1, size), likeliest].max(1))
            self._seen[tuple(forms)] = likeliest.tolist(), (of_head * of_relation).tolist()

    def doubts(self, words: list[Any]) -> list[bool]:
        """For each of a sentence's Stanza words, whether its head and relation were unlikely or a second choice."""
        forms = tuple(form for (form,) in simplify_punct([[[word.text] for word in words]])[0])
        if forms not in self._seen:
            return [False] * len(words)
        doubts: list[bool] = is_doubtful([word.head for word in words], *self._seen[forms]).tolist()
        return doubts

    def forget(self) -> None:
        self._seen.clear()
