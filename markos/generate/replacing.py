"""A choice of replacements for the phrase at a word, or else for the nearest larger phrase that can change."""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random

from markos.errors import GaveUp, Impossible
from markos.generate.appeal import appeal
from markos.generate.drawing import Draw, Drawer
from markos.generate.grammars import Grammars
from markos.generate.regrowing import Given, Regrower, admitting
from markos.generate.request import Request
from markos.generate.widening import wider_kinds
from markos.grammar.derivation import Derivation
from markos.syntax.outline import Outline
from markos.syntax.tree import NO_HEAD
from markos.text.words import fold

_SEVERAL = 3  # with fewer than these, a larger phrase is tried too
_CANDIDATES = 3  # for each replacement that is wanted


def replacements(
    grammars: Grammars, given: Given, request: Request, random: Random, node: int, n: int, unlike: Collection[str]
) -> list[Derivation]:
    """The word itself goes if it can, and no more of the sentence changes than has to."""
    regrower = Regrower(grammars, given, Drawer(grammars, admitting(given, request), random))
    found: list[Draw] = []
    for draws in _attempts(regrower, given, request, node):
        unseen = (draw for draw in draws if draw.text not in unlike)
        # What a smaller phrase gave is sure of its place.
        found += islice(unseen, n - len(found) if found else n * _CANDIDATES)
        if len(found) >= min(n, _SEVERAL):
            break
    if not found:
        remedy = "Keep fewer words" if len(given.free) < len(given.tree) else "Try another sentence"
        refusal = Impossible if regrower.has_found_all else GaveUp
        raise refusal(f"Nothing else in the text fits there. {remedy}, or train on more text.")
    if len(found) > 1 and grammars.is_english:  # the critic knows no other
        marks = appeal([draw.text for draw in found], request.preference("surprise"))
        found = [found[at] for at in (-marks).argsort(kind="stable")]
    return [draw.derivation() for draw in found[:n]]


def _attempts(regrower: Regrower, given: Given, request: Request, node: int) -> Iterator[Iterator[Draw]]:
    tree, outline = given.tree, Outline(given.tree)
    words, place = [fold(word) for word in outline.written], outline.words_before[node + 1] - 1
    is_free = node in given.free and not outline.is_mark[node]
    if is_free and len(request.first_words) <= place < len(words) - len(request.last_words):
        regrower.drawer.is_wanted = lambda draw: draw.folded().count(words[place]) < words.count(words[place])
        yield from _at_the_word(regrower, given, node)
        regrower.drawer.is_wanted = None
    heads = [node]
    while tree[heads[-1]].head != NO_HEAD:
        heads.append(tree[heads[-1]].head)
    around = (regrower.sites_under(head, kinds) for kinds in wider_kinds(given.kinds) for head in heads)
    yield from map(regrower.grafted, dict.fromkeys(around))
    yield regrower.swapped(range(len(tree)))


def _at_the_word(regrower: Regrower, given: Given, node: int) -> Iterator[Iterator[Draw]]:
    """The word's own phrase as a whole, then each site that holds the word, from the smallest."""
    widest = wider_kinds(given.kinds)[-1]
    own, inside = regrower.sites_under(node, given.kinds), regrower.sites_under(node, widest)
    holders = [site for site in regrower.sites_under(given.tree.root, widest) if node in regrower.nodes[site]]
    holders.sort(key=lambda site: len(regrower.nodes[site]))
    if not {*own}.isdisjoint(holders):
        yield regrower.grafted(own)
    yield from (regrower.grafted([site]) for site in holders if site in inside and site not in own)
    yield regrower.swapped([node])
    yield from (regrower.grafted([site]) for site in holders if site not in inside)
