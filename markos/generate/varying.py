"""Regrowing the phrases of a given sentence, by making it the only pattern of a grammar."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random

import numpy as np

from markos.corpus.layout import lay_out
from markos.corpus.source import Source
from markos.corpus.splicing import join
from markos.errors import BadRequest, Impossible
from markos.generate.grammars import Grammars, Mixture
from markos.generate.line import Line, Nursery, Origin
from markos.generate.request import MOST_WORDS, Phrase, Request
from markos.generate.sampler import Speller
from markos.generate.scope import scope_for
from markos.generate.search import Search, free_stage, seeded
from markos.graft.grafting import build_grammar
from markos.store.tables import running_words
from markos.syntax.outline import Kind, Outline
from markos.syntax.tree import Tree, Word
from markos.text.copy_limit import ID_BYTES
from markos.text.text import Text
from markos.text.words import fold, words

GIVEN = "(given)"  # the source of the words that stay from the user's own sentence
_SAME_SHAPE = (Kind.NOUN_PHRASE, Kind.MODIFIER, Kind.WORD)
_ANY_SHAPE = (*_SAME_SHAPE, Kind.PREDICATE, Kind.CLAUSE)
_LOOSENESS = (0.02, 0.5, 0.9)
_FAR = 10**8  # sentences: the given one stands near no other
_PATIENCE = 300


def tree_of(sentence: str | Tree, lang: str, parser: str | None) -> Tree:
    if isinstance(sentence, Tree | Line):
        return sentence.tree if isinstance(sentence, Line) else sentence
    if not isinstance(sentence, str) or not 1 <= len(words(sentence)) <= MOST_WORDS:
        raise BadRequest(f"Give one sentence to vary, of 1 to {MOST_WORDS} words.")
    from markos.syntax.parsing import parse
    from markos.text.characters import tidy

    return parse([Text(GIVEN, [" ".join(tidy(sentence).split())], lines=True)], lang=lang, parser=parser)[0][0]


def vary(grammars: Grammars, tree: Tree, keep: Sequence[Phrase], request: Request, random: Random) -> Iterator[Line]:
    """Sentences of the same shape, with the words to `keep` where they were."""
    outline = Outline(tree)
    folded = [fold(word) for word in outline.written]
    kept = {word for phrase in keep for word in phrase}
    if missing := kept - {*folded, *outline.forms}:
        raise BadRequest(f"--keep {min(missing)!r} is not a word of the sentence. Check its spelling.")
    before = outline.words_before
    free = [
        node
        for node, form in enumerate(outline.forms)
        if form not in kept and kept.isdisjoint(folded[before[node] : before[node + 1]])
    ]
    origins = [Origin(GIVEN, tree.text, 0)] * len(tree)
    found = 0
    for line in _variations(grammars, tree, origins, free, _SAME_SHAPE, request, random):
        found += 1
        yield line
    count = f"only {found:,}" if found else "no"
    raise Impossible(f"This model has {count} variations of that sentence. Keep fewer words, or train on more text.")


def regrow(line: Line, node: int | Word, keep: int | Iterable[int], seed: int | None) -> Line:
    tree = line.tree
    if isinstance(node, Word):
        node = next((at for at, word in enumerate(tree) if word is node), -1)
    kept = set(keep) if isinstance(keep, Iterable) else {keep}
    if not all(isinstance(each, int) and 0 <= each < len(tree) for each in (node, *kept)):
        raise BadRequest(f"A node is a word's place in line.tree, from 0 to {len(tree) - 1}.")
    free = set(tree.subtree(node)) - kept
    # The phrase may change in length and wording, but what was ruled out stays ruled out.
    request = line.nursery.request.only(["--avoid", "--avoid-letters", "--max-chars"])
    for new in _variations(line.nursery.grammars, tree, line.origins, free, _ANY_SHAPE, request, seeded(seed)):
        return new
    raise Impossible(
        f"Nothing else in the text fits at {tree[node].form!r}. Regrow a larger phrase, or keep fewer words."
    )


def _variations(
    grammars: Grammars,
    tree: Tree,
    origins: Sequence[Origin],
    free: Collection[int],
    kinds: Sequence[Kind],
    request: Request,
    random: Random,
) -> Iterator[Line]:
    """Different sentences in which only the `free` nodes have changed."""
    given = lay_out(Source(GIVEN, grammars.corpus.langs[0], "", [tree]), like=grammars.corpus)
    lenders = grammars.sample
    corpus = join([lenders, given._replace(number=given.number + _FAR)])
    shift = 1 + given.quotes_before[0]
    spans = zip(given.sites.start - shift, given.sites.stop - shift, strict=True)
    open_sites = np.array([all(node in free for node in range(*span)) for span in spans], bool)
    open_sites &= np.isin(given.sites.kind, kinds)
    if not open_sites.any():
        return
    mixture = grammars.mixture and Mixture([*grammars.mixture.models, 0], grammars.mixture.shares)
    scope = scope_for(corpus, mixture)
    is_given = np.arange(len(corpus.source)) == len(lenders.source)
    scope = scope._replace(
        patterns=is_given.astype(float),
        lenders=scope.lenders * ~is_given,
        may_lend=np.isin(corpus.sites.key, given.sites.key[open_sites]),
        must_regrow=np.concatenate([np.zeros(len(lenders.sites.key), bool), open_sites]),
    )
    running = running_words(corpus)
    search = Search(grammars, request, random)
    search.seen.add(running[len(lenders.spelling) * ID_BYTES :])
    for looseness in _LOOSENESS:
        grammar = build_grammar(corpus, request.style._replace(loose=looseness, classic=0), scope)
        speller = Speller(corpus, grammar, running)
        for stage in free_stage(speller, random, _PATIENCE):
            yield from search.draw(stage, Nursery(grammars, speller, request, origins))
