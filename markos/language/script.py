"""A sentence as a part of a scene: whom it mentions, what is said aloud, and what it takes for granted."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from markos.syntax.tree import Word

NARRATOR = "I"


class Person(NamedTuple):
    name: str  # as in the middle of a sentence: *Mr. Darcy*, *the king*
    pronoun: str  # he, she or they; or NARRATOR


class Case(IntEnum):
    SUBJECT = 0
    OBJECT = 1
    POSSESSIVE = 2
    STANDALONE = 3  # *hers*
    REFLEXIVE = 4


class Mention(NamedTuple):
    """A name, a description or a pronoun that stands for one person."""

    nodes: range
    head: int
    case: Case
    pronoun: str  # he or she, or "" if either would do
    name: str  # "" for a pronoun
    may_be_name: bool = True
    may_be_pronoun: bool = True


class Presence(IntEnum):
    """Where a person is, for the sentence that mentions them."""

    PRESENT = 0  # in narration
    ADDRESSED = 1  # called by name in a speech
    ABSENT = 2  # talked about in a speech


class Role(NamedTuple):
    """All the mentions of one person in a sentence. Anyone can be cast in it."""

    part: Presence
    mentions: list[Mention]

    @property
    def pronoun(self) -> str:
        return next((each.pronoun for each in self.mentions if each.pronoun), "")


class Setting(IntEnum):
    ANYWHERE = 0
    INDOORS = 1
    OUTDOORS = 2


class Cues(NamedTuple):
    """What a sentence does to a scene."""

    strays: float = 0  # how much of it refers to people and things that no scene would have
    is_past: bool = False  # of what is narrated
    is_present: bool = False
    has_narrator: bool = False  # *I* or *we*, outside speech
    has_listener: bool = False  # *you*
    has_both: bool = False  # a narrated *they*, which needs two people to stand for
    is_impersonal: bool = False  # its subject is a thing
    shows: bool = False  # it has a gesture or a look, as opposed to a report of thoughts
    setting: Setting = Setting.ANYWHERE
    sets_time: bool = False  # *the next morning*
    arrives: bool = False
    leaves: bool = False
    continues: bool = False  # *but*, *again*, *it*: it can't come first
    answers: bool = False  # *yes*, *no*


class Thing(NamedTuple):
    """A noun that is no role."""

    noun: str
    weight: float  # how far it would jar in a scene that has nothing like it


class Script(NamedTuple):
    roles: Sequence[Role] = ()
    things: Sequence[Thing] = ()
    cues: Cues = Cues()


class Rewording(NamedTuple):
    """New words in place of some nodes. Their heads count from the first of them."""

    nodes: range
    words: Sequence[Word]
