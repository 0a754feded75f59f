"""How well each sentence would follow what a scene has so far. All are costs, so less is better."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats
from markos.language.english import meanings
from markos.language.script import Presence, Setting
from markos.prose.cast import STORYTELLER, Company
from markos.prose.draft import Speaking
from markos.prose.pool import Rows
from markos.prose.profile import TextProfile

UNFIT = 12.0  # such a sentence is used only when the text has no other
_JUMP, _JOLT = 3.0, 1.2  # to another time or place; of a lesser kind
_FOR_PEOPLE, _FOR_TOPIC, _FOR_NEARNESS, _FOR_LINK, _FOR_SUBJECT = 1.2, 2.5, 1.0, 0.9, 5.0
_FOR_APPEAL, _FOR_SHOWING, _FOR_WORD = 1.8, 0.6, 0.04
_FOR_BARENESS = 0.3  # without this, the safest scene would be all pronouns
_FULL, _LONG = 16, 24  # words
_NEAR = 25  # sentences of the source
_UNLIKE, _ALIKE = 0.15, 0.6  # cosines of nouns
_FADING = 0.75  # of the topic, with each sentence


def _alone(rows: Rows) -> Floats:
    """A longer sentence has more to say, up to a point."""
    length = np.minimum(rows["length"], _FULL) - 2 * np.maximum(rows["length"] - _LONG, 0)
    merit = _FOR_APPEAL * rows["appeal"] + _FOR_WORD * length + _FOR_SHOWING * rows["shows"]
    return np.asarray(rows["strays"] - merit)


def for_company(rows: Rows, company: Company, profile: TextProfile) -> Floats:
    """What holds for a whole scene: it has these people, one narrator and one tense."""
    has_narrator = STORYTELLER in company.present
    present, addressed, absent = rows["roles"].T
    is_narration = rows["voice"] == Speaking.NARRATION
    unfit = (present > len(company.present) - has_narrator) | (addressed > 1) | (absent > bool(company.absent))
    unfit |= rows["is_present" if profile.is_past else "is_past"] > 0
    unfit |= (rows["has_narrator"] > 0) & (not has_narrator)
    unfit |= ~is_narration & (len(company.present) == 1 or not profile.speech)
    unfit |= (rows["has_both"] > 0) & (has_narrator | (len(company.present) < 2) | (present > 0))
    unfit |= (rows["voice"] == Speaking.OWN_SPEECH) & (not has_narrator)
    if company.present and profile.speech:
        unfit |= is_narration & (rows["has_listener"] > 0)
    cost = _alone(rows) + UNFIT * unfit + 1.5 * _JOLT * absent + _JOLT * (is_narration & rows["is_question"])
    if len(company.present) > 1:
        cost += 1.5 * _JOLT * rows["is_impersonal"] - 0.8 * _FOR_PEOPLE * ~is_narration * rows["has_listener"]
        for_two = -0.6 if company.present[0].pronoun == company.present[1].pronoun else 0.4  # or it is all names
        people = present + rows["has_narrator"] + rows["has_both"]
        cost -= _FOR_PEOPLE * is_narration * (np.minimum(people, 1) + for_two * (people > 1) - 1)
    return np.asarray(cost - 0.7 * _FOR_SUBJECT * np.minimum(rows["relevance"], 1))


def as_opening(rows: Rows) -> Floats:
    """It brings in both people, a place or a thing, and perhaps a time."""
    is_speech = rows["voice"] != Speaking.NARRATION
    people = rows["roles"][:, Presence.PRESENT] + rows["has_narrator"]
    brings = 0.8 * (people > 1) + 0.8 * (rows["setting"] > 0) + 0.6 * rows["sets_time"] + 0.6 * rows["arrives"]
    things = np.abs(rows["weights"].sum(axis=1) - 1.5)
    cost = UNFIT * (0.5 * is_speech + rows["has_both"]) + _JUMP * rows["continues"] + _JOLT * rows["leaves"]
    return np.asarray(cost + 0.5 * things - brings - _FOR_SUBJECT * np.minimum(rows["relevance"], 1))


class Beat(NamedTuple):
    """What the scene wants next."""

    is_speech: bool
    is_last: bool = False
    goes_on: bool = False  # the same speaker says more


class Thread:
    """The place, things and topic of a scene so far, against the sentences that it may still take."""

    def __init__(self, rows: Rows) -> None:
        self._rows, self._topics = rows, np.ascontiguousarray(rows["topic"])
        distinct, self._which = np.unique(rows["meanings"], return_inverse=True)
        self._vectors = meanings.vectors()[distinct]
        self._bare = 0  # sentences since one had a thing in it
        self._familiar = np.zeros(rows["things"].shape, np.float32)  # by sentence and thing, from 0 to 1
        self._uses = np.zeros(rows["things"].shape, np.int32)
        self._topic = np.zeros(self._topics.shape[1], np.float32)
        self._near = np.zeros(len(rows))
        self._setting = Setting.ANYWHERE

    @classmethod
    def after(cls, rows: Rows, opening: int) -> "Thread":
        thread = cls(rows)
        thread.note(rows[opening])
        return thread

    def note(self, row: Rows) -> None:
        for slot, meaning, weight in zip(row["things"], row["meanings"], row["weights"], strict=True):
            if weight:
                is_same = self._rows["things"] == slot
                likeness = (self._vectors @ meanings.vectors()[meaning] - _UNLIKE) / (_ALIKE - _UNLIKE)
                self._familiar = np.maximum(
                    self._familiar, np.maximum(np.minimum(likeness, 0.85)[self._which], is_same)
                )
                self._uses += is_same
        self._bare = 0 if row["weights"].any() else self._bare + 1
        self._topic = _FADING * self._topic + (1 - _FADING) * row["topic"]
        self._near = np.maximum(0.9 * self._near, np.exp(-np.abs(self._rows["pattern"] - row["pattern"]) / _NEAR))
        self._setting = self._setting or Setting(int(row["setting"]))

    def cost(self) -> Floats:
        rows = self._rows
        strange = (rows["weights"] * (1 - self._familiar)).sum(axis=1)
        strange *= np.where((rows["setting"] == self._setting) & (self._setting > 0), 0.5, 1)
        strange += min(_FOR_BARENESS * self._bare, _JOLT) * (rows["weights"][:, 0] == 0)
        # Picking a thing up again ties two sentences together, though less each time.
        link = (np.where(self._uses > 0, 2.5 - 0.5 * self._uses, 0) * np.minimum(rows["weights"], 1)).max(axis=1)
        is_elsewhere = (rows["setting"] > 0) & (rows["setting"] != self._setting) & (self._setting > 0)
        topic = self._topics @ self._topic / max(float(np.linalg.norm(self._topic)), 1e-6)
        tied = _FOR_LINK * link + _FOR_TOPIC * topic + _FOR_NEARNESS * self._near
        return np.asarray(strange + _JUMP * (is_elsewhere + rows["sets_time"]) - tied)


def for_beat(rows: Rows, beat: Beat, *, after_question: bool) -> Floats:
    is_speech = rows["voice"] != Speaking.NARRATION
    cost = 0.5 * UNFIT * (is_speech != beat.is_speech) + rows["leaves"] * (-_JOLT if beat.is_last else 2 * _JOLT)
    if after_question:
        return np.asarray(cost + _JOLT * (rows["is_question"] * 1.0 - rows["answers"]))
    return np.asarray(cost + (0.5 + 2 * beat.goes_on) * _JOLT * rows["answers"])
