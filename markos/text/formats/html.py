"""HTML to plain text, less headings, code and page furniture."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from markos.text import gutenberg
from markos.text.headings import is_contents_heading, is_punctuated
from markos.text.limits import MAX_HTML_DEPTH, too_deep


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
    "skip-link titlepage toc"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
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
        if tag in _BLOCKS:
            self._end_paragraph()
        elif tag == "br" and not outer.skipped:
            self._pieces.append(_LINE_BREAK)
        is_contents = self._after_contents_heading and tag in _LISTS
        self._open.append(
            _Context(
                skipped=outer.skipped or is_contents or _is_furniture(tag, attributes),
                # A heading that is never closed mustn't take the paragraphs after it.
                heading=tag in _HEADINGS or (outer.heading and tag != "p"),
                link_or_code=outer.link_or_code or tag == "code" or (tag == "a" and "href" in attributes),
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
        if tag in _BLOCKS:
            self._end_paragraph()
        if tag in _LISTS and not self._open[-2].skipped:
            self._after_contents_heading = False
        if len(self._open) > 1:
            self._open.pop()

    def close(self) -> str:
        self._end_paragraph()
        return "\n\n".join(self._paragraphs)

    def _end_paragraph(self) -> None:
        lines = "".join(self._pieces).split(_LINE_BREAK)
        text = "\n".join(" ".join(line.split()) for line in lines).strip()
        if text:
            is_heading = self._open[-1].heading
            self._after_contents_heading = is_heading and is_contents_heading(text)
            if not is_heading and (self._has_own_words or (is_punctuated(text) and not text.endswith(";"))):
                self._paragraphs.append(text)
        self._pieces, self._has_own_words = [], False


def _is_furniture(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in _NOT_PROSE:
        return True
    if not attributes or tag in _PAGE:  # a page's classes describe its layout, as in <body class="sidebar">
        return False
    if "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", "")):
        return True
    labels = " ".join(attributes.get(key, "") for key in ("class", "id", "role", "epub:type"))
    return not _FURNITURE.isdisjoint(labels.lower().split())
