"""HTML to plain text, less headings, code and page furniture."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from markos.text.cleaning import gutenberg
from markos.text.cleaning.headings import is_contents_heading, is_punctuated
from markos.text.limits import MAX_HTML_DEPTH, too_deep
from markos.text.message import SPEAKER_MARK


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_LISTS = _names("ul ol dl table")
_PAGE = _names("html body main article")
_BLOCKS = (_HEADINGS | _LISTS | _PAGE) | _names(
    "address aside blockquote caption center dd details div dt fieldset figcaption figure footer form header hr li "
    "nav p pre section summary td th tr"
)
_NOT_PROSE = _names(
    "address aside audio button canvas caption del dialog figcaption footer header hgroup iframe label legend math nav "
    "noembed noframes noscript object pre rp rt s script select style summary svg template textarea th title video xmp"
)
_FURNITURE = _names(  # as a class, id, ARIA role or EPUB type
    "banner breadcrumb breadcrumbs caption colophon complementary contentinfo cookie-banner copyright-page doc-noteref "
    "doc-pagebreak doc-toc fnanchor footer footnote-backref footnote-ref imprint landmarks menu mw-editsection nav "
    "navbar navbox navigation noteref pagebreak pagenum pg-boilerplate reference sidebar site-footer site-header "
    "skip-link titlepage toc "
    # Notes and their marks.
    "bibliography doc-bibliography doc-endnote doc-endnotes doc-footnote endnote endnotes footnote footnotes "
    "mw-references-wrap rearnote rearnotes references reflist sidenote noteanchor footnote-reference "
    # Numbers of lines and verses.
    "chapternum line-num line-number lineno linenum linenumber lnum verse-num verse-number versenum "
    # What stands round a book or a play.
    "copyright doc-colophon dramatis-personae z3998:dramatis-personae halftitlepage stage-direction "
    "z3998:stage-direction stagedir"
)
_SPEAKER = _names("z3998:persona speaker")
_STANZA = _names("lg linegroup line-group stanza strophe z3998:verse z3998:song z3998:hymn")
_NOTE_MARK = re.compile(r"[\[(]?(?:[0-9]{1,3}|[*†‡]+)[\])]?")
_NOTE_ID = re.compile(r"(?:fn|(?:foot|end|cite_)note)[-:_]?[0-9]")
_COPYRIGHT = re.compile(
    r"(?:Copyright|©) ?(?:©|\(c\))?,? ?[0-9]{4}\b|All rights reserved\b|No part of this \w+ may|e?ISBN\b"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_LONGEST_NAME = 50  # characters
_LINE_BREAK = "\0"  # the parser lets none through


def html_text(html: str, name: str) -> str:
    """The page's prose, with a blank line between paragraphs."""
    # Events, where a tree would take many times the page's size in memory.
    parser = etree.HTMLParser(target=_Collector(name), encoding="utf-8", huge_tree=True)
    parser.feed(html.replace(_LINE_BREAK, "").encode(errors="ignore") or b" ")
    text: str = parser.close()
    return text


class _Context(NamedTuple):
    """What the open elements make of the text inside them."""

    skipped: bool = False
    heading: bool = False
    link_or_code: bool = False
    speaker: bool = False
    stanza: bool = False  # its blocks are lines
    mark_from: int | None = None  # where a raised text or a link began, which may prove to be a note's mark


