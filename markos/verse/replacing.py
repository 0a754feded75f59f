"""A choice of replacements at a word of a poem, from the smallest phrase that can change and keep the form."""

from collections.abc import Collection, Iterator

from markos.errors import BadRequest, Impossible, Shortfall
from markos.text.words import fold, words
from markos.verse.poem import Poem

_SEVERAL = 3  # with fewer than these, a larger phrase is tried too
_SPARE = 2  # more are drawn, since the word stays in some


def poem_replacements(
    poem: Poem,
    line: int,
    node: int,
    n: int,
    *,
    keep: Collection[int] = (),
    unlike: Collection[str] = (),
    locked: Collection[int] = (),
    seed: int | None = None,
) -> list[Poem]:
    """Up to `n` poems whose line is not in `unlike`. The word itself goes if it can, and at worst the whole line."""
    if not {*poem.copies(line)}.isdisjoint(locked):
        raise BadRequest("That line is locked, or a place of its refrain is. Unlock it to change it.")
    word = fold(poem.sentences[poem.nodes[line].sentence].tree[node].form)

    def times_in(version: Poem) -> int:
        return words(fold(version.lines[line])).count(word)

    found: list[Poem] = []
    others: list[Poem] = []  # in which the word has stayed
    for head in _heads(poem, line, node):
        seen = {*unlike, *(each.lines[line] for each in (*found, *others))}
        for each in poem.regrowths(line, head, n + _SPARE, keep=keep, unlike=seen, seed=seed):
            (found if node in keep or times_in(each) < max(times_in(poem), 1) else others).append(each)
        if len(found) >= min(n, _SEVERAL):
            return found[:n]
    if found := [*found, *others][:n] or ([] if keep else _redone(poem, line, unlike, seed)):
        return found
    remedy = "Keep fewer words" if keep else "Redo the line"
    raise Impossible(f"Nothing else in the text keeps the form there. {remedy}, or train on more text.")


def _heads(poem: Poem, line: int, node: int) -> Iterator[int]:
    """The node, and those above it in its line."""
    sentence, nodes = poem.nodes[line]
    while node in nodes:
        yield node
        node = poem.sentences[sentence].tree[node].head


def _redone(poem: Poem, line: int, unlike: Collection[str], seed: int | None) -> list[Poem]:
    others = {*range(len(poem.lines))} - {*poem.copies(line)}
    try:
        new = poem.redo(line, locked=others, seed=seed)
    except Shortfall:
        return []
    return [] if new.lines[line] in unlike else [new]
