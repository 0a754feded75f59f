"""Sentences and poems as the page needs them: lines of words, where a sentence is one line."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from markos.generate.line import Line
from markos.grammar.steps import MARK
from markos.syntax.drawing import svg
from markos.verse.poem import Poem

View = dict[str, Any]
Written = Line | Poem


class Row(NamedTuple):
    """A line on the page. A word is named by its place in `nodes`."""

    text: str
    sentence: Line
    nodes: range
    opens_stanza: bool = False


def rows_of(written: Written) -> list[Row]:
    if isinstance(written, Line):
        return [Row(str(written), written, range(len(written.tree)))]
    opens = [bool(stanza and not at) for stanza, lines in enumerate(written.stanzas) for at in range(len(lines))]
    rows = zip(written.lines, written.nodes, opens, strict=True)
    return [Row(text, written.sentences[at], nodes, is_opening) for text, (at, nodes), is_opening in rows]


def piece_view(written: Written) -> View:
    lines = [
        {"text": row.text, "opens_stanza": row.opens_stanza, "first_node": row.nodes.start, "words": [*_words(row)]}
        for row in rows_of(written)
    ]
    return {"text": str(written), "is_poem": isinstance(written, Poem), "lines": lines}


def _words(row: Row) -> Iterator[View]:
    """They are spelled as in the line, which an acrostic may have given a capital."""
    quoted, offset = _quoted(row.sentence), 0
    for node in row.nodes:
        word = row.sentence.tree[node]
        yield {
            "text": row.text[offset : offset + len(word.spelling)],
            "space": word.space_after and node != row.nodes[-1],
            "head": row.nodes.index(word.head) if word.head in row.nodes else None,
            "is_mark": word.upos == "PUNCT",
            "source": quoted.index(row.sentence.origins[node][:2]),
        }
        offset += len(word.spelling) + word.space_after


def _quoted(sentence: Line) -> list[tuple[str, str]]:
    """The name and the text of each source sentence."""
    return list(dict.fromkeys(origin[:2] for origin in sentence.origins))


def explanation(sentence: Line) -> View:
    steps = [{"row": row, "graft": graft} for row, _, graft in (step.partition(MARK) for step in sentence.steps)]
    sources = [
        {"name": PurePath(name).name, "pieces": _cut_at_loans(sentence, name, text)} for name, text in _quoted(sentence)
    ]
    return {"arcs": svg([sentence.tree], adaptive=False), "steps": steps, "sources": sources}


def _cut_at_loans(sentence: Line, name: str, text: str) -> list[str]:
    """A source sentence in pieces, of which every second one is words that it lent."""
    words = zip(sentence.tree, sentence.origins, strict=True)
    spans = sorted({origin.span for word, origin in words if origin[:2] == (name, text) and word.upos != "PUNCT"})
    cuts = [0]
    for start, stop in spans:
        if len(cuts) > 1 and not any(map(str.isalnum, text[cuts[-1] : start])):
            cuts[-1] = stop
        else:
            cuts += [start, stop]
    return [text[start:stop] for start, stop in zip(cuts, [*cuts[1:], len(text)], strict=True)]
