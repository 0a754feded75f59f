"""The ways of printing sentences."""

import json
from collections.abc import Callable, Iterable, Iterator

from markos.generate.line import Line
from markos.syntax.tree import Tree


def _text(lines: Iterable[Line]) -> Iterator[str]:
    return (line + "\n" for line in lines)


def _jsonl(lines: Iterable[Line]) -> Iterator[str]:
    for line in lines:
        record = {"text": line, "sources": [stretch._asdict() for stretch in line.sources]}
        yield json.dumps(record, ensure_ascii=False) + "\n"


def _conllu(lines: Iterable[Line]) -> Iterator[str]:
    from markos.syntax.conllu import write_trees

    return write_trees(line.tree for line in lines)


def _steps(lines: Iterable[Line]) -> Iterator[str]:
    return spaced("\n".join(line.steps) for line in lines)


def _tree(lines: Iterable[Line]) -> Iterator[str]:
    return spaced(f"{line}\n{line.tree}" for line in lines)


def _svg(lines: Iterable[Line]) -> Iterator[str]:
    """One picture, with the sentences that there are even if the model then runs out."""
    from markos.syntax.drawing import svg

    trees: list[Tree] = []
    try:
        trees.extend(line.tree for line in lines)
    finally:
        if trees:
            yield svg(trees) + "\n"


def spaced(blocks: Iterable[str]) -> Iterator[str]:
    """With a blank line between them."""
    return ("\n" * (at > 0) + f"{block}\n" for at, block in enumerate(blocks))


FORMATS: dict[str, Callable[[Iterable[Line]], Iterator[str]]] = {
    "text": _text,
    "jsonl": _jsonl,
    "conllu": _conllu,
    "steps": _steps,
    "tree": _tree,
    "svg": _svg,
}
