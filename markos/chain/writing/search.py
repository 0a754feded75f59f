"""Drawing sequences without replacement, so that running out of them is a fact and not a guess.

As in Shi, Bieber and Sutton, *Incremental Sampling Without Replacement for Sequence Models* (2020), a trie
remembers the draws. Here it holds only the rejected ones, and closes a branch once all below it are closed.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from markos.chain.arrays import Floats

Position = TypeVar("Position")
Found = TypeVar("Found")
# A step costs 1, and 1 more for each so many choices that it weighs.
_CHOICES_PER_COST = 1000


class ChoiceTree(Protocol[Position]):
    def choices(self, position: Position) -> tuple[Floats, Callable[[int], Position | None]]:
        """A fresh array of each choice's weight, and where a choice leads: None if the sequence ends there."""


class _Branch(NamedTuple):
    closed: list[int]
    below: "dict[int, _Branch]"


class ExhaustiveSearch(Generic[Position]):
    def __init__(self, tree: ChoiceTree[Position], start: Position, random: Callable[[], float]) -> None:
        self._tree, self._start, self._random = tree, start, random
        self._root = _Branch([], {})
        self.exhausted = False

    def find(self, accept: Callable[[Position], Found | None], budget: int) -> Found | None:
        """What `accept` makes of the first ending that it takes; None if there is none, or the budget runs out."""
        while budget > 0 and not self.exhausted:
            path, ending, cost = self._draw()
            if ending is not None and (found := accept(ending)) is not None:
                return found
            self._close(path)
            budget -= cost
        return None

    def _draw(self) -> tuple[list[tuple[int, bool]], Position | None, int]:
        """Each choice, and whether it was the only one open; the last position, unless stuck there; the cost."""
        path: list[tuple[int, bool]] = []
        branch: _Branch | None = self._root
        position, cost = self._start, 0
        while True:
            weights, follow = self._tree.choices(position)
            cost += 1 + len(weights) // _CHOICES_PER_COST
            if branch and branch.closed:
                weights[branch.closed] = 0
            (open_choices,) = weights.nonzero()
            if not len(open_choices):
                return path, None, cost
            alone = len(open_choices) == 1
            running = weights if alone else weights[open_choices].cumsum()
            choice = int(open_choices[0 if alone else running[:-1].searchsorted(self._random() * running[-1])])
            path.append((choice, alone))
            following = follow(choice)
            if following is None:
                return path, position, cost
            position, branch = following, branch and branch.below.get(choice)

    def _close(self, path: list[tuple[int, bool]]) -> None:
        choices = [choice for choice, _ in path]
        for _, alone in reversed(path):
            if not alone:
                break
            choices.pop()
        if not choices:
            self.exhausted = True
            return
        branch = self._root
        for choice in choices[:-1]:
            branch = branch.below.setdefault(choice, _Branch([], {}))
        branch.closed.append(choices[-1])
        branch.below.pop(choices[-1], None)
