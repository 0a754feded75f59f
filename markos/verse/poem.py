"""A poem's text, broken into lines."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from markos.generate.line import Line
from markos.text.words import word_spans


class Poem(str):
    """One line of verse a line. `sentences` are the generated sentences that it is made of."""

    sentences: list[Line]

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    @property
    def lines(self) -> list[str]:
        return self.split("\n")

    @classmethod
    def of(cls, parts: Sequence[tuple[Line, Sequence[int]]]) -> Poem:
        """Each part is a sentence, and how many of its words come before the end of each of its lines."""
        poem = cls("\n".join(line for sentence, ends in parts for line in _broken(sentence, ends)))
        poem.sentences = [sentence for sentence, _ in parts]
        return poem


def _broken(sentence: str, ends: Sequence[int]) -> list[str]:
    spans = list(word_spans(sentence))
    cuts = [0]
    for end in ends[:-1]:
        # Closing punctuation stays on its line, and an opening quote goes with the next.
        gap = re.match(r".*(?:\s|—|--)", sentence[spans[end - 1][1] : spans[end][0]])
        cuts.append(spans[end - 1][1] + (gap.end() if gap else 0))
    return [sentence[start:stop].strip() for start, stop in pairwise([*cuts, len(sentence)])]
