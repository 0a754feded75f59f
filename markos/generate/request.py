"""What a user asks of a sentence."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypedDict

from markos.errors import BadRequest
from markos.files import StrPath
from markos.generate.asking import Length, bounds_of, check_keywords, check_whole
from markos.grammar.grammar import Style
from markos.language.english import sounds
from markos.syntax.punctuation import is_question
from markos.text.copy_limit import MaxCopy, check_max_copy
from markos.text.words import UNSPACED, fold, words

MOST_WORDS, MOST_SYLLABLES, MOST_INCLUDED, MOST_EDGE_WORDS = 100, 100, 6, 12
Phrase = tuple[str, ...]


class Wishes(TypedDict, total=False):
    """The keywords of `Model.sentence`, which match the flags of `markos gen`."""

    words: Length | None
    max_chars: int | None
    syllables: int | None
    question: bool
    include: str | Iterable[str] | None
    start: str | None
    end: str | None
    rhyme: str | None
    avoid: str | Iterable[str] | None
    avoid_file: StrPath | None
    avoid_letters: str | None
    wild: float | None
    classic: bool
    max_copy: MaxCopy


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

    @classmethod
    def of(cls, wishes: Wishes) -> Request:
        check_keywords(wishes, Wishes)
        avoided = phrases(wishes.get("avoid"), "--avoid")
        if path := wishes.get("avoid_file"):
            from markos.text.reading import read_list

            avoided += tuple(phrase_of(item) for line in read_list(path) for item in re.split("[,;\t]", line))
        letters = _text(wishes.get("avoid_letters"), "--avoid-letters", needs_word=False)
        end = _text(wishes.get("end"), "--end")
        request = cls(
            style=_style(wishes),
            words=bounds_of("--words", wishes.get("words"), MOST_WORDS),
            max_chars=_number(wishes.get("max_chars"), "--max-chars"),
            metre=sounds.ANY * _number(wishes.get("syllables"), "--syllables", MOST_SYLLABLES),
            question=bool(wishes.get("question")) or is_question(end),
            include=phrases(wishes.get("include"), "--include"),
            start=_text(wishes.get("start"), "--start"),
            end=end,
            rhyme=" ".join(phrase_of(_text(wishes.get("rhyme"), "--rhyme"))[-1:]),
            avoid=frozenset(phrase[0] for phrase in avoided if len(phrase) == 1),
            avoid_phrases=tuple(phrase for phrase in avoided if len(phrase) > 1 or UNSPACED.search("".join(phrase))),
            avoid_letters=frozenset(filter(str.isalnum, letters)),
        )
        if len(request.included) > MOST_INCLUDED:
            raise BadRequest(f"A sentence can be given at most {MOST_INCLUDED} words to --include. Ask for fewer.")
        if max(len(request.first_words), len(request.last_words)) > MOST_EDGE_WORDS:
            raise BadRequest(f"--start and --end take at most {MOST_EDGE_WORDS} words each. Give fewer.")
        return request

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
        return Request(self.style, **{name: getattr(self, name) for name, flag in _FLAGS.items() if flag in flags})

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


_FLAGS = {name: "--" + name.replace("_", "-") for name in Request._fields[1:]}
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


def phrases(value: Any, flag: str) -> tuple[Phrase, ...]:
    items: Sequence[Any] = [] if value is None else list(value) if _is_many(value) else [value]
    return tuple(phrase_of(_text(item, flag) or _text(" ", flag)) for item in items)


def _is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _text(value: object, flag: str, *, needs_word: bool = True) -> str:
    if value is None or value == "":
        return ""
    if not isinstance(value, str) or (needs_word and not words(value)):
        raise BadRequest(f"{flag} needs a word, not {value!r}.")
    return " ".join(fold(value).split())


def _number(value: int | None, flag: str, most: int | None = None) -> int:
    if value is not None:
        check_whole(flag, value, 1, most)
    return value or 0


def _style(wishes: Wishes) -> Style:
    wild, max_copy = wishes.get("wild") or 0, wishes.get("max_copy")
    check_max_copy(max_copy)
    if not isinstance(wild, int | float) or not 0 <= wild <= 1:
        raise BadRequest(f"--wild is a number from 0 to 1, not {wild!r}.")
    if wishes.get("classic") and wishes.get("wild") not in (None, 1):
        raise BadRequest("--classic is the same as --wild 1. Give one or the other.")
    return Style.of(1 if wishes.get("classic") else wild, max_copy)
