"""A story's people: those that the user names or else the text's own, and who is in each scene."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple

from markos.errors import BadRequest
from markos.language.english.story.mentions import FORMS
from markos.language.script import NARRATOR, Person
from markos.prose.profile import TextProfile
from markos.text.words import fold, words

CastList = str | Mapping[str, str] | Iterable[str]
MOST_PEOPLE, _LONGEST_NAME, _MOST_NAME_WORDS = 100, 60, 5
_FROM_TEXT, _ENOUGH_NAMES = 8, 4  # people
_HERO = 0.7  # the share of scenes that the first person is in
_SAME_PRONOUN = 0.06  # the weight of a companion whom no pronoun would tell apart
_EXAMPLE = 'as in --cast "Ada:she,Tom:he"'
STORYTELLER = Person(NARRATOR, NARRATOR)


def named_people(given: CastList, profile: TextProfile) -> list[Person]:
    """A name from the text needs no pronoun."""
    if profile.census is None:
        raise BadRequest("--cast needs a model of English text, since it changes pronouns. Leave it out.")
    if isinstance(given, Mapping):
        given = [f"{name}:{pronoun}" for name, pronoun in given.items()]
    entries = given.split(",") if isinstance(given, str) else list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(entry, str) for entry in entries):
        raise BadRequest(f"--cast is names with he, she or they, {_EXAMPLE}; not {given!r}.")
    people = [_person(entry, profile.census.pronouns) for entry in entries if entry.strip()]
    if not 0 < len(people) <= MOST_PEOPLE:
        raise BadRequest(f"--cast takes from 1 to {MOST_PEOPLE} people, {_EXAMPLE}.")
    name, count = Counter(fold(person.name) for person in people).most_common(1)[0]
    if count > 1:
        raise BadRequest(f"--cast has {name!r} twice. Give each person a name of their own.")
    return people


def _person(entry: str, known: Mapping[str, str]) -> Person:
    name, _, pronoun = (" ".join(part.split()) for part in entry.partition(":"))
    if not (0 < len(words(name)) <= _MOST_NAME_WORDS and len(name) <= _LONGEST_NAME and name.isprintable()):
        raise BadRequest(f"A name in --cast is 1 to {_MOST_NAME_WORDS} words, {_EXAMPLE}; not {name[:80]!r}.")
    pronoun = pronoun.lower().partition("/")[0].strip() or known.get(fold(name), "")
    if pronoun not in FORMS:
        raise BadRequest(f"--cast needs he, she or they for {name!r}, {_EXAMPLE}.")
    return Person(name, pronoun)


def own_people(profile: TextProfile, is_allowed: Callable[[str], bool]) -> list[Person]:
    """Those who act most. Where there are names enough, *the girl* is likely to be one of them."""
    people = [each for each in profile.census.people if is_allowed(each.name)] if profile.census else []
    leading = people[: 2 * _FROM_TEXT]
    named = [each for each in leading if not each.name.islower()]
    has_names = len(named) >= _ENOUGH_NAMES and people[0] in named
    return (named if has_names else leading)[:_FROM_TEXT]


class Company(NamedTuple):
    """The people of one scene."""

    present: list[Person]  # two, who take turns to speak; fewer only if the story has no more
    absent: Person | None  # whom they may talk about


class Cast:
    def __init__(self, people: list[Person], random: Random, *, has_narrator: bool, is_given: bool) -> None:
        self._is_given = is_given
        self.people = [STORYTELLER, *people] if has_narrator else people
        self._random, self._scenes = random, Counter[Person]()
        self._last: list[Person] = []

    def next_company(self) -> Company:
        """Someone stays from the scene before, and those who have been seen least are likeliest to join."""
        if not self.people:
            return Company([], None)
        hero = self.people[0]
        has_hero = hero is STORYTELLER or not self._last or self._random.random() < _HERO
        present = [hero if has_hero else self._last[-1]]
        if companion := self._newcomer(present):
            present.append(companion)
        self._scenes.update(present)
        self._last = present
        return Company(present, self._newcomer(present))

    def _newcomer(self, present: list[Person]) -> Person | None:
        others = [each for each in self.people if each not in present]
        fewest = min(map(self._scenes.__getitem__, others), default=0)
        if self._is_given and not fewest:  # even a short book should have all that were asked for
            others = [each for each in others if not self._scenes[each]]
        weights = [
            (_SAME_PRONOUN if each.pronoun == present[0].pronoun else 1) / (1 + self._scenes[each] - fewest) ** 1.5
            for each in others
        ]
        return self._random.choices(others, weights)[0] if others else None
