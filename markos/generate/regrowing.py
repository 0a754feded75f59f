"""Regrowing phrases of a given sentence, by making it the only pattern of a grammar."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags
from markos.corpus.corpus import Corpus
from markos.corpus.layout import lay_out
from markos.corpus.source import Source
from markos.corpus.splicing import join
from markos.errors import GaveUp
from markos.generate.drawing import Draw, Drawer, free_stage
from markos.generate.focus import scope_for
from markos.generate.grammars import Grammars
from markos.generate.request import Request
from markos.generate.widening import regrowing_widths
from markos.graft.regrowth import regrowth_rules
from markos.graft.scope import Scope
from markos.grammar.derivation import Derivation, Origin
from markos.grammar.grammar import Grammar
from markos.grammar.treebank import Treebank
from markos.language.site import SiteKind
from markos.store.tables import running_words
from markos.syntax.tree import Tree
from markos.text.copy_limit import ID_BYTES

GIVEN = "(given)"  # the source of the words that stay from the user's own sentence
SAME_SHAPE = (SiteKind.NOUN_PHRASE, SiteKind.MODIFIER, SiteKind.WORD)
ANY_SHAPE = (*SAME_SHAPE, SiteKind.PREDICATE, SiteKind.CLAUSE)
_FAR = 10**8  # sentences: the given one stands near no other
_PATIENCE = 300


class Given(NamedTuple):
    """A sentence to regrow."""

    tree: Tree
    free: Collection[int]  # the nodes that may change
    kinds: Sequence[SiteKind]
    origins: Sequence[Origin] = ()  # of a generated one
    steps: Sequence[str] = ()


def regrowths(grammars: Grammars, given: Given, request: Request, random: Random) -> Iterator[Derivation]:
    """Different sentences whose pattern is the given one, and in which only its free nodes have changed.

    If they end without `GaveUp`, there are no more.
    """
    if given.origins:  # it has been let out once
        request = request._replace(style=request.style.naming([given.tree.text]))
    guard = request.style.guard
    own = lay_out(Source(GIVEN, grammars.corpus.langs[0], "", [given.tree]), like=grammars.corpus)
    is_open = _open_sites(own, given)
    if not is_open.any():
        return
    donors = grammars.sample
    corpus = join([donors, own._replace(number=np.array([_FAR], np.int32))])
    is_open = np.concatenate([np.zeros(len(donors.sites.key), bool), is_open])
    mixture = grammars.mixture._replace(models=[*grammars.mixture.models, 0])
    scope = _donors_for(is_open, corpus, scope_for(corpus, mixture))
    pattern = replace(Treebank(own, guard).sentence(0), number=_FAR, origins=given.origins, steps=given.steps)
    treebank, running = Treebank(corpus, guard, mixture.models, {len(donors.source): pattern}), running_words(corpus)

    drawer = Drawer(grammars, request, random)
    drawer.seen.add(running[len(donors.spelling) * ID_BYTES :])
    for width in regrowing_widths(request):
        grammar = Grammar(treebank, regrowth_rules(corpus, width.style, scope, is_open), running)
        yield from map(Draw.derivation, drawer.exhaust(free_stage(grammar, random, _PATIENCE)))
    if not drawer.has_found_all:
        raise GaveUp("Gave up on changing that sentence in more ways, though they may exist. Keep fewer words.")


def _open_sites(own: Corpus, given: Given) -> Flags:
    first_node = 1 + own.quotes_before[0]
    spans = (range(start - first_node, stop - first_node) for start, stop in zip(*own.sites[:2], strict=True))
    is_free: Flags = np.array([all(node in given.free for node in span) for span in spans], bool)
    return is_free & np.isin(np.asarray(own.sites.kind), given.kinds)


def _donors_for(is_open: Flags, corpus: Corpus, scope: Scope) -> Scope:
    """Only phrases with an open site's key, and none from the given sentence."""
    keys = np.asarray(corpus.sites.key)
    return scope._replace(donors=np.append(scope.donors[:-1], 0), may_be_donor=np.isin(keys, keys[is_open]))
