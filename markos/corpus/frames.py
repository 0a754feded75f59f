"""Frames: one real word, with a placeholder for each of its dependents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from markos.syntax.punctuation import with_punctuation_between
from markos.syntax.tree import Tree, Word

FRAMES_VERSION = 1
ROOT = "(ROOT)"

# How often each frame fills each placeholder: {"(Senate/NNP)": {"(the/DT) Senate": 3}}.
Frames = dict[str, dict[str, int]]


def placeholder(word: Word) -> str:
    return f"({plain_form(word)}/{word.tag})"


def plain_form(word: Word) -> str:
    return word.form if word.upos in ("PROPN", "X") or word.form == "I" else word.form.lower()


def frames_in(tree: Tree) -> Iterator[tuple[str, str]]:
    """Each placeholder of a sentence with the frame that fills it: ROOT's, and then each word's."""
    tree = with_punctuation_between(tree)
    holders = [placeholder(word) for word in tree]
    yield ROOT, holders[tree.root]
    for node, children in enumerate(tree.children()):
        lefts = [holders[child] for child in children if child < node]
        rights = [holders[child] for child in children if child > node]
        yield holders[node], " ".join([*lefts, plain_form(tree[node]), *rights])


def count_frames(trees: Iterable[Tree], start: Frames | None = None) -> Frames:
    """The frames of `trees`, added to those of `start`, each placeholder's commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter, {key: Counter(each) for key, each in (start or {}).items()})
    for tree in trees:
        for key, frame in frames_in(tree):
            counts[key][frame] += 1
    ordered = sorted(counts, key=lambda key: (key != ROOT, key))
    return {key: dict(sorted(counts[key].items(), key=lambda item: (-item[1], item[0]))) for key in ordered}
