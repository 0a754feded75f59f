"""What a user asks of a sentence."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from markos.errors import BadRequest
from markos.generate.wishes import (
    FLAGS,
    Command,
    Wishes,
    checked,
    flag_of,
    folded_words,
    is_set,
    keywords_of,
    one_or_many,
)
from markos.generate.wishes import MOST_WORDS as MOST_WORDS
from markos.grammar.grammar import Style
from markos.language.english import sounds
from markos.syntax.punctuation import is_question
from markos.text.copy_limit import MaxCopy
from markos.text.words import UNSPACED, fold, words

MOST_INCLUDED, MOST_EDGE_WORDS = 6, 12
Phrase = tuple[str, ...]


class Request(NamedTuple):
    style: Style = Style()
    words: tuple[int, int] | None = None
    max_chars: int = 0
    metre: str = ""  # a pattern of `sounds`; --syllables is one that takes any stress
    question: bool = False
    include: tuple[Phrase, ...] = ()
    start: str = ""
    end: str = ""
    rhyme: str = ""
    avoid: frozenset[str] = frozenset()
    avoid_phrases: tuple[Phrase, ...] = ()
    avoid_letters: frozenset[str] = frozenset()
    unusable: frozenset[str] = frozenset()  # avoided only as whole words
    preferences: tuple[tuple[str, Any], ...] = ()  # the wishes that are no constraints

    @classmethod
    def of(cls, wishes: Wishes, command: Command = "gen") -> Request:
        asked = checked(wishes)
        avoided = tuple(map(phrase_of, asked.pop("avoid", ())))
        if path := asked.pop("avoid_file", None):
            from markos.text.reading import read_list

            avoided += tuple(phrase_of(item) for line in read_list(path) for item in re.split("[,;\t]", line))
        end = asked.pop("end", "")
        request = cls(
            style=_style(asked.pop("wild", None), asked.pop("classic", False), asked.pop("max_copy", None)),
            words=asked.pop("words", None),
            max_chars=asked.pop("max_chars", 0),
            metre=sounds.ANY * asked.pop("syllables", 0),
            question=asked.pop("question", False) or is_question(end),
            include=tuple(map(phrase_of, asked.pop("include", ()))),
            start=asked.pop("start", ""),
            end=end,
            rhyme=" ".join(phrase_of(asked.pop("rhyme", ""))[-1:]),
            avoid=frozenset(phrase[0] for phrase in avoided if len(phrase) == 1),
            avoid_phrases=tuple(phrase for phrase in avoided if len(phrase) > 1 or UNSPACED.search("".join(phrase))),
            avoid_letters=frozenset(filter(str.isalnum, fold(asked.pop("avoid_letters", "")))),
            preferences=tuple(sorted(asked.items())),
        )
        request._check(command)
        return request

    def _check(self, command: Command) -> None:
        taken = [flag_of(name) for name in keywords_of(command)]
        preferred = [flag_of(name) for name, value in self.preferences if is_set(name, value)]
        if extra := [flag for flag in [*self.constraints(), *preferred] if flag not in taken]:
            raise BadRequest(f"{_WRITTEN[command]} can't take {extra[0]}. It takes {', '.join(taken)}.")
        if len(self.included) > MOST_INCLUDED:
            raise BadRequest(f"A sentence can be given at most {MOST_INCLUDED} words to --include. Ask for fewer.")
        if max(len(self.first_words), len(self.last_words)) > MOST_EDGE_WORDS:
            raise BadRequest(f"--start and --end take at most {MOST_EDGE_WORDS} words each. Give fewer.")

    def preference(self, keyword: str) -> Any:
        """A wish that is no constraint, or its flag's default."""
        return dict(self.preferences).get(keyword, FLAGS[keyword].default)

    @property
    def included(self) -> list[str]:
        return list(dict.fromkeys(word for phrase in self.include for word in phrase))

    @property
    def first_words(self) -> Phrase:
        return phrase_of(self.start)

    @property
    def last_words(self) -> Phrase:
        return phrase_of(self.end)

    def constraints(self) -> list[str]:
        """The flags of the constraints that are set."""
        return list(dict.fromkeys(flag for name, flag in _FLAGS.items() if getattr(self, name)))

    def only(self, flags: Sequence[str]) -> Request:
        return self._replace(**{name: self._field_defaults[name] for name, flag in _FLAGS.items() if flag not in flags})

    def describe(self, flag: str) -> str:
        value = {
            "--words": "-".join(map(str, dict.fromkeys(self.words or ()))),
            "--max-chars": self.max_chars,
            "--syllables": len(self.metre),
            "--include": ", ".join(map(" ".join, self.include)),
            "--start": repr(self.start),
            "--end": repr(self.end),
            "--rhyme": self.rhyme,
            "--avoid-letters": "".join(sorted(self.avoid_letters)),
        }.get(flag)
        return f"{flag} {value}" if value else flag

    def forbids(self, word: str) -> bool:
        """Whether a folded word is avoided. Avoiding *cat* also avoids *cat's* and *cat-like*."""
        if word in self.unusable or word in self.avoid:
            return True
        if self.avoid and not word.isalnum() and self.avoid & set(re.split(r"[\W_]", word)):
            return True
        letters = self.avoid_letters
        return bool(letters) and not letters.isdisjoint(word + unicodedata.normalize("NFD", word))

    def accepts(self, text: str, folded: Phrase) -> bool:
        """The last word on whether a sentence, as it is spelled, meets every constraint."""
        return bool(
            (not self.words or self.words[0] <= len(folded) <= self.words[1])
            and (not self.max_chars or len(text) <= self.max_chars)
            and (not self.question or is_question(text))
            and all(_holds(folded, phrase) for phrase in self.include)
            and (
                not self.start
                or (folded[: len(first := self.first_words)] == first and _spelling(self.start).search(fold(text)))
            )
            and (
                not self.end
                or (folded[-len(last := self.last_words) :] == last and _spelling(self.end).search(fold(text)))
            )
            and (not self.rhyme or sounds.rhymes(folded[-1], self.rhyme))
            and (not self.metre or sounds.scans(folded, self.metre))
            and not ((self.avoid or self.avoid_letters or self.unusable) and any(map(self.forbids, folded)))
            and not (self.avoid_phrases and _anywhere(self.avoid_phrases).search(fold(text)))
        )


