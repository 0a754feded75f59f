"""Trees to and from CoNLL-U (https://universaldependencies.org/format.html).

The `conllu` package reads several times slower and names no line in its errors.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from sys import intern

from markos.errors import BadInput
from markos.syntax.tree import NO_HEAD, Tree, Word

_COLUMNS = 10
_NO_SPACE = "SpaceAfter=No"
_DOUBTFUL = "Doubtful=Yes"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_NUMBER = "[0-9]{1,6}"
_HEAD = re.compile(_NUMBER)
_RANGE = re.compile(f"({_NUMBER})-({_NUMBER})")
_EMPTY_NODE = re.compile(rf"{_NUMBER}\.{_NUMBER}")

_Row = tuple[int, list[str]]  # a line's number and its columns


class _Malformed(Exception):
    """Raised with a line's number and what is wrong there."""


def read_trees(content: str, name: str) -> list[Tree]:
    """The sentences in `content`. `name` is what an error calls it."""
    try:
        return [_tree(rows) for rows in _blocks(content)]
    except _Malformed as error:
        line, problem = error.args
        raise BadInput(f"{name}, line {line}: {problem}. Mend the CoNLL-U, or train on the plain text.") from None


def write_trees(trees: Iterable[Tree]) -> Iterator[str]:
    """One block for each tree, ending in its blank line."""
    for number, tree in enumerate(trees, 1):
        yield "\n".join([f"# sent_id = {number}", f"# text = {tree.text}", *_lines(tree), "\n"])


def spell_token(words: list[Word], spelling: str, space_after: bool) -> list[Word]:
    """`words` as the parts of one multi-word token."""
    joins_up = "".join(word.form for word in words) == spelling
    return [
        word._replace(
            written=None if joins_up else "" if at else spelling,
            continues=at > 0,
            space_after=space_after and at == len(words) - 1,
        )
        for at, word in enumerate(words)
    ]


def _blocks(content: str) -> Iterator[list[_Row]]:
    content = _CONTROL.sub("", content.replace("\r\n", "\n").replace("\r", "\n"))
    rows: list[_Row] = []
    for number, line in enumerate(unicodedata.normalize("NFC", content).split("\n"), 1):
        if line.startswith("#"):
            continue
        if line and not line.isspace():
            columns = line.split("\t")
            if len(columns) != _COLUMNS:
                raise _Malformed(number, f"expected {_COLUMNS} columns with tabs between, found {len(columns)}")
            if not columns[1].strip():
                raise _Malformed(number, "the word is empty")
            rows.append((number, columns))
        elif rows:
            yield rows
            rows = []
    if rows:
        yield rows


def _tree(rows: list[_Row]) -> Tree:
    words: list[Word] = []
    lines: list[int] = []
    tokens: list[tuple[slice, _Row]] = []
    for line, columns in rows:
        expected = len(words) + 1
        if columns[0] == str(expected):
            words.append(_word(line, columns))
            lines.append(line)
        elif span := _RANGE.fullmatch(columns[0]):
            first, last = map(int, span.groups())
            if not expected == first < last or (tokens and tokens[-1][0].stop >= first):
                raise _Malformed(line, f"the range {span[0]} doesn't cover the words that follow it")
            tokens.append((slice(first - 1, last), (line, columns)))
        elif not _EMPTY_NODE.fullmatch(columns[0]):
            raise _Malformed(line, f"expected word {expected}, found the ID {columns[0][:20]!r}")
    for covered, (line, columns) in tokens:
        if covered.stop > len(words):
            raise _Malformed(line, f"the range {columns[0]} runs past the end of the sentence")
        words[covered] = spell_token(words[covered], intern(columns[1].strip()), _NO_SPACE not in _marks(columns[9]))
    for line, word in zip(lines, words, strict=True):
        if word.head >= len(words):
            raise _Malformed(line, f"the head {word.head + 1} is past the end of the sentence")
    tree = Tree(words)
    if not tree.is_sound():
        raise _Malformed(rows[0][0], "this sentence's heads don't make a tree, with one root and no cycle")
    words[-1] = words[-1]._replace(space_after=True)
    return tree


def _word(line: int, columns: list[str]) -> Word:
    _, form, _, upos, xpos, feats, head, relation, _, misc = columns
    if not _HEAD.fullmatch(head):
        raise _Malformed(line, f"the head should be a word's number, not {head[:20]!r}")
    marks = _marks(misc)
    return Word(
        intern(form.strip()),
        "X" if upos in "_" else intern(upos),
        "" if xpos == "_" else intern(xpos),
        "" if feats == "_" else intern(feats),
        int(head) + NO_HEAD,
        "dep" if relation in "_" else intern(relation),
        _NO_SPACE not in marks,
        doubtful=_DOUBTFUL in marks,
    )


def _marks(misc: str) -> list[str]:
    return misc.strip().split("|")


def _tokens(tree: Tree) -> list[list[Word]]:
    tokens: list[list[Word]] = []
    for word in tree:
        if word.continues and tokens and not tokens[-1][-1].space_after:
            tokens[-1].append(word)
        else:
            tokens.append([word])
    return tokens


def _lines(tree: Tree) -> Iterator[str]:
    number = 0
    for token in _tokens(tree):
        spelling = "".join(word.spelling for word in token)
        spacing = [] if token[-1].space_after else [_NO_SPACE]
        if len(token) > 1:
            yield _line(f"{number + 1}-{number + len(token)}", spelling, *[""] * 7, "".join(spacing))
        for word in token:
            number += 1
            form, marks = (word.form, []) if len(token) > 1 else (spelling, spacing)
            misc = "|".join([_DOUBTFUL] * word.doubtful + marks)
            head = str(word.head - NO_HEAD)
            yield _line(str(number), form, "", word.upos, word.xpos, word.feats, head, word.relation, "", misc)


def _line(*columns: str) -> str:
    return "\t".join(column or "_" for column in columns)
