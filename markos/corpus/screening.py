"""Judging a text's sentences: which are patterns for new ones, and which capitals belong to their words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from markos.corpus.corpus import Flaw
from markos.language.language import Language
from markos.syntax.outline import Outline
from markos.syntax.punctuation import end_mark, is_punctuation
from markos.syntax.tree import Tree

LONGEST_PATTERN = 90  # tokens
_HABIT = 0.7  # a text in which fewer sentences do a thing, such as chat or verse, doesn't need it
_DOUBTS_A_WORD = 0.35
_OPENING_MARKS = frozenset("“‘\"'«„([.!?:—-")


def initial_nodes(tree: Tree) -> Iterator[int]:
    """The nodes that may have a capital only because a sentence or a speech starts there."""
    opens = True
    for node, word in enumerate(tree.words):
        if is_punctuation(word):
            opens = opens or word.form[0] in ".!?:" or (word.form in _OPENING_MARKS and _is_apart(tree, node))
        else:
            if opens:
                yield node
            opens = False


def _is_apart(tree: Tree, node: int) -> bool:
    return (tree[node - 1].space_after or is_punctuation(tree[node - 1])) and not tree[node].space_after


class Capitals:
    """Learns from the middles of a text's sentences which words keep their capital."""

    def __init__(self, trees: Sequence[Tree], language: Language) -> None:
        self._language = language
        self._seen = Counter(word.form for tree in trees for word in tree.words)
        self._seen.subtract(tree[node].form for tree in trees for node in initial_nodes(tree))

    def is_proper(self, tree: Tree, node: int) -> bool:
        word = tree[node]
        form, lowered = word.form, word.form[0].lower() + word.form[1:]
        if form[1:] != form[1:].lower() or lowered[0].upper() != form[0] or self._language.always_capitalises(word):
            return True
        if word.upos == "PROPN":
            return self._seen[form] > 0 or not self._seen[lowered]
        return word.upos in ("NOUN", "ADJ", "X") and self._seen[form] > self._seen[lowered]


def flaws_of(outline: Outline, tangled: bool) -> set[Flaw]:
    words, root = outline.words, outline.root
    flaws = set()
    opening = next((word.form[0] for word in words if word.form[:1].isalnum()), "")
    if not end_mark(outline.text) or opening.islower() or outline.text.isupper() or not _opens_cleanly(outline.text):
        flaws.add(Flaw.HEADING)
    if not _is_clause(outline, root):
        flaws.add(Flaw.FRAGMENT)
    if tangled or not outline.written:
        flaws.add(Flaw.BRACKET)
    if len(words) > LONGEST_PATTERN:
        flaws.add(Flaw.TOO_LONG)
    subjects = outline.dependents(root, "nsubj")
    if (
        any(_is_cut_from_verb(outline, subject) for subject in subjects)
        or len(subjects) > 1
        or outline.doubt(0, len(words)) > 1 + _DOUBTS_A_WORD * len(outline.written)
    ):
        flaws.add(Flaw.DOUBTFUL)
    return flaws


def _is_cut_from_verb(outline: Outline, subject: int) -> bool:
    """A comma that closes no aside, between a subject and its verb, is a slip that no new sentence should repeat."""
    start, stop = outline.starts[subject], outline.stops[subject]
    is_last = outline.form(stop) == "," and outline.upos(stop + 1) in ("VERB", "AUX") and outline.root <= stop + 2
    return is_last and subject < outline.root and "," not in outline.forms[start:stop]


def _opens_cleanly(text: str) -> bool:
    return text.lstrip("“\"‘'’([«„「《¿¡ ")[:1].isalnum()


def _is_clause(outline: Outline, root: int) -> bool:
    if outline.dependents(root, "mark") and outline.words[root].feats:
        return False
    if outline.dependents(root, "nsubj", "csubj", "expl"):
        return True
    return outline.upos(root) == "VERB" and outline.feature(root, "VerbForm") in ("Fin", "")


def worst_flaws(flaws: Sequence[set[Flaw]]) -> list[Flaw]:
    """Each sentence's flaw, passing over those that are this text's way of writing."""
    counts = Counter(flaw for each in flaws for flaw in each)
    habits = {flaw for flaw in (Flaw.HEADING, Flaw.FRAGMENT, Flaw.DOUBTFUL) if counts[flaw] > (1 - _HABIT) * len(flaws)}
    return [min(each - habits, default=Flaw.NONE) for each in flaws]
