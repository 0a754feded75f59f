"""Texts or sequences to one array of ids. Each distinct piece of text is looked at once, however often it occurs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from markos.chain.arrays import Ints, expand, number
from markos.chain.reading.sentences import sentence_breaks, space_sentences
from markos.chain.reading.settings import Settings, as_items
from markos.chain.reading.tokens import MARKERS, is_word, item_of, split_piece
from markos.chain.reading.vocabulary import END, START, Item, Vocabulary
from markos.errors import BadInput
from markos.text.text import Text

# Stand-ins for the markers while text is split. Clean text has no control characters.
_RESERVED = _, _OPEN, _CLOSE = "\x00", "\x01", "\x02"
_PARAGRAPHS_AT_ONCE = 200


class NumberedSentences(NamedTuple):
    vocabulary: Vocabulary
    ids: Ints  # each sentence in turn, between START and END


def longest_sentence(ids: Ints) -> int:
    """How many items the longest sentence has."""
    return int((np.flatnonzero(ids == END) - np.flatnonzero(ids == START) - 1).max(initial=0))


def from_sequences(sequences: Iterable[object], keep: int | None) -> NumberedSentences:
    _, start, end = MARKERS
    marked = ([start, *sequence, end] for sequence in map(as_items, sequences) if sequence)
    items, ids = number(chain.from_iterable(marked), first=MARKERS)
    return _ranked(items, ids, {}, keep)


def from_texts(texts: Sequence[Text], settings: Settings, keep: int | None) -> NumberedSentences:
    pieces, ids = _sentences(texts)
    if settings.fold_case:
        pieces = [piece.lower() for piece in pieces]
    split = split_piece if settings.level == "word" else _split_characters
    rows = [[marker] for marker in _RESERVED] + [split(piece) for piece in pieces[len(_RESERVED) :]]
    forms, flat = number(chain.from_iterable(rows))
    ids = expand(ids, np.fromiter(map(len, rows), np.int32), flat)
    if settings.level == "word":
        return _from_forms(forms, ids, keep)
    ids = np.delete(ids, np.flatnonzero(ids == START) + 1)  # no space before a sentence's first piece
    return _ranked([*MARKERS, *forms[len(MARKERS) :]], ids, {}, keep)


def _split_characters(piece: str) -> list[str]:
    return [" ", *piece]


def _sentences(texts: Sequence[Text]) -> tuple[list[str], Ints]:
    """The distinct pieces, and their ids with START and END around each sentence."""
    pieces, ids = number(chain.from_iterable(map(_pieces, _blocks(texts))), first=_RESERVED)
    if not len(ids):
        return pieces, ids
    # So far each paragraph lies between START and END. Those of prose may hold several sentences.
    paragraph_is_prose = np.repeat([not text.lines for text in texts], [len(text.paragraphs) for text in texts])
    if paragraph_is_prose.any():
        breaks = np.flatnonzero(sentence_breaks(pieces, ids)) + 1
        breaks = breaks[paragraph_is_prose[np.flatnonzero(ids == END).searchsorted(breaks)]]
        ids = np.insert(ids, breaks.repeat(2), np.tile([END, START], len(breaks)))
    empty = np.flatnonzero((ids[:-1] == START) & (ids[1:] == END))
    return pieces, np.delete(ids, np.concatenate([empty, empty + 1]))


def _blocks(texts: Sequence[Text]) -> Iterator[tuple[list[str], bool]]:
    for text in texts:
        for start in range(0, len(text.paragraphs), _PARAGRAPHS_AT_ONCE):
            yield text.paragraphs[start : start + _PARAGRAPHS_AT_ONCE], text.lines


def _pieces(block: tuple[list[str], bool]) -> list[str]:
    paragraphs, lines = block
    joined = f" {_CLOSE} {_OPEN} ".join(paragraphs)
    if any(joined.count(mark) >= (len(paragraphs) if mark in (_OPEN, _CLOSE) else 1) for mark in _RESERVED):
        raise BadInput("The text has control characters in it. Read it with markos.read, which drops them.")
    return [_OPEN, *(joined if lines else space_sentences(joined)).split(), _CLOSE]


def _from_forms(forms: list[str], ids: Ints, keep: int | None) -> NumberedSentences:
    names = [*MARKERS, *(form if form.isalnum() else item_of(form) for form in forms[len(MARKERS) :])]
    items, item_ids = number(names)
    rarest_first = np.bincount(ids, minlength=len(forms)).argsort(kind="stable").tolist()
    usual = {names[form]: forms[form] for form in rarest_first if form > END and not names[form].isalnum()}
    differing = {name: form for name, form in usual.items() if name != form}
    return _ranked(items, item_ids[ids], differing, keep, keep_marks=True)


def _ranked(
    items: Sequence[Item], ids: Ints, forms: dict[str, str], keep: int | None, keep_marks: bool = False
) -> NumberedSentences:
    """Renumber from the commonest item down. With `keep_marks`, only words count toward `keep`, or are cut."""
    if not len(ids):
        raise BadInput("There is nothing to learn from. Give some text, or sequences that aren't empty.")
    frequency = np.bincount(ids, minlength=len(items))
    frequency[: len(MARKERS)] = len(ids)
    ranking = (-frequency).argsort(kind="stable")[: np.count_nonzero(frequency)]
    size = len(ranking)
    if keep:
        counted = np.array([not keep_marks or is_word(item) for item in items])[ranking]
        cut = counted & (counted.cumsum() > keep + len(MARKERS))
        ranking, size = np.concatenate([ranking[~cut], ranking[cut]]), int((~cut).sum())
    new_ids = np.empty(len(items), np.int32)
    new_ids[ranking] = np.arange(len(ranking))
    return NumberedSentences(Vocabulary([items[old] for old in ranking.tolist()], size, forms), new_ids[ids])
