"""Punctuation: what it hangs from, and which quotes and brackets a sentence leaves open."""

import re
from typing import NamedTuple

from markos.syntax.tree import NO_HEAD, Tree, Word

_CLOSERS = {"(": ")", "[": "]", "{": "}", "（": "）", "《": "》", "“": "”", "‘": "’", "«": "»", "„": "“", "「": "」"}
_CLOSERS |= {"『": "』", "``": "''", '"': '"', "'": "'"}
_OPENERS = {closer: opener for opener, closer in reversed(_CLOSERS.items())}
_BRACKETS = frozenset("([{（《)]}）》")
MARKS = re.compile("|".join(map(re.escape, sorted({*_CLOSERS, *_OPENERS}, key=len, reverse=True))))
_SMILEY = re.compile(r"[:;=]['-]?[()]+")
_ENDING = re.compile(r"([.!?…。！？؟।])[\s”\"’'“»」』)\]）]*$")


def is_punctuation(word: Word) -> bool:
    return word.upos == "PUNCT" and not word.form[:1].isalnum() and not word.form[-1:].isalnum()


def end_mark(text: str) -> str:
    """The mark that ends a sentence, before any closing quote, or ""."""
    found = _ENDING.search(text[-12:])
    return found[1] if found else ""


def is_question(text: str) -> bool:
    return end_mark(text) in ("?", "？", "؟")


def with_punctuation_between(tree: Tree) -> Tree:
    """Hang each mark from the lowest word above both its neighbours.

    No phrase then starts or ends with punctuation, so a graft never doubles or strands a comma.
    """
    words = list(tree.words)
    heads = {word.head for word in words}
    solid = [node for node, word in enumerate(words) if not is_punctuation(word) or node in heads]
    if not solid or not any(word.head == NO_HEAD for word in map(words.__getitem__, solid)):
        return tree
    root = tree.root
    for left, right in zip([-1, *solid], [*solid, len(words)], strict=True):
        if right - left > 1:
            head = root if left < 0 or right == len(words) else _lowest_above(words, left, right)
            for node in range(left + 1, right):
                if words[node].head != head:
                    words[node] = words[node]._replace(head=head)
    return Tree(words)


def _lowest_above(words: list[Word], left: int, right: int) -> int:
    above = set()
    while left != NO_HEAD:
        above.add(left)
        left = words[left].head
    while right not in above:
        right = words[right].head
    return right


class Unpaired(NamedTuple):
    """The marks that would have to come before and after some words for all of theirs to pair up."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    tangled: bool = False  # adding quotes at the ends would not do

    def __bool__(self) -> bool:
        return bool(self.before or self.after or self.tangled)


def unpaired(words: list[Word]) -> Unpaired:
    opened: list[str] = []
    before: list[str] = []
    tangled = False
    for node, word in enumerate(words):
        if word.form.isalnum() or _SMILEY.fullmatch(word.form):
            continue
        for found in MARKS.finditer(word.spelling):
            mark = found[0]
            previous = word.spelling[: found.start()] or _glued_before(words, node)
            following = word.spelling[found.end() :] or _glued_after(words, node)
            closes = bool(opened) and _CLOSERS[opened[-1]] == mark
            if mark in ("'", "’", "‘") and _is_apostrophe(
                word, previous[-1:], following[:1], closes, _may_own(words, node)
            ):
                continue
            if closes:
                opened.pop()
            elif mark in _CLOSERS and (
                mark != _CLOSERS[mark] or _can_open(previous[-1:], following, node + 1 < len(words))
            ):
                opened.append(mark)
            else:
                tangled |= bool(opened) or mark in _BRACKETS
                before.insert(0, _OPENERS[mark])
    tangled |= not _BRACKETS.isdisjoint(opened)
    return Unpaired(tuple(before), tuple(_CLOSERS[mark] for mark in reversed(opened)), tangled)


def _glued_before(words: list[Word], node: int) -> str:
    return "" if node == 0 or words[node - 1].space_after else words[node - 1].spelling


def _glued_after(words: list[Word], node: int) -> str:
    return "" if node + 1 == len(words) or words[node].space_after else words[node + 1].spelling


def _can_open(previous: str, following: str, has_more: bool) -> bool:
    """Whether a straight quote opens. French sets a space on both sides of one."""
    if not following:
        return has_more and not previous
    return following[0] not in ",;:!?)" and following != "." and (not previous or previous in "([—–-:\"'“‘")


def _may_own(words: list[Word], node: int) -> bool:
    """Whether this could be the mark in *the twins' oars*, with a later one left to close the quotation."""
    later = (word.form for word in words[node + 1 :])
    return _glued_before(words, node).endswith("s") and words[node].form in later


def _is_apostrophe(word: Word, previous: str, following: str, closes: bool, is_possessive: bool) -> bool:
    if previous.isalnum():
        return following.isalnum() or not closes or word.upos == "PART" or is_possessive
    if following.isalnum():
        return word.spelling[0] == "’" or (word.upos != "PUNCT" and len(word.spelling) > 1 and word.spelling[0] == "'")
    return False


def with_quotes_closed(tree: Tree, missing: Unpaired) -> Tree:
    """A sentence from the start or end of a longer speech, quoted on its own."""
    shift = len(missing.before)
    words = [word if word.head == NO_HEAD else word._replace(head=word.head + shift) for word in tree]

    def marks(text: tuple[str, ...]) -> list[Word]:
        return [Word(mark, "PUNCT", "", "", tree.root + shift, "punct", space_after=False) for mark in text]

    words[-1] = words[-1]._replace(space_after=False)
    words = marks(missing.before) + words + marks(missing.after)
    words[-1] = words[-1]._replace(space_after=True)
    return Tree(words)
