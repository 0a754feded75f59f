"""Plain text to blocks: the runs of lines between blank lines, rules and page numbers."""

import re

from markos.text.cleaning.headings import DIVISION_WORD, is_chapter_heading, is_punctuated

# Each pattern opens with a literal line break, which the regex engine finds fastest.
_RULE = re.compile(r"\n(?:[*_=~#·•—–+-](?: ?[*_=~#·•—–+-])++|[*#§⁂])(?=\n)")
_PAGE_LINE = re.compile(r"\n(?:(?:Page|PAGE) [0-9]{1,4}(?: of [0-9]{1,4})?|[-–—] ?[0-9]{1,4} ?[-–—])(?=\n)")
_DIVISION_LINE = re.compile(rf"\n((?:{DIVISION_WORD})[^\n]*)")
_BLANK_LINES = re.compile(r"\n\n+")
_BULLET = re.compile(r"\n[-*•◦▪‣] ")
_WIDEST_WRAP = 140  # characters


def split_blocks(text: str) -> list[str]:
    """The blocks of tidied text. A chapter heading is always a block of its own."""
    text = _RULE.sub("\n", f"\n\n{text}\n\n")
    text = _DIVISION_LINE.sub(_set_apart, _without_page_numbers(text)).strip()
    return _BLANK_LINES.split(text) if text else []


def split_paragraphs(block: str) -> list[str]:
    """A block is one paragraph, unless it is a list or was never wrapped."""
    breaks = block.count("\n")
    if breaks and len(block) > _WIDEST_WRAP * (breaks + 1):
        return _split_unwrapped(block)
    if breaks and _BULLET.search(block) and len(items := _BULLET.split(f"\n{block}")) > 2:
        return [item for item in map(str.strip, items) if item]
    return [block]


def list_items(block: str) -> list[str]:
    """Each line, unless bullets show where the items start."""
    items = _BULLET.split(f"\n{block}")
    return [item for item in map(str.strip, items) if item] if len(items) > 2 else block.split("\n")


def _split_unwrapped(block: str) -> list[str]:
    paragraphs: list[list[str]] = []
    for line in block.split("\n"):
        if paragraphs and line[0].islower() and not is_punctuated(paragraphs[-1][-1]):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return ["\n".join(lines) for lines in paragraphs]


def _without_page_numbers(text: str) -> str:
    """A sentence that a page number interrupts is joined up again."""
    first, *pages = _PAGE_LINE.split(text)
    if not pages:
        return text
    pieces = ["\n\n", first.strip()]
    for page in filter(None, map(str.strip, pages)):
        pieces += ["\n" if page[0].islower() else "\n\n", page]
    return "".join(pieces) + "\n\n"


def _set_apart(line: re.Match[str]) -> str:
    """Put blank lines round a heading. Wrapping can also leave *Chapter 4.* alone on a line, in mid-sentence."""
    before = line.string[max(0, line.start() - _WIDEST_WRAP) : line.start()].rpartition("\n")[2]
    after = line.string[line.end() + 1 : line.end() + 2]
    interrupts = before.rpartition(" ")[2].islower() and not is_punctuated(before)
    if interrupts or after.islower() or not is_chapter_heading(line[1]):
        return line[0]
    return f"\n\n{line[1]}\n"
