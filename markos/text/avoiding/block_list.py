"""Matching a block list against text, whatever the case, accents, hyphens or inflections."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from markos.errors import BadRequest
from markos.text.avoiding.entries import entries
from markos.text.avoiding.inflections import inflected
from markos.text.words import UNSPACED, fold

_IGNORED = re.compile("[\u0300-\u0305\u0307-\u036f\ufe0f\U0001f3fb-\U0001f3ff]")  # accents, and an emoji's variants
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "‐": "-", "‑": "-"})
_LETTER = r"(?:[^\W_]|[\u0306\u0900-\u0963\u0966-\u0dff])"  # Indic vowel signs are no letters to `re`
_RUN, _LISTED_RUN = re.compile(rf"{_LETTER}+"), re.compile(rf"(?:{_LETTER}|\*)+")
_COMPOUND = re.compile(rf"{_LETTER}++(?:-{_LETTER}++)+")
_SYMBOL = re.compile(r"[$+<>&%~]|\w[!@]\w|^[:;=]")
_SHORTEST_JOINED = 3  # letters in each word: *ice cream* is *icecream* too, but *a round* isn't *around*
_LONGEST_COMPOUND = 4


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _IGNORED.sub("", unicodedata.normalize("NFKD", fold(text).casefold())).translate(_LIGATURES)


def _wildcard(listed: str) -> str:
    """A pattern in which * is any letters. Each piece but the last takes its first place, so nothing backtracks."""
    first, *inner, last = map(re.escape, listed.split("*"))
    return first + "".join(f"(?>.*?{piece})" for piece in inner) + ".*" + last + "s?"


def _matcher(listed: str) -> Callable[[str], object]:
    return re.compile(_wildcard(listed)).fullmatch if "*" in listed else inflected(listed).__contains__


class BlockList:
    """Avoiding *cat* also avoids *cats*, *cat's* and *cat-like*, but not *cattle*."""

    def __init__(self, listed: Iterable[str]) -> None:
        self.entries = frozenset(listed)
        self._is_reviewed = False
        self._forms: set[str] = set()
        self._phrases: dict[str, list[list[Callable[[str], object]]]] = defaultdict(list)  # by first word, or by "*"
        wildcards, literals = [], []
        for entry in filter(None, map(_plain, self.entries)):
            runs = _LISTED_RUN.findall(entry)
            if not runs or UNSPACED.search(entry) or _SYMBOL.search(entry):
                literals.append(_literal(entry))
                continue
            if runs[1:]:
                for first in ["*"] if "*" in runs[0] else inflected(runs[0]):
                    self._phrases[first].append([_matcher(run) for run in runs])
            if "'" not in entry and (" " not in entry or min(map(len, runs)) >= _SHORTEST_JOINED):
                joined = "".join(runs)
                if "*" in joined:
                    wildcards.append(_wildcard(joined))
                else:
                    self._forms |= inflected(joined)
        self._wildcards = re.compile("|".join(wildcards)) if wildcards else None
        self._literals = re.compile("|".join(literals)) if literals else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BlockList) and self.entries == other.entries

    def __hash__(self) -> int:
        return hash(self.entries)

    def blocks(self, text: str) -> bool:
        """Whether a word, or a whole sentence, holds anything listed."""
        plain = _plain(text)
        runs = [plain] if plain.isalnum() else _RUN.findall(plain)
        words = [*runs, *_joined_up(plain)] if "-" in plain else runs
        return bool(
            not self._forms.isdisjoint(words)
            or (self._wildcards and any(map(self._wildcards.fullmatch, words)))
            or (self._literals and self._literals.search(plain))
            or (self._phrases and self._has_phrase(runs))
        )

    def _has_phrase(self, runs: Sequence[str]) -> bool:
        return any(
            at + len(phrase) <= len(runs) and all(matches(runs[at + step]) for step, matches in enumerate(phrase))
            for at, run in enumerate(runs)
            for first in (run, "*")
            for phrase in self._phrases.get(first, ())
        )

    def review(self, vocabulary: Iterable[str], text: Callable[[], str]) -> None:
        """Warn, once, of entries that were perhaps meant as several."""
        if not self._is_reviewed and (apart := self._only_apart(vocabulary, text)):
            import logging

            others = f" (as with {len(apart) - 1:,} more of the entries)" * (len(apart) > 1)
            logging.getLogger("markos").warning(
                "%r is avoided as one phrase, but the text has its words only apart%s. "
                "To avoid each word, put commas between them.",
                apart[0],
                others,
            )
        self._is_reviewed = True

    def _only_apart(self, vocabulary: Iterable[str], text: Callable[[], str]) -> list[str]:
        """The entries of several words that a text has, though never side by side."""
        spaced = {entry: _RUN.findall(_plain(entry)) for entry in self.entries if " " in entry and "*" not in entry}
        known = {run for word in vocabulary for run in _RUN.findall(_plain(word))} if spaced else set()
        spaced = {entry: runs for entry, runs in spaced.items() if sum(run in known for run in runs) > 1}
        if not spaced:
            return []
        running = _RUN.findall(_plain(text()))
        pairs, whole = set(pairwise(running)), f" {' '.join(running)} "
        return sorted(
            entry
            for entry, runs in spaced.items()
            if not (pairs.issuperset(pairwise(runs)) and f" {' '.join(runs)} " in whole)
        )


def _literal(entry: str) -> str:
    """A pattern for an emoji, for *a$$*, or for words of a script without spaces."""
    if UNSPACED.search(entry):
        return r"\W*".join(map(re.escape, re.sub(r"[\s*]", "", entry)))
    return r"\b" * entry[:1].isalnum() + re.escape(entry) + r"\b" * entry[-1:].isalnum()


def _joined_up(plain: str) -> Iterator[str]:
    """*to-night* as *tonight*."""
    for compound in _COMPOUND.findall(plain):
        parts = compound.split("-")
        for start in range(len(parts) - 1):
            yield from ("".join(parts[start : start + size]) for size in range(2, _LONGEST_COMPOUND + 1))


@lru_cache(2)  # a bot gives the same list with every call
def block_list(given: tuple[str, ...], lines: tuple[str, ...] = (), file_name: str = "") -> BlockList | None:
    """Of the values of --avoid, and the lines of a file."""
    listed = []
    for value in given:
        if not (found := [entry for line in value.splitlines() for entry in entries(line, "--avoid")]):
            raise BadRequest(f"--avoid needs a word, not {value!r}.")
        listed += found
    for number, line in enumerate(lines, 1):
        listed += entries(line, f"{file_name}, line {number}")
    return BlockList(listed) if listed else None
