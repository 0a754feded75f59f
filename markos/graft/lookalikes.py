"""Rules that swap one word of a given sentence for a look-alike: a word that stood in the same kind of spot.

They reach the pronouns, names and nouns that no site holds. Verbs and function words govern too much to be swapped.
"""

from collections.abc import Collection, Hashable

import numpy as np

from markos.corpus.arrays import Flags, Integers, ends_before, starts_of
from markos.corpus.corpus import Corpus
from markos.corpus.hiding import Hidden
from markos.grammar.builder import RuleBuilder
from markos.grammar.rules import ROOT, Rules
from markos.grammar.style import Style
from markos.syntax.tree import Tree, Word
from markos.text.words import fold

_NOMINAL = ("NOUN", "PROPN", "ADJ", "NUM")
_KNOWN_BY_TAG = (*_NOMINAL, "VERB", "ADV", "PUNCT")  # as neighbours; any other has to be the very same word
_PERSONAL = ("PRP", "PRP$")  # Penn tags. Whom these stand for is free, since their neighbours show what agrees
_WHO = ("Person", "Gender", "Number")
_PARTS_OF_NAMES = ("flat", "compound", "fixed", "expl")


def can_swap(tree: Tree, node: int) -> bool:
    word = tree[node]
    if word.relation.partition(":")[0] in _PARTS_OF_NAMES or any(
        tree[each].relation == "flat" for each in tree.subtree(node)
    ):
        return False
    if word.upos == "ADV":  # only a comment on the whole, as in *Luckily, it rained*
        return node == 0 and word.head == tree.root and tree[1].form == ","
    if word.xpos not in _PERSONAL:
        return word.upos in _NOMINAL or (word.xpos == "MD" and fold(word.form) != "ought")
    # A pronoun may be echoed by *herself*, or agree with a verb that is not its neighbour.
    is_echoed = any(map(_is_reflexive, tree))
    has_far_verb = tree[(node + 1) % len(tree)].upos not in ("VERB", "AUX") or any(
        each.head == word.head and each.relation == "conj" for each in tree
    )
    return not is_echoed and not (word.relation.startswith("nsubj") and has_far_verb)


def lookalike_rules(corpus: Corpus, style: Style, tokens: Collection[int]) -> Rules:
    """The given sentence is the corpus's last, and one of its `tokens` changes."""
    hidden = Hidden.of(corpus, style.guard)
    builder = RuleBuilder(hidden)
    used, entry = np.unique(np.asarray(corpus.entry), return_inverse=True)
    words = [corpus.word(each) for each in used]
    role, surroundings = (_numbered([key(word) for word in words])[entry] for key in (_role, _as_neighbour))
    surroundings[np.asarray(corpus.first)[:-1]] = -1  # the token that opens each sentence is no word
    role[surroundings < 0] = -1
    before, after = np.roll(surroundings, 1), np.roll(surroundings, -1)
    is_whole, is_given = _is_whole_word(corpus, words, entry), np.arange(len(entry)) >= corpus.first[-2]
    for token in filter(is_whole.__getitem__, tokens):
        is_alike = (role == role[token]) & (before == before[token]) & (after == after[token])
        donors = np.flatnonzero(is_alike & is_whole & ~is_given)
        donors = donors[np.unique(entry[donors], return_index=True)[1]]
        swap, rest = builder.symbols(2)
        builder.add([ROOT], 1, hidden.start[-1], starts_of(np.array(token)), swap, rest)
        builder.add(swap, np.ones(len(donors)), starts_of(donors), ends_before(donors + 1))
        builder.add([rest], 1, ends_before(np.array(token + 1)), hidden.stop[-1])
    return builder.rules()


def _is_reflexive(word: Word) -> bool:
    return fold(word.form).endswith(("self", "selves"))


def _role(word: Word) -> Hashable:
    features = [each for each in word.feats.split("|") if not (word.xpos in _PERSONAL and each.startswith(_WHO))]
    is_odd = word.doubtful or _is_reflexive(word) or fold(word.form) in ("ought", "it", "its")
    return word.upos, word.xpos, word.relation, *features, is_odd


def _as_neighbour(word: Word) -> Hashable:
    return (word.xpos or (word.upos, word.feats)) if word.upos in _KNOWN_BY_TAG else fold(word.form)


def _numbered(keys: list[Hashable]) -> Integers:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def _is_whole_word(corpus: Corpus, words: list[Word], entry: Integers) -> Flags:
    """By token: whether it is all of a written word, and no part of *don't* or *well-known*."""
    numbers = {word: at for at, word in enumerate(corpus.vocabulary())}
    own = np.array([numbers.get(fold(word.form), -1) for word in words])[entry]
    word_at, tokens = np.asarray(corpus.word_at), np.arange(len(own))
    first, end = word_at[starts_of(tokens)], word_at[ends_before(tokens + 1)]
    return np.asarray((end - first == 1) & (np.asarray(corpus.spelling).take(first, mode="clip") == own))
