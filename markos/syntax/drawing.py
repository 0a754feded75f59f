"""Trees as a picture: words on a line, their tags below, and an arc from each head to its dependents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol

_WORD_SIZE, _LABEL_SIZE = 19, 11
_MARGIN, _WORD_GAP, _LEVEL_HEIGHT, _CORNER = 20, 14, 22, 9
_STEM_OFFSET = 7  # arcs leave a word beside the arrow that arrives at it
_WORD_DROP, _TAG_DROP = 22, 40  # the baselines, below the tips of the arrows
_SERIF = "'Iowan Old Style', Charter, Georgia, serif"
_SANS = "system-ui, Helvetica, Arial, sans-serif"

# Slide programs ignore style sheets, so the light colours are attributes and only the dark ones are CSS.
_PAPER, _INK, _FAINT, _ACCENT = "#fbf8f1", "#26211b", "#756b5d", "#9c3a22"
_DARK_STYLE = (
    "<style>@media (prefers-color-scheme: dark) {"
    ".markos-trees .paper {fill: #1c1a17} .markos-trees .form {fill: #ece5d8}"
    ".markos-trees .tag {fill: #a69c8c} .markos-trees .arc {color: #e8987c} .markos-trees .punct {color: #a69c8c}"
    "}</style>"
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _DrawnWord(Protocol):
    @property
    def form(self) -> str: ...
    @property
    def tag(self) -> str: ...
    @property
    def head(self) -> int: ...  # negative for the root
    @property
    def relation(self) -> str: ...


class _DrawnTree(Protocol):
    """What is drawn of a `Tree`, which imports this file to show itself in a notebook."""

    @property
    def text(self) -> str: ...
    @property
    def words(self) -> Sequence[_DrawnWord]: ...


class _Layout(NamedTuple):
    """By node: the middle of each word, and how high its arc runs."""

    centres: list[int]
    heights: list[int]
    width: int


def svg(trees: Sequence[_DrawnTree], *, adaptive: bool = True) -> str:
    """One SVG document, with the sentences stacked. If `adaptive`, it turns dark when the reader's screen does."""
    sentences, width, height = [], 2 * _MARGIN, _MARGIN
    for words in (tree.words for tree in trees if tree.words):
        layout = _lay_out(words)
        height += max(layout.heights) + _LABEL_SIZE
        parts = "".join([*_arcs(words, layout), *_words(words, layout)])
        sentences.append(f'<g class="sentence" transform="translate(0 {height})">{parts}</g>')
        width, height = max(width, layout.width), height + _TAG_DROP + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="markos-trees" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" text-anchor="middle" font-family="{_SANS}" font-size="{_LABEL_SIZE}">'
        f"<title>{_escaped(' '.join(tree.text for tree in trees))}</title>{_DARK_STYLE * adaptive}"
        f'<rect class="paper" width="{width}" height="{height}" rx="8" fill="{_PAPER}"/>{"".join(sentences)}</svg>'
    )


def _lay_out(words: Sequence[_DrawnWord]) -> _Layout:
    arcs = [(*sorted((node, word.head)), node) for node, word in enumerate(words) if word.head >= 0]
    centres: list[int] = []
    edge = _MARGIN
    for node, word in enumerate(words):
        half = max(_width(word.form, _WORD_SIZE), _width(word.tag, _LABEL_SIZE)) // 2
        label_room = (
            centres[left] + _width(words[dependent].relation, _LABEL_SIZE) + _STEM_OFFSET + 3 * _CORNER
            for left, right, dependent in arcs
            if left < right == node
        )
        centres.append(max([edge + half, *label_room]))
        edge = centres[-1] + half + _WORD_GAP

    # Short arcs go first, and each runs one level above all that it spans.
    heights, skyline = [0] * len(words), [0] * len(words)
    for left, right, dependent in sorted(arcs, key=lambda arc: arc[1] - arc[0]):
        heights[dependent] = max(skyline[left:right], default=0) + _LEVEL_HEIGHT
        skyline[left:right] = [heights[dependent]] * (right - left)
    top = max(skyline) + _LEVEL_HEIGHT
    return _Layout(centres, [height or top for height in heights], edge - _WORD_GAP + _MARGIN)


def _width(text: str, size: int) -> int:
    """A generous guess, since the reader's fonts are unknown."""
    return round(size * sum(map(_ems, text)))


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in ("W", "F") or character in "MW":
        return 1
    if character.isupper() or character in "mw":
        return 0.82
    return 0.38 if character in "fijlrt.,:;'" else 0.6


def _arcs(words: Sequence[_DrawnWord], layout: _Layout) -> Iterator[str]:
    for node, word in enumerate(words):
        tip, top = layout.centres[node], -layout.heights[node]
        if word.head < 0:
            path, middle = f"M{tip} {top}V-4", tip
        else:
            side = 1 if node > word.head else -1
            stem, turn = layout.centres[word.head] + side * _STEM_OFFSET, side * _CORNER
            path = f"M{stem} 0V{top + _CORNER}q0 {-_CORNER} {turn} {-_CORNER}H{tip - turn}q{turn} 0 {turn} {_CORNER}V-4"
            middle = (stem + tip) // 2
        kind, colour = ("arc punct", _FAINT) if word.relation == "punct" else ("arc", _ACCENT)
        room = _width(word.relation, _LABEL_SIZE) + 6
        yield (
            f'<g class="{kind}" data-node="{node}" color="{colour}">'
            f'<path d="{path}" fill="none" stroke="currentColor" stroke-opacity="0.6" stroke-width="1.2"/>'
            f'<path d="M{tip} 1l-3.5 -7h7z" fill="currentColor"/>'
            f'<rect class="paper" x="{middle - room // 2}" y="{top - 7}" width="{room}" height="14" fill="{_PAPER}"/>'
            f'<text x="{middle}" y="{top + 3}" fill="currentColor">{_escaped(word.relation)}</text></g>'
        )


def _words(words: Sequence[_DrawnWord], layout: _Layout) -> Iterator[str]:
    for node, (word, centre) in enumerate(zip(words, layout.centres, strict=True)):
        yield (
            f'<g class="token" data-node="{node}"><text class="form" x="{centre}" y="{_WORD_DROP}" fill="{_INK}" '
            f'font-family="{_SERIF}" font-size="{_WORD_SIZE}">{_escaped(word.form)}</text>'
            f'<text class="tag" x="{centre}" y="{_TAG_DROP}" fill="{_FAINT}">{_escaped(word.tag)}</text></g>'
        )


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False)
