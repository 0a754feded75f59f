"""Where tokens and sentences end, and where a contraction divides."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import torch
from stanza.models.common.seq2seq_constant import EOS, PAD_ID, SOS
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from markos.syntax.tokens import Cut

# The tokenizer's classes for a character. Class 0 is the inside of a token.
_CUTS = {1: Cut(), 2: Cut(ends_sentence=True), 3: Cut(contraction=True), 4: Cut(contraction=True, ends_sentence=True)}
_CHARACTER_FEATURES = {"space_before": str.isspace, "capitalized": str.isupper, "numeric": str.isdecimal}
_MOST_PADDED = 1.5  # times a passage's length


def cuts(tokenizer: Any, text: str) -> dict[int, Cut]:
    """The offsets at which tokens end in `text`, which has a blank line between passages."""
    passages = text.split("\n\n")
    classes: dict[str, list[int]] = {}
    for group in _of_like_length(list(dict.fromkeys(passages))):
        classes.update(zip(group, _classes(tokenizer, group), strict=True))
    found: dict[int, Cut] = {}
    start = 0
    for passage in passages:
        for stop, (character, kind) in enumerate(zip(passage, classes[passage], strict=False), start + 1):
            if kind and not (character == " " and stop - 1 in found):
                found[stop] = _CUTS[kind]
        start += len(passage) + 2
    return found


def _of_like_length(passages: list[str]) -> Iterator[list[str]]:
    group: list[str] = []
    for passage in sorted(passages, key=len, reverse=True):
        if group and len(group[0]) > _MOST_PADDED * len(passage):
            yield group
            group = []
        group.append(passage)
    yield group


def _classes(tokenizer: Any, passages: list[str]) -> list[list[int]]:
    """A class for each character of each passage, and for the padding after it. The longest passage is first."""
    alphabet = {character: row for row, character in enumerate(sorted(set("".join(passages))), 1)}
    rows = pad(pad_sequence([torch.tensor([alphabet[each] for each in one]) for one in passages], True), (0, 1))
    units = torch.tensor([PAD_ID, *tokenizer.vocab.map(alphabet)])[rows]
    lengths = torch.tensor([len(passage) for passage in passages])
    places = torch.arange(rows.size(1)).expand_as(rows)
    by_place = {"start_of_para": places == 0, "end_of_para": places == lengths[:, None] - 1}

    def feature(name: str) -> Tensor:
        if name in by_place:
            return by_place[name]
        return torch.tensor([0, *map(_CHARACTER_FEATURES[name], alphabet)])[rows]

    features = torch.stack([feature(name).float() for name in tokenizer.args["feat_funcs"]], dim=2)
    classes: list[list[int]] = tokenizer(units, features, lengths + 1).argmax(2).tolist()
    return classes


def split_contractions(splitter: Any, contractions: Sequence[str]) -> dict[str, list[str]]:
    distinct = sorted(dict.fromkeys(contractions), key=len, reverse=True)
    if not distinct:
        return {}
    units = pad_sequence([torch.tensor(splitter.vocab.map([SOS, *each, EOS])) for each in distinct], True)
    starts_word = splitter(units, units == PAD_ID).argmax(2)[:, 1:].tolist()
    return {token: _pieces(token, starts) for token, starts in zip(distinct, starts_word, strict=True)}


def _pieces(token: str, starts_word: list[int]) -> list[str]:
    bounds = [0, *(at for at in range(1, len(token)) if starts_word[at]), len(token)]
    return [token[start:stop] for start, stop in pairwise(bounds)]