class _Collector:
    """An lxml parser target."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._open = [_Context()]
        self._paragraphs: list[str] = []
        self._pieces: list[str] = []
        self._has_own_words = False  # outside links and code
        self._after_contents_heading = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_HTML_DEPTH:
            raise too_deep(self._name, MAX_HTML_DEPTH)
        outer = self._open[-1]
        labels = _labels(tag, attributes)
        # A name in the middle of a direction or a speech is only a name.
        is_speaker = not _SPEAKER.isdisjoint(labels) and (tag in _BLOCKS or not self._has_own_words)
        if tag in _BLOCKS or (is_speaker and not outer.skipped):
            self._end_block(outer)
        elif tag == "br" and not outer.skipped:
            self._pieces.append(_LINE_BREAK)
        may_be_mark = tag == "sup" or (tag == "a" and "#" in attributes.get("href", ""))
        is_contents = self._after_contents_heading and tag in _LISTS
        self._open.append(
            _Context(
                skipped=outer.skipped or is_contents or _is_furniture(tag, attributes, labels),
                # A heading that is never closed mustn't take the paragraphs after it.
                heading=tag in _HEADINGS or (outer.heading and tag != "p"),
                link_or_code=outer.link_or_code or tag == "code" or (tag == "a" and "href" in attributes),
                speaker=is_speaker,
                stanza=outer.stanza or not _STANZA.isdisjoint(labels),
                mark_from=len(self._pieces) if may_be_mark else None,
            )
        )

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.skipped or context.heading:
            self._paragraphs += gutenberg.markers(text)  # what lies outside them is cut later
        if not context.skipped:
            self._pieces.append(text)
            self._has_own_words = self._has_own_words or (not context.link_or_code and any(map(str.isalpha, text)))

    def end(self, tag: str) -> None:
        context = self._open[-1]
        if context.mark_from is not None:
            self._drop_note_mark(context.mark_from, tag)
        name = " ".join("".join(self._pieces).replace(_LINE_BREAK, " ").split()) if context.speaker else ""
        if 0 < len(name) <= _LONGEST_NAME and name.count(" ") < 5 and not context.skipped:
            self._paragraphs.append(SPEAKER_MARK + name)
            self._pieces, self._has_own_words = [], False
        elif tag in _BLOCKS:
            self._end_block(self._open[max(0, len(self._open) - 2)])
        if tag in _LISTS and not self._open[-2].skipped:
            self._after_contents_heading = False
        if len(self._open) > 1:
            self._open.pop()

    def close(self) -> str:
        self._end_paragraph()
        return "\n\n".join(self._paragraphs)

    def _drop_note_mark(self, start: int, tag: str) -> None:
        """A number that is raised after a word or a stop, or that links within the book. Not the 2 of m²."""
        mark, before = (
            "".join(self._pieces[start : start + 5]).strip(),
            "".join(self._pieces[max(0, start - 3) : start]),
        )
        is_attached = re.search(r"(?:[^\W\d]{3}|[.,;:!?”’\")])$", before[-3:])
        opens_line = not before.strip(f" \n{_LINE_BREAK}") or before.endswith((". ", _LINE_BREAK))
        if _NOTE_MARK.fullmatch(mark) and (is_attached or not mark.isdigit() or (tag == "sup" and opens_line)):
            del self._pieces[start:]

    def _end_block(self, outer: _Context) -> None:
        """In a stanza, a block that holds no line breaks of its own is a line."""
        if outer.skipped:
            return
        if not outer.stanza or self._open[-1].heading:
            self._end_paragraph()
        elif "".join(self._pieces[-3:]).rstrip()[-1:] not in ("", _LINE_BREAK):
            self._pieces.append(_LINE_BREAK)

    def _end_paragraph(self) -> None:
        lines = "".join(self._pieces).split(_LINE_BREAK)
        text = "\n".join(" ".join(line.split()) for line in lines).strip()
        if text:
            is_heading = self._open[-1].heading
            self._after_contents_heading = is_heading and is_contents_heading(text)
            if (
                not is_heading
                and not _COPYRIGHT.match(text)
                and (self._has_own_words or (is_punctuated(text) and not text.endswith(";")))
            ):
                self._paragraphs.append(text)
        self._pieces, self._has_own_words = [], False


def _labels(tag: str, attributes: Mapping[str, str]) -> list[str]:
    """A page's classes describe its layout, as in <body class="sidebar">, but its EPUB type says what it is."""
    keys = ("epub:type",) if tag in _PAGE else ("class", "id", "role", "epub:type")
    return " ".join(attributes.get(key, "") for key in keys).lower().split() if attributes else []


def _is_furniture(tag: str, attributes: Mapping[str, str], labels: list[str]) -> bool:
    if tag in _NOT_PROSE or not _FURNITURE.isdisjoint(labels):
        return True
    if not attributes or tag in _PAGE:
        return False
    if (tag == "li" and _NOTE_ID.match(attributes.get("id", ""))) or (tag != "div" and "stage" in labels):
        return True
    return "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style", "")))
