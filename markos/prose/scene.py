"""One scene: an opening, then narration and exchanges of speeches by turns, and a close."""

from collections.abc import Iterator
from random import Random

import numpy as np

from markos.corpus.arrays import Floats, Integers
from markos.generate.line import Line
from markos.prose import fitting
from markos.prose.cast import Company
from markos.prose.choosing import Chooser, NextSentence
from markos.prose.draft import Speaking
from markos.prose.fitting import Beat, Thread
from markos.prose.pool import Rows
from markos.prose.profile import TextProfile
from markos.prose.staging import Staging
from markos.prose.wear import Wear

Paragraph = list[Line]
_LENGTH, _NARRATION, _EXCHANGE = (32, 52), (3, 6), (3, 6)  # sentences: in all, narrated in a row, and speeches in a row
_LONGEST_PARAGRAPH = 7  # sentences
_GOING_ON = 0.35  # of tagged speeches
_SHORTLIST = 350  # sentences of narration, and as many of speech, that a scene chooses among
_CLOSE = 25  # words


class Scene:
    def __init__(self, company: Company, profile: TextProfile, chooser: Chooser, wear: Wear, random: Random) -> None:
        self._company, self._profile, self._chooser, self._wear, self._random = company, profile, chooser, wear, random
        self._staging = Staging(company, profile, random)

    def paragraphs(self, pool: Rows, stop_at: int = 0) -> Iterator[Paragraph]:
        """It draws to a close as the words that remain of the whole text fall to `stop_at`."""
        paragraph: Paragraph = []
        was_speech = False
        for line, is_speech, goes_on in self._sentences(pool, stop_at):
            if paragraph and (is_speech or was_speech) and not goes_on:
                yield paragraph
                paragraph = []
            paragraph.append(line)
            was_speech = is_speech
            if len(paragraph) == _LONGEST_PARAGRAPH:
                yield paragraph
                paragraph = []
                self._staging.new_paragraph()
        if paragraph:
            yield paragraph

    def _sentences(self, pool: Rows, stop_at: int) -> Iterator[tuple[Line, bool, bool]]:
        """Each with whether it has speech, and whether that goes on from the last."""
        chooser, staging, wear = self._chooser, self._staging, self._wear
        standing = fitting.for_company(pool, self._company, self._profile) + wear.of_phrases(pool["phrases"])
        fresh = standing + wear.of_words(pool["words"])
        opening = chooser.best(pool, fresh + fitting.as_opening(pool), staging)
        if opening is None:
            return
        listed = _shortlist(pool, fresh + Thread.after(pool, opening.at).cost(), opening.at)
        rows, standing = pool[listed], standing[listed]
        thread, beats = Thread(rows), self._beats(stop_at)
        choice: NextSentence | None = opening._replace(at=0)
        while choice:
            row, goes_on = rows[choice.at], staging.goes_on
            is_speech = row["voice"] != Speaking.NARRATION
            if chooser.take(rows, choice):
                staging.note(choice.staged, is_speech=is_speech)
                thread.note(row)
                wear.note(row["words"], row["phrases"])
                yield choice.staged.line, is_speech, goes_on and is_speech
            if chooser.remaining <= stop_at or (beat := next(beats, None)) is None:
                break
            costs = fitting.for_beat(rows, beat, after_question=is_speech and row["is_question"])
            costs += wear.of_words(rows["words"]) + wear.of_echoes(rows["phrases"])
            choice = chooser.best(rows, costs + standing + thread.cost(), staging)
        pool["is_used"][listed], pool["failures"][listed] = rows["is_used"], rows["failures"] // 2

    def _beats(self, stop_at: int) -> Iterator[Beat]:
        for beat in self._middle():
            if self._chooser.remaining < stop_at + _CLOSE:
                break
            self._staging.goes_on = beat.goes_on
            yield beat
        yield Beat(is_speech=False, is_last=True)
        while stop_at < self._chooser.remaining < stop_at + 4 * _CLOSE:  # too few for another scene
            yield Beat(is_speech=False)

    def _middle(self) -> Iterator[Beat]:
        """The more speech the text has, the more often narration gives way to it."""
        random, count = self._random, 0
        length, speech = random.randint(*_LENGTH), self._profile.speech * (len(self._company.present) != 1)
        while count < length:
            narrated, speeches = (
                random.randint(*_NARRATION),
                random.randint(*_EXCHANGE) * (random.random() < 2 * speech),
            )
            count += narrated + speeches
            yield from [Beat(is_speech=False)] * narrated
            for _ in range(speeches):
                yield Beat(is_speech=True)
                if self._staging.may_go_on() and random.random() < _GOING_ON:
                    yield Beat(is_speech=True, goes_on=True)


def _shortlist(rows: Rows, costs: Floats, opening: int) -> Integers:
    """The opening, and the likeliest sentences of narration and of speech to follow it."""
    order = np.argsort(costs, kind="stable")
    order = order[order != opening]
    is_narration = rows["voice"][order] == Speaking.NARRATION
    return np.concatenate([[opening], order[is_narration][:_SHORTLIST], order[~is_narration][:_SHORTLIST]])