_WRITTEN = {"gen": "A sentence", "poem": "A poem", "vary": "A variation"}
_FLAGS = {name: flag_of(name) for name in Request._fields if name not in ("style", "preferences")}
_FLAGS |= {"metre": "--syllables", "avoid_phrases": "--avoid", "unusable": "--avoid"}


def _holds(folded: Phrase, phrase: Phrase) -> bool:
    return phrase[0] in folded and any(folded[at : at + len(phrase)] == phrase for at in range(len(folded)))


@cache
def _spelling(given: str) -> re.Pattern[str]:
    """The given words with their punctuation. Other punctuation may come between them, and quotes of any style."""
    return re.compile(r"\W*".join(map(re.escape, re.sub('[“”"‘]', " ", given).split())))


@cache
def _anywhere(avoided: tuple[Phrase, ...]) -> re.Pattern[str]:
    """Any of the phrases, even inside *Mr. Darcy's*, or across the tokens of a script without spaces."""
    patterns = (r"\W*".join(map(re.escape, phrase)) for phrase in avoided)
    return re.compile("|".join(each if UNSPACED.search(each) else rf"\b{each}\b" for each in patterns))


def phrase_of(text: str) -> Phrase:
    return tuple(words(fold(text)))


def phrases(value: object, flag: str) -> tuple[Phrase, ...]:
    return tuple(phrase_of(folded_words(flag, item)) for item in one_or_many(value))


def _style(wild: float | None, is_classic: bool, max_copy: MaxCopy) -> Style:
    if is_classic and wild not in (None, 1):
        raise BadRequest("--classic is the same as --wild 1. Give one or the other.")
    return Style.of(1 if is_classic else wild or 0, max_copy)
