"""One source of text, as every reader gives it."""

from collections.abc import Mapping
from typing import NamedTuple

from markos.text.message import HEADINGS, OTHER_SPEAKERS

_SPEAKERS_SHOWN = 5


class Report(NamedTuple):
    """What was read. It prints as a notice."""

    kind: str = "text"  # such as "WhatsApp chat"
    unit: str = "paragraph"  # what `kept` and `left_out` count
    kept: int = 0
    left_out: Mapping[str, int] = {}  # by reason
    speakers: Mapping[str, int] = {}  # everyone, chosen or not, from the one who speaks most
    notes: tuple[str, ...] = ()  # what was guessed, and the option that settles it

    @property
    def is_news(self) -> bool:
        """Whether there is more to tell than that a book or a page was read as one."""
        return bool(self.notes or self.speakers or self.left_out.keys() - {HEADINGS}) or self.unit in (
            "post",
            "message",
        )

    def __str__(self) -> str:
        sentences = [f"{self.kind}, {self.kept:,} {self.unit}{'s' * (self.kept != 1)} kept."]
        if self.left_out:
            sentences.append(f"Left out {sum(self.left_out.values()):,}: {tally(self.left_out)}.")
        if len(self.speakers) > 1 and OTHER_SPEAKERS not in self.left_out:
            sentences.append(f"Who speaks most: {tally(self.speakers, _SPEAKERS_SHOWN)}. Pick with --speaker.")
        elif len(self.speakers) == 1:
            sentences.append(f"The only speaker is {next(iter(self.speakers))}.")
        return " ".join([*sentences, *self.notes])


class Text(NamedTuple):
    """Clean prose: NFC, single spaces, no control characters, no markup."""

    name: str
    paragraphs: list[str]  # no sentence runs from one into the next
    lines: bool = False  # each paragraph is exactly one sentence
    conllu: str | None = None  # the file's content, if it is already parsed; `paragraphs` then has its sentences
    report: Report = Report()  # how it was read, which is no part of equality

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self[:-1] == other[:-1]

    def __ne__(self, other: object) -> bool:
        return not self == other


def tally(counts: Mapping[str, int], most: int | None = None) -> str:
    shown = [f"{label} ({count:,})" for label, count in list(counts.items())[:most]]
    return ", ".join(shown) + (f" and {len(counts) - len(shown):,} more" if len(shown) < len(counts) else "")
