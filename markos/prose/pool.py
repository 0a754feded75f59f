"""Many more sentences than a text needs, laid out as arrays, so that a scene can weigh them all at each step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from markos.corpus.arrays import Floats
from markos.errors import Shortfall
from markos.generate.drawing import Draw
from markos.generate.search import Search
from markos.language.english import lexicon, meanings
from markos.language.script import Cues, Part
from markos.prose.draft import Draft, draft_of
from markos.prose.speech import within_speeches
from markos.prose.survey import Survey
from markos.syntax.punctuation import is_question

SLOTS = 1 << 18  # words are told apart by a hash below this; 0 is for none
_THINGS, _WORDS = 5, 10  # of a sentence, that are kept
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_MEANINGS = 96

ROW = np.dtype(
    [
        ("draft", object),
        ("is_used", bool),
        ("cost", np.float32),  # whatever the scene
        ("relevance", np.float32),  # to --about
        ("length", np.int32),
        ("pattern", np.int32),  # its number in the source
        ("voice", np.int8),
        ("is_question", bool),
        ("roles", np.int8, len(Part)),
        *((name, np.float32 if name == "strays" else np.int8) for name in Cues._fields),
        ("things", np.int32, _THINGS),  # slots
        ("meanings", np.int32, _THINGS),
        ("weights", np.float32, _THINGS),
        ("words", np.int32, _WORDS),  # the slots of its other content words
        ("topic", np.float32, _MEANINGS),
    ]
)
Rows = NDArray[Any]  # of ROW

_FIRST, _FIRST_A_WORD, _FIRST_CONSTRAINED = 9000, 0.25, 1200  # sentences to start with, and for each word of the text
_SPARE = 5  # more are drawn for each that is used
_LARGEST = 24_000
_ON_SUBJECT = 0.3  # of the draws
_HOPELESS = 5.0  # strays
_FOR_WORD, _SHORT, _LONG = 0.07, 18, 26  # a longer sentence has more to say, up to a point


class Pool:
    def __init__(self, search: Search, survey: Survey, total_words: int) -> None:
        self._search, self._survey = search, survey
        self.rows: Rows = np.zeros(0, ROW)
        self.shortfall: Shortfall | None = None
        corpus, request = search.grammars.corpus, search.request
        self._is_within_speech = within_speeches(corpus)
        self.subject = search.subject
        self._draws = (_general(search) if self.subject else search).draws()
        self._draws_on_subject = search.draws() if self.subject else iter(())
        self._first_grammar: object = None
        self._has_plenty = set(request.constraints()) <= {"--avoid"}  # until the safest grafts run out
        most = min(_FIRST, _FIRST_A_WORD * len(corpus.spelling)) if self._has_plenty else _FIRST_CONSTRAINED
        self._due = int(min(most, 1000 + 10 * total_words)) + 300

    def refill(self) -> Rows:
        """The sentences that aren't used yet, with new ones for those that are."""
        used = self.rows["is_used"]
        wanted = self._due + int(used.sum()) * (1 + (_SPARE if self._has_plenty else 1))
        on_subject = self._drawn(self._draws_on_subject, int(_ON_SUBJECT * wanted))
        drafts = list(map(self._draft, on_subject + self._drawn(self._draws, wanted - len(on_subject))))
        self.rows, self._due = np.concatenate([self.rows[~used], self._rows_of(drafts)]), 0
        if len(self.rows) > _LARGEST:
            self.rows = self.rows[np.argsort(self.rows["cost"], kind="stable")[: _LARGEST * 3 // 4]]
        if not len(self.rows) and self.shortfall:
            raise self.shortfall
        return self.rows

    def _drawn(self, draws: Iterator[Draw], count: int) -> list[Draw]:
        found: list[Draw] = []
        try:
            found.extend(islice(draws, count))
        except Shortfall as error:
            self.shortfall = error
        if found and draws is self._draws:
            self._first_grammar = self._first_grammar or found[0].grammar
            self._has_plenty &= found[-1].grammar is self._first_grammar
        return found

    def _draft(self, draw: Draw) -> Draft:
        line = self._search.line(draw)
        is_within = bool(self._is_within_speech[line.derivation.pattern.sentence.number])
        return draft_of(line, self._survey, is_within_speech=is_within)

    def _rows_of(self, drafts: Sequence[Draft]) -> Rows:
        rows = np.array(list(map(self._row, drafts)), ROW)
        length = rows["length"]
        rows["cost"] = rows["strays"] - _FOR_WORD * (np.minimum(length, _SHORT) - 2 * np.maximum(length - _LONG, 0))
        return rows

    def _row(self, draft: Draft) -> tuple[object, ...]:
        line, sentence, (roles, things, cues) = draft[:3]
        folded = line.draw.folded()
        things = sorted(things, key=lambda thing: -thing.weight)
        cues = cues._replace(strays=cues.strays + sum(thing.weight for thing in things[_THINGS:]))
        cast = {node for role in roles for mention in role.mentions for node in mention.nodes}
        content = [
            form
            for node, form in enumerate(sentence.forms)
            if sentence.words[node].upos in _CONTENT and node not in cast and form not in lexicon.EMPTY_WORDS
        ]
        parts = [role.part for role in roles]
        return (
            *(draft, False, 0, self.subject.relevance(folded) if self.subject else 0, len(folded)),
            *(line.derivation.pattern.sentence.number, draft.voice, is_question(line), [*map(parts.count, Part)]),
            *cues,
            _padded([slot_of(thing.noun) for thing in things], _THINGS),
            _padded([self._meaning(thing.noun) for thing in things], _THINGS),
            _padded([thing.weight for thing in things], _THINGS),
            _padded(list(map(slot_of, content)), _WORDS),
            _unit(meanings.vectors()[list(map(self._meaning, content))].sum(axis=0)),
        )

    def _meaning(self, word: str) -> int:
        return meanings.meaning(word) if self._survey.census else meanings.UNKNOWN


def _general(search: Search) -> Search:
    """The same search with no subject. A story in which every sentence is on one would be a list."""
    request = search.request
    others = tuple(each for each in request.preferences if each[0] != "about")
    general = Search(search.grammars, request._replace(preferences=others), search.random)
    general.drawer.seen, general.drawer.is_wanted = search.drawer.seen, search.drawer.is_wanted
    return general


def slot_of(word: str) -> int:
    return 1 + crc32(word.removesuffix("s").encode(errors="replace")) % (SLOTS - 1)


def _padded(values: Sequence[float], size: int) -> list[float]:
    return [*values, *[0] * size][:size]


def _unit(vector: Floats) -> Floats:
    return vector / max(float(vector @ vector) ** 0.5, 1e-6)
