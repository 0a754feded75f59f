"""Frames: one real word, with a placeholder for each of its dependents."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from markos.syntax.punctuation import with_punctuation_between
from markos.syntax.tree import Tree, Word

FRAMES_VERSION = 1
ROOT = "(ROOT)"

# How often each frame fills each placeholder: {"(Senate/NNP)": {"(the/DT) Senate": 3}}.
Frames = dict[str, dict[str, int]]


def placeholder(word: Word) -> str:
    return f"({_plain(word)}/{word.tag})"


def _plain(word: Word) -> str:
    return word.form if word.upos in ("PROPN", "X") or word.form == "I" else word.form.lower()


def count_frames(trees: Iterable[Tree], start: Frames | None = None) -> Frames:
    """The frames of `trees`, added to those of `start`, each placeholder's commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter, {key: Counter(each) for key, each in (start or {}).items()})
    for tree in map(with_punctuation_between, trees):
        holders = [placeholder(word) for word in tree]
        counts[ROOT][holders[tree.root]] += 1
        for node, children in enumerate(tree.children()):
            lefts = [holders[child] for child in children if child < node]
            rights = [holders[child] for child in children if child > node]
            counts[holders[node]][" ".join([*lefts, _plain(tree[node]), *rights])] += 1
    ordered = sorted(counts, key=lambda key: (key != ROOT, key))
    return {key: dict(sorted(counts[key].items(), key=lambda item: (-item[1], item[0]))) for key in ordered}


def unfolding(tree: Tree) -> list[str]:
    """A sentence at each step from (ROOT), filling the leftmost placeholder, and at last spelled out."""
    children = tree.children()
    shown = {tree.root: placeholder(tree[tree.root])}
    waiting = {tree.root}
    steps = [ROOT]
    while waiting:
        steps.append(" ".join(shown[node] for node in sorted(shown)))
        node = min(waiting)
        waiting ^= {node, *children[node]}
        shown |= {child: placeholder(tree[child]) for child in children[node]} | {node: _plain(tree[node])}
    return [*steps, tree.text]
