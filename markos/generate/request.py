"""What a user asks of a sentence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from markos.errors import BadRequest
from markos.files import StrPath
from markos.generate.wishes import (
    FLAGS,
    Command,
    Wishes,
    checked,
    flag_of,
    folded_words,
    guard_of,
    is_set,
    keywords_of,
    one_or_many,
)
from markos.grammar.style import Style
from markos.language.english import sounds
from markos.syntax.punctuation import is_question
from markos.text.avoiding.letters import has_any, letters_of
from markos.text.copy_limit import MaxCopy
from markos.text.words import fold, words

if TYPE_CHECKING:
    from markos.text.avoiding.block_list import BlockList

MOST_INCLUDED, MOST_EDGE_WORDS = 6, 12
_DOUBLE, _SINGLE = '"“”„«»', "'‘’"
_QUOTES = _DOUBLE + _SINGLE
_BOLD_SURPRISE = _BLEND_SURPRISE = 0.7
Phrase = tuple[str, ...]


class Request(NamedTuple):
    style: Style = Style()
    words: tuple[int, int] | None = None
    max_chars: int = 0
    metre: str = ""  # a pattern of `sounds`; --syllables is one that takes any stress
    question: bool = False
    include: tuple[Phrase, ...] = ()
    one_of: frozenset[str] = frozenset()  # a circle of the `Subject`, of which a word has to appear
    start: str = ""
    end: str = ""
    rhyme: str = ""
    avoid: BlockList | None = None
    avoid_letters: frozenset[str] = frozenset()
    unusable: frozenset[str] = frozenset()  # avoided only as whole words
    preferences: tuple[tuple[str, Any], ...] = ()  # the wishes that are no constraints

    @classmethod
    def of(cls, wishes: Wishes, command: Command = "gen") -> Request:
        asked = checked(wishes)
        end = asked.pop("end", "")
        if asked.get("blend"):
            asked.setdefault("surprise", _BLEND_SURPRISE)
        style = _style(asked.pop("wild", None), asked.pop("classic", False), asked.pop("max_copy", None))
        named = [*asked.get("include", ()), asked.get("start", ""), end]
        request = cls(
            style=style._replace(
                is_bold=asked.get("surprise", 0) > _BOLD_SURPRISE,
                guard=guard_of(asked.pop("allow", None)).naming(filter(None, named)),
            ),
            words=asked.pop("words", None),
            max_chars=asked.pop("max_chars", 0),
            metre=sounds.ANY * asked.pop("syllables", 0),
            question=asked.pop("question", False) or is_question(end),
            include=tuple(map(phrase_of, asked.pop("include", ()))),
            start=asked.pop("start", ""),
            end=end,
            rhyme=" ".join(phrase_of(asked.pop("rhyme", ""))[-1:]),
            avoid=_avoided(asked.pop("avoid", ()), asked.pop("avoid_file", None)),
            avoid_letters=letters_of(asked.pop("avoid_letters")) if "avoid_letters" in asked else frozenset(),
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
        """Whether a folded word is avoided."""
        return word in self.unusable or self.avoids(word)

    def avoids(self, folded: str) -> bool:
        """Whether a folded text has a word, phrase or character that is avoided."""
        return bool(
            (self.avoid and self.avoid.blocks(folded)) or (self.avoid_letters and has_any(folded, self.avoid_letters))
        )

    def accepts(self, text: str, folded: Phrase) -> bool:
        """The last word on whether a sentence, as it is spelled, meets every constraint."""
        return bool(
            (not self.words or self.words[0] <= len(folded) <= self.words[1])
            and (not self.max_chars or len(text) <= self.max_chars)
            and (not self.question or is_question(text))
            and all(holds_phrase(folded, phrase) for phrase in self.include)
            and not (self.one_of and self.one_of.isdisjoint(folded))
            and (not self.start or (folded[: len(first := self.first_words)] == first and _opens(text, self.start)))
            and (not self.end or (folded[-len(last := self.last_words) :] == last and _closes(text, self.end)))
            and (not self.rhyme or sounds.rhymes(folded[-1], self.rhyme))
            and (not self.metre or sounds.scans(folded, self.metre))
            and self.unusable.isdisjoint(folded)
            and not ((self.avoid or self.avoid_letters) and self.avoids(fold(text)))
        )


_WRITTEN = {"gen": "A sentence", "poem": "A poem", "vary": "A variation", "export": "A Tracery grammar"}
_FLAGS = {name: flag_of(name) for name in Request._fields if name not in ("style", "preferences")}
_FLAGS |= {"metre": "--syllables", "unusable": "--avoid", "one_of": "--about"}


def holds_phrase(folded: Phrase, phrase: Phrase) -> bool:
    return phrase[0] in folded and any(folded[at : at + len(phrase)] == phrase for at in range(len(folded)))


def _opens(text: str, start: str) -> bool:
    """A given quotation mark is the very first character; otherwise marks may come first."""
    return re.match(r"[\W_]*" * (start[0] not in _QUOTES) + _spelling(start), fold(text)) is not None


def _closes(text: str, end: str) -> bool:
    return re.search(_spelling(end) + r"[\W_]*" * (end[-1] not in _QUOTES) + "$", fold(text)) is not None


@lru_cache(4)
def _spelling(given: str) -> str:
    """A pattern of the given words with their punctuation. Other punctuation may come between them."""
    return r"\W*".join("".join(map(mark_pattern, piece)) for piece in given.split())


def mark_pattern(character: str) -> str:
    """A quotation mark may be straight or curly, but a double one is no single one."""
    return next((f"[{alike}]" for alike in (_DOUBLE, _SINGLE) if character in alike), re.escape(character))


def _avoided(given: tuple[str, ...], path: StrPath | None) -> BlockList | None:
    if not given and not path:
        return None
    from markos.text.avoiding.block_list import block_list

    if not path:
        return block_list(given)
    from markos.text.reading import read_lines

    return block_list(given, tuple(read_lines(path)), str(path))


def phrase_of(text: str) -> Phrase:
    return tuple(words(fold(text)))


def phrases(value: object, flag: str) -> tuple[Phrase, ...]:
    return tuple(phrase_of(folded_words(flag, item)) for item in one_or_many(value))


def _style(wild: float | None, is_classic: bool, max_copy: MaxCopy) -> Style:
    if is_classic and wild not in (None, 1):
        raise BadRequest("--classic is the same as --wild 1. Give one or the other.")
    return Style.of(1 if is_classic else wild or 0, max_copy)
