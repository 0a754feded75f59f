"""Generated sentences with the features of their patterns and grafts, for the teacher to mark."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats, Integers, Numbers, ends_before, running_total, starts_of
from markos.generate.drawing import Draw, Drawer, free_stage, seeded
from markos.generate.focus import scope_for
from markos.generate.grammars import Grammars
from markos.generate.request import Request
from markos.graft.building import build_rules
from markos.graft.explaining import features_of, rows_of
from markos.graft.patterns import pattern_features
from markos.graft.phrases import Phrases
from markos.graft.scorer import Scorer, saved_weights
from markos.grammar.derivation import Derivation, Passage
from markos.grammar.grammar import Grammar
from markos.grammar.style import Style
from markos.grammar.treebank import Treebank
from markos.language.site import Link
from markos.store.tables import running_words

# Weaker weights and a few loose donors show the teacher poor grafts too, so that it can say what is wrong with them.
_WEAKER, _STYLE = 0.5, Style(loose=0.05)
_MOST_A_PATTERN, _WORDS = 4, range(6, 27)
_PATIENCE, _DRAWS_AN_EXAMPLE = 3000, 4


class Examples(NamedTuple):
    texts: list[str]
    patterns: dict[str, Numbers]  # each feature, by sentence
    sentence: Integers  # by graft
    kind: Integers
    grafts: dict[str, Floats]  # each feature, by graft
    links_outside: Integers  # (grafts, kinds of link)


def examples_from(grammars: Grammars, count: int) -> Examples:
    corpus = grammars.sample
    weaker = {
        section: {name: weight * (1 if section == "link" else _WEAKER) for name, weight in weights.items()}
        for section, weights in saved_weights("safe").items()
    }
    rules = build_rules(corpus, _STYLE, scope_for(corpus, grammars.mixture), Scorer(weaker))
    grammar, random = Grammar(Treebank(corpus, _STYLE.guard), rules, running_words(corpus)), seeded(0)
    draws = Drawer(grammars, Request(), random).draws(free_stage(grammar, random, _PATIENCE))
    return _described(Phrases(corpus), list(islice(_varied(islice(draws, _DRAWS_AN_EXAMPLE * count)), count)))


def _varied(draws: Iterator[Draw]) -> Iterator[Draw]:
    uses: Counter[int] = Counter()
    for draw in draws:
        uses[draw.rules[0]] += 1
        if uses[draw.rules[0]] <= _MOST_A_PATTERN and len(draw.folded()) in _WORDS:
            yield draw


def _described(phrases: Phrases, draws: list[Draw]) -> Examples:
    derivations = [_without_excerpt(draw.derivation()) for draw in draws]
    rows = [
        (sentence, *rows_of(phrases, graft), *_tokens(phrases, host.pattern))
        for sentence, derivation in enumerate(derivations)
        for host in _with_donors(derivation)
        for graft in host.grafts
        if not graft.is_excerpt
    ]
    sentence, site, donor, host_start, host_stop = np.array(rows).T
    links = _links_before(phrases)
    outside = links[host_stop] - links[host_start] - (links[phrases.end_token[site]] - links[phrases.first_token[site]])

    start, stop = np.array([_tokens(phrases, derivation.pattern) for derivation in derivations]).T
    is_whole = np.array([len(each.pattern.nodes) == len(each.pattern.sentence.tree) for each in derivations])
    patterns = pattern_features(phrases, starts_of(start - is_whole), ends_before(stop))
    patterns["words"] = np.array([len(draw.folded()) for draw in draws])
    grafts = features_of(phrases, site, donor)
    return Examples([draw.text for draw in draws], patterns, sentence, phrases.kind[site], grafts, outside)


def _without_excerpt(derivation: Derivation) -> Derivation:
    first = derivation.grafts[0]
    return first.donor if first.donor and first.is_excerpt else derivation


def _with_donors(derivation: Derivation) -> Iterator[Derivation]:
    yield derivation
    for graft in derivation.grafts:
        yield from _with_donors(graft.donor) if graft.donor else ()


def _tokens(phrases: Phrases, passage: Passage) -> tuple[int, int]:
    first = phrases.sentence_starts[np.searchsorted(np.asarray(phrases.corpus.number), passage.sentence.number)] + 1
    return first + passage.nodes.start, first + passage.nodes.stop


def _links_before(phrases: Phrases) -> Integers:
    """Shape (tokens + 1, kinds of link)."""
    start, kind = map(np.asarray, phrases.corpus.links)
    tokens = len(phrases.corpus.entry)
    return np.column_stack([running_total(np.bincount(start[kind == link], minlength=tokens)) for link in Link])
