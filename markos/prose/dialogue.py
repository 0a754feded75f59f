"""Marking a sentence as a speech, and saying who speaks."""

from collections.abc import Sequence

from markos.language.script import Rewording
from markos.prose.draft import SceneDraft
from markos.syntax.tree import NO_HEAD, Word


def last_mark(draft: SceneDraft) -> int | None:
    """The node that ends a speech, if a tag could follow it."""
    node = len(draft.sentence.words) - 1 - bool(draft.quoted)
    return node if len(draft.quoted) <= 1 and draft.sentence.forms[node] in (".", "?", "!") else None


def requoted(draft: SceneDraft, marks: tuple[str, str]) -> list[Rewording]:
    """Mixed texts may each have marks of their own."""
    changed = ((node, mark) for quotation in draft.quoted for node, mark in zip(quotation, marks, strict=True))
    return [
        Rewording(range(node, node + 1), [_mark(mark)])
        for node, mark in changed
        if draft.sentence.words[node].form != mark
    ]


def speech_edits(draft: SceneDraft, end: int, marks: tuple[str, str], tag: Sequence[Word] = ()) -> list[Rewording]:
    """*It is late.* becomes *“It is late.”*, or with a tag *“It is late,” said Ada.*"""
    mark = draft.sentence.forms[end]
    ending = [_mark(mark), _mark(marks[1])]
    if tag:
        *others, last = (word if word.head == NO_HEAD else word._replace(head=word.head + 2) for word in tag)
        ending = [_mark(mark.replace(".", ",")), _mark(marks[1], space_after=True), *others]
        ending += [last._replace(space_after=False), _mark(".")]
    opening = Rewording(range(bool(draft.quoted)), [_mark(marks[0])])
    return [opening, Rewording(range(end, len(draft.sentence.words)), ending)]


def _mark(form: str, *, space_after: bool = False) -> Word:
    return Word(form, "PUNCT", "", "", NO_HEAD, "punct", space_after)
