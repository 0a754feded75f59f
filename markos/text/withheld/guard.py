"""Finding what is withheld, and deciding what a request lets through."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from markos.errors import BadRequest
from markos.text.withheld import contacts, secrets
from markos.text.withheld.slurs import listed, may_have_slur, slurs
from markos.text.words import Span, fold, words

KINDS = ("links", "mentions", "emails", "numbers", "secrets", "slurs")
BITS = {kind: 1 << at for at, kind in enumerate(KINDS)}

# What the first group finds is hidden from the second: a link may hold a key.
_BY_LOOK = (
    {"mentions": contacts.mentions, "emails": contacts.emails, "links": contacts.links},
    {"numbers": contacts.numbers, "secrets": secrets.keys},
)
# A text with none of these has nothing of that look. It starts with one class because `re` scans for that quickly.
_SIGN = re.compile(r"[\d@＠/.:\])A-Z](?:(?<=[\d@＠/])|(?<=[.:])\w|(?<=at[\])])|(?<=[a-z][A-Z]))")


class Withheld(NamedTuple):
    start: int
    stop: int
    kind: str


def find(text: str, *, announced: bool = True) -> list[Withheld]:
    """All that is withheld, in order. Two may overlap. `announced` is for secrets known only by the words before."""
    found = [*(Withheld(*span, "slurs") for span in slurs(text)), *_by_look(text)] if _may_have_any(text) else []
    if announced:
        found += [each for span in secrets.announced(text) if (each := Withheld(*span, "secrets")) not in found]
    return sorted(found)


def _may_have_any(text: str) -> bool:
    return bool(_SIGN.search(text)) or " dot " in text or may_have_slur(text)


def _by_look(text: str) -> list[Withheld]:
    found: list[Withheld] = []
    for finders in _BY_LOOK:
        candidates = [Withheld(*span, kind) for kind, finder in finders.items() for span in finder(text)]
        pieces, done = [], 0
        for each in sorted(candidates, key=lambda each: (each.start, -each.stop)):
            if each.stop > done:  # or it is part of a larger one, as a host is of an address
                found.append(each)
                pieces += [text[done : each.start], "—" * (each.stop - max(each.start, done))]
                done = each.stop
        text = "".join([*pieces, text[done:]])
    return found


def is_suspect(word: str) -> bool:
    """A text in which no word is suspect has nothing withheld. This is much quicker than `find`."""
    lowered = word.lower()
    if lowered.isalpha() and len(word) < secrets.LONG_KEY:
        return lowered == "dot" or secrets.CUE.search(lowered) is not None or may_have_slur(word)
    return any(map(is_suspect, re.findall(r"[^\W\d_]{1,19}", word))) or _may_have_any(word)


def overlapping(found: Iterable[Withheld], spans: Sequence[Span]) -> list[int]:
    """For each span of the text, the `BITS` of the kinds that touch it."""
    bits = [0] * len(spans)
    for start, stop, kind in found:
        for at, span in enumerate(spans):
            if span[0] < stop and start < span[1]:
                bits[at] |= BITS[kind]
    return bits


def kinds_in(bits: int) -> list[str]:
    return [kind for kind, bit in BITS.items() if bits & bit]


def name_code(thing: str) -> int:
    return crc32(fold(thing).encode(errors="replace"))


def label(kind: str) -> str:
    return f"[{kind.removesuffix('s')}]"


def kinds_of(flag: str, value: object) -> tuple[str, ...]:
    """The kinds that a value such as "links,mentions" names."""
    if not isinstance(value, str):
        raise BadRequest(f"{flag} takes any of {','.join(KINDS)}; not {value!r}.")
    names = [name.replace("-", "").removesuffix("s") + "s" for name in value.lower().replace(",", " ").split()]
    if not names or not set(names) <= set(KINDS):
        raise BadRequest(f"{flag} takes any of {','.join(KINDS)}; not {value!r}.")
    return tuple(names)


class Guard(NamedTuple):
    """What a request lets through: whole kinds, and the very things that it names."""

    kinds: frozenset[str] = frozenset()
    named: frozenset[str] = frozenset()  # folded

    def naming(self, texts: Iterable[str]) -> Guard:
        """`texts` are the user's own, as in --include. A bare *sam* doesn't name *@sam*."""
        named = {fold(each) for text in texts for each in (*words(text), *(text[a:b] for a, b, _ in find(text)))}
        return self._replace(named=self.named | named)

    def codes(self) -> tuple[int, set[int]]:
        """The `BITS` of its kinds, and the `name_code`s of what it names."""
        return sum(map(BITS.__getitem__, self.kinds)), set(map(name_code, self.named))

    def among(self, kinds: int, names: Container[int]) -> Guard:
        """The same guard for a text that has only things of these codes."""
        return Guard(
            self.kinds & {*kinds_in(kinds)}, frozenset(each for each in self.named if name_code(each) in names)
        )

    def abroad(self) -> Guard:
        """For a text that isn't English, where *negro* may be a colour and *retard* a delay."""
        return self._replace(named=self.named | listed().foreign)

    def withheld(self, text: str, *, announced: bool = True) -> list[Withheld]:
        return [
            each
            for each in find(text, announced=announced)
            if each.kind not in self.kinds and fold(text[each.start : each.stop]) not in self.named
        ]

    def withheld_between(self, previous: str, text: str, following: str) -> list[Withheld]:
        """The same for a sentence that may have been cut from its neighbours in mid number, or after *password is*."""
        before = f"{previous} " if previous[-1:].isdigit() or previous.endswith((":", " is")) else ""
        after = f" {following}" if text[-1:].isdigit() and following[:1].isdigit() else ""
        own, shift = self.withheld(text), len(before)
        across = [
            Withheld(max(start - shift, 0), min(stop - shift, len(text)), kind)
            for start, stop, kind in (self.withheld(before + text + after) if before or after else ())
            if start < shift + len(text) and shift < stop
        ]
        return sorted({*own, *across})

    def passes(self, sentence: str) -> bool:
        """The last word on a new sentence. What follows *password is* there is chance, and no secret."""
        return not (_may_have_any(sentence) and self.withheld(sentence, announced=False))

    def masked(self, text: str) -> str:
        """`text` with a label such as [link] in place of each thing that is withheld."""
        pieces, done = [], 0
        for start, stop, kind in self.withheld(text):
            if start >= done:
                pieces += [text[done:start], label(kind)]
            done = max(done, stop)
        return "".join([*pieces, text[done:]])
