"""Accuracy beside spaCy's small English model, which is optional: pip install spacy; spacy download en_core_web_sm

spaCy's trees are not Universal Dependencies, so the two are compared on Penn tags, and on the heads of the words
that both schemes attach alike.
"""

from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from markos.syntax.conllu import read_trees
from markos.syntax.parsing import parse
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.text import Text

MODEL = "en_core_web_sm"
_Span = tuple[int, int]


def load() -> Any:
    """spaCy's tagger and parser alone, or None if they aren't installed."""
    try:
        import spacy

        return spacy.load(MODEL, exclude=["ner", "lemmatizer"])
    except (ImportError, OSError):
        return None


def accuracies(nlp: Any, treebank: Path) -> dict[str, tuple[float, float]]:
    """For each parser, the share of right tags and of right heads. Both are given the sentences, but not the tokens."""
    gold = read_trees(treebank.read_text("utf-8"), treebank.name)
    sentences = [tree.text for tree in gold]
    guesses = {
        "markos": parse([Text("the treebank", sentences, lines=True)])[0],
        "spaCy": [_tree(document) for document in nlp.pipe(sentences)],
    }
    truth = _by_span(gold)
    shared = [span for span, (word, _, head) in truth.items() if _is_attached_alike(word, head)]

    def share(trees: list[Tree], spans: Iterable[_Span], answer: Callable[..., object]) -> float:
        found = _by_span(trees)
        right = [span in found and answer(*found[span]) == answer(*truth[span]) for span in spans]
        return sum(right) / len(right)

    return {
        name: (share(trees, truth, lambda word, *_: word.xpos), share(trees, shared, lambda _, place, __: place))
        for name, trees in guesses.items()
    }


def _is_attached_alike(word: Word, head: Word) -> bool:
    return word.relation in ("det", "amod") or (word.relation in ("nsubj", "obj") and head.upos == "VERB")


def _tree(document: Any) -> Tree:
    heads = (NO_HEAD if token.head == token else token.head.i for token in document)
    return Tree([Word(each.text, "", each.tag_, "", head, "") for each, head in zip(document, heads, strict=True)])


def _by_span(trees: list[Tree]) -> dict[_Span, tuple[Word, _Span | None, Word]]:
    """Each word, and its head's span and word. A span counts the characters of the whole text, less its spaces."""
    found, start = {}, 0
    for tree in trees:
        spans = list(pairwise(accumulate((len("".join(word.spelling.split())) for word in tree), initial=start)))
        for span, word in zip(spans, tree, strict=True):
            found[span] = word, None if word.head == NO_HEAD else spans[word.head], tree[word.head]
        start = spans[-1][1]
    return found
