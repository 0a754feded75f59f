"""Undoing hard wrapping."""

import functools
import re
from collections.abc import Container

_LETTERS = r"[^\W\d_]"
_WORD = re.compile(rf"{_LETTERS}+(?:-{_LETTERS}+)*")
_BROKEN_WORD = re.compile(rf"(?<!{_LETTERS})({_LETTERS}++)-\n(?=({_LETTERS}++))")
_UNSPACED_SCRIPT = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
# A line may break where no space was: at a closed-up dash or hyphen, and in Chinese or Japanese.
_SPACELESS_BREAK = rf"\n(?<=[{_UNSPACED_SCRIPT}]\n)(?=[{_UNSPACED_SCRIPT}])"  # slow to compile, and seldom needed
_BREAK_AT_DASH = re.compile(r"\n(?:(?<=[^\s-][—-]\n)|(?<=\S--\n))")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder"})


def unwrap(paragraphs: list[str]) -> list[str]:
    """Each paragraph on one line, with its broken words mended."""

    @functools.cache
    def vocabulary() -> frozenset[str]:
        tokens = {token for paragraph in paragraphs for token in paragraph.split()}
        return frozenset(_WORD.findall(" ".join(tokens).lower()))

    def mend(broken: re.Match[str]) -> str:
        start, end = broken.start(), broken.end(2)
        is_part = broken.string[start - 1 : start] in ("-", "/") or broken.string[end : end + 1] == "-"
        return broken[1] + ("-" if is_part else _joint(broken[1], broken[2], vocabulary()))

    mended = (_BROKEN_WORD.sub(mend, text) if "-\n" in text and _has_broken_word(text) else text for text in paragraphs)
    return [_on_one_line(text) if "\n" in text else text for text in mended]


def _on_one_line(text: str) -> str:
    if "-\n" in text or "—\n" in text:
        text = _BREAK_AT_DASH.sub("", text)
    lines = text.split("\n")
    if max(lines) >= "\u3001":  # some line opens in such a script
        return re.sub(_SPACELESS_BREAK, "", text).replace("\n", " ")
    return " ".join(lines)


def _has_broken_word(text: str) -> bool:
    return text.count("-\n") > text.count("--\n")


def _joint(head: str, tail: str, vocabulary: Container[str]) -> str:
    """What joins the halves: nothing in *light-house*, a hyphen in *well-known*.

    The text's own spelling decides if it can, and a dictionary otherwise.
    """
    if tail[0].isupper() and not head.isupper():
        return "-"
    head, tail = head.lower(), tail.lower()
    if f"{head}-{tail}" in vocabulary:
        return "-"
    if head + tail in vocabulary or head + tail in _dictionary():
        return ""
    if tail in _CONJUNCTIONS:
        return "- "  # as in "first- and second-class"
    return "-" if head in _dictionary() and tail in _dictionary() else ""


@functools.cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary
