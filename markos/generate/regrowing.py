"""Regrowing phrases of a given sentence, by making it the only pattern of a grammar."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Integers, starts_of
from markos.corpus.corpus import Corpus
from markos.corpus.layout import lay_out
from markos.corpus.source import Source
from markos.corpus.splicing import join, select
from markos.errors import GaveUp
from markos.generate.drawing import Draw, Drawer, free_stage
from markos.generate.focus import scope_for
from markos.generate.grammars import Grammars
from markos.generate.request import Request
from markos.generate.widening import LOOKALIKE_WORDS, Kinds, regrowing_widths, wider_kinds
from markos.graft.lookalikes import can_swap, lookalike_rules
from markos.graft.regrowth import regrowth_rules
from markos.grammar.derivation import Derivation, Origin
from markos.grammar.grammar import Grammar
from markos.grammar.rules import Rules
from markos.grammar.treebank import Treebank
from markos.language.english import sounds
from markos.store.tables import running_words
from markos.syntax.tree import Tree
from markos.text.copy_limit import ID_BYTES

GIVEN = "(given)"  # the source of the words that stay from the user's own sentence
_FAR = 10**8  # sentences: the given one stands near no other
_PATIENCE = 300


class Given(NamedTuple):
    """A sentence to regrow."""

    tree: Tree
    free: Collection[int]  # the nodes that may change
    kinds: Kinds  # of the sites to open first
    origins: Sequence[Origin] = ()  # of a generated one
    steps: Sequence[str] = ()


def regrowths(
    grammars: Grammars, given: Given, request: Request, random: Random, head: int | None = None
) -> Iterator[Derivation]:
    """Different sentences whose pattern is the given one, and in which only free nodes under `head` have changed.

    If they end without `GaveUp`, there are no more.
    """
    regrower = Regrower(grammars, given, Drawer(grammars, admitting(given, request), random))
    head = given.tree.root if head is None else head
    for sites in dict.fromkeys(regrower.sites_under(head, kinds) for kinds in wider_kinds(given.kinds)):
        yield from map(Draw.derivation, regrower.grafted(sites))
    yield from map(Draw.derivation, regrower.swapped(given.tree.subtree(head)))
    if not regrower.has_found_all:
        raise GaveUp("Gave up on changing that sentence in more ways, though they may exist. Keep fewer words.")


def admitting(given: Given, request: Request) -> Request:
    """What a generated sentence holds has been let out once."""
    return request._replace(style=request.style.naming([given.tree.text])) if given.origins else request


def regrowing_grammars(grammars: Grammars, given: Given, drawer: Drawer, donors: Corpus) -> Iterator[Grammar]:
    """Ever wider ones, for a caller that draws from them in its own way."""
    regrower = Regrower(grammars, given, drawer)
    if sites := regrower.sites_under(given.tree.root, given.kinds):
        yield from regrower.grammars(sites, donors)


class Regrower:
    """Draws new sentences from a given one, and never the same one twice. A site is a row of the given one's."""

    def __init__(self, grammars: Grammars, given: Given, drawer: Drawer) -> None:
        self.drawer, self._request = drawer, drawer.request
        self.has_found_all = True
        self._grammars, self._given = grammars, given
        self._mixture = grammars.mixture._replace(models=[*grammars.mixture.models, 0])
        own = lay_out(Source(GIVEN, grammars.corpus.langs[0], "", [given.tree]), like=grammars.corpus)
        self._own = own._replace(number=np.array([_FAR], np.int32))
        pattern = Treebank(self._own, self._request.style.guard).sentence(0)
        self._pattern = replace(pattern, origins=given.origins, steps=given.steps)
        self._first_node = first = 1 + own.quotes_before[0]
        self.nodes = [range(start - first, stop - first) for start, stop in zip(*own.sites[:2], strict=True)]  # by site

    def sites_under(self, head: int, kinds: Kinds) -> tuple[int, ...]:
        """Those that may change. The empty place for an opener belongs to the sentence as a whole."""
        free, is_whole = {*self._given.tree.subtree(head)} & {*self._given.free}, head == self._given.tree.root
        return tuple(
            site
            for site, nodes in enumerate(self.nodes)
            if self._own.sites.kind[site] in kinds and free.issuperset(nodes) and (nodes or is_whole)
        )

    def grafted(self, sites: Sequence[int]) -> Iterator[Draw]:
        """Sentences that have changed at some of these sites."""
        if sites:
            sample = self._grammars.sample
            starts = np.asarray(sample.sites.start)[self._suits(sample, sites)]
            lenders = np.unique(np.searchsorted(np.asarray(sample.first), starts, "right") - 1)
            yield from self._draws(self.grammars(sites, select(sample, lenders)))

    def swapped(self, nodes: Iterable[int]) -> Iterator[Draw]:
        """Sentences in which one of these words has given way to a look-alike."""
        given, sample = self._given, self._grammars.sample
        if places := [self._first_node + node for node in nodes if node in given.free and can_swap(given.tree, node)]:
            step = -(-len(sample.spelling) // LOOKALIKE_WORDS)
            corpus = join([select(sample, np.arange(0, len(sample.source), step)), self._own])
            rules = lookalike_rules(corpus, self._request.style, [corpus.first[-2] + place for place in places])
            yield from self._draws(self._over(corpus, [rules]))

    def grammars(self, sites: Sequence[int], donors: Corpus) -> Iterator[Grammar]:
        """Ever wider ones. They have the same sentences, at other odds."""
        request, corpus = self._request, join([donors, self._own])
        is_open = np.isin(np.arange(len(corpus.sites.key)) - len(donors.sites.key), sites)
        scope = scope_for(corpus, self._mixture, request if request.avoid or request.avoid_letters else None)
        scope = scope._replace(
            donors=np.append(scope.donors[:-1], 0), may_be_donor=scope.may_be_donor & self._suits(corpus, sites)
        )
        styles = (width.style for width in regrowing_widths(request))
        return self._over(corpus, (regrowth_rules(corpus, style, scope, is_open) for style in styles))

    def _over(self, corpus: Corpus, rules: Iterable[Rules]) -> Iterator[Grammar]:
        known, running = {len(corpus.source) - 1: self._pattern}, running_words(corpus)
        treebank = Treebank(corpus, self._request.style.guard, self._mixture.models, known)
        self.drawer.seen.add(running[len(running) - len(self._own.spelling) * ID_BYTES :])
        return (Grammar(treebank, each, running) for each in rules)

    def _draws(self, grammars: Iterable[Grammar]) -> Iterator[Draw]:
        drawer = self.drawer
        for grammar in grammars:
            drawer.has_found_all = True
            yield from drawer.exhaust(free_stage(grammar, drawer.random, _PATIENCE))
            if drawer.has_found_all:
                return
        self.has_found_all = False

    def _suits(self, corpus: Corpus, sites: Iterable[int]) -> Flags:
        """By site of a corpus: whether it has the key of one of these, and keeps the request's start, end and rhyme."""
        keys, own = np.asarray(corpus.sites.key), self._own
        suits = np.zeros(len(keys), bool)
        for site in sites:
            donors = np.flatnonzero(keys == own.sites.key[site])
            suits[donors[self._keeps_edges(corpus, donors, site)]] = True
        return suits

    def _keeps_edges(self, corpus: Corpus, donors: Integers, site: int) -> Flags:
        request, length = self._request, len(self._own.spelling)
        start, stop = (int(each[0]) for each in _word_spans(self._own, np.array([site])))
        first, end = _word_spans(corpus, donors)
        opening, ending = request.first_words, request.last_words
        keeps: Flags = np.ones(len(donors), bool)
        if start < len(opening):
            keeps &= np.array([word == opening[start] for word in _words_at(corpus, first)], bool)
        if length - stop < len(ending):
            keeps &= np.array([word == ending[stop - length - 1] for word in _words_at(corpus, end - 1)], bool)
        if request.rhyme and stop == length:
            keeps &= np.array([sounds.rhymes(word, request.rhyme) for word in _words_at(corpus, end - 1)], bool)
        return keeps


def _word_spans(corpus: Corpus, sites: Integers) -> tuple[Integers, Integers]:
    word_at = np.asarray(corpus.word_at)
    first, end = (word_at[starts_of(np.asarray(tokens)[sites])] for tokens in (corpus.sites.start, corpus.sites.stop))
    return first, end


def _words_at(corpus: Corpus, places: Integers) -> list[str]:
    vocabulary = corpus.vocabulary()
    return [vocabulary[each] for each in np.asarray(corpus.spelling).take(places, mode="clip").tolist()]
