"""A derivation as steps from (ROOT). Each fills one placeholder with a frame of the model, or is a marked graft."""

from collections.abc import Iterable, Iterator

from markos.corpus.frames import ROOT, placeholder, plain_form
from markos.grammar.derivation import Derivation, Graft

MARK = "  ← "
_Place = tuple[int, ...]  # sorts in the order of the words, however deep the graft


def steps_of(derivation: Derivation) -> list[str]:
    """A sentence that is regrown carries on from its own last step."""
    earlier = derivation.pattern.sentence.steps
    unfolding = _Unfolding(derivation, {}, (), is_unfolded=bool(earlier))
    steps = list(earlier) or [ROOT, unfolding.row()]
    steps += unfolding.steps()
    if MARK not in steps[-1] and len(steps) > len(earlier):
        steps.pop()  # the text shows the last frame, spelled out
    return [*steps, derivation.text]


class _Unfolding:
    """One pattern or donor. All of them write on the same `shown` row."""

    def __init__(
        self, derivation: Derivation, shown: dict[_Place, str], place: _Place, *, is_unfolded: bool = False
    ) -> None:
        sentence, nodes = derivation.pattern
        self._tree, self._shown, self._place = sentence.tree, shown, place
        self._nodes = range(max(nodes.start, sentence.own.start), min(nodes.stop, sentence.own.stop))
        self._children = [[child for child in each if child in sentence.own] for each in sentence.tree.children()]
        self._grafts = list(derivation.grafts)
        self._waiting: set[int] = set()
        self._is_unfolded = is_unfolded
        for node in self._nodes:
            if self._tree[node].head not in self._nodes:
                self._open(node)

    def row(self) -> str:
        return self._joined(self._shown)

    def steps(self) -> Iterator[str]:
        """The leftmost placeholder is filled first, unless a graft will replace it."""
        while self._waiting or self._grafts:
            needed = [node for node in self._waiting if not any(self._is_within(node, each) for each in self._grafts)]
            if self._grafts and self._is_next(self._grafts[0], needed):
                yield from self._graft(self._grafts.pop(0))
            else:
                self._fill(min(needed))
                yield self.row()

    def _open(self, node: int) -> None:
        """Show a placeholder, or as much of its frame as lies in the phrase."""
        if not self._is_unfolded and all(each in self._nodes for each in self._subtree(node)):
            self._waiting.add(node)
            self._shown[*self._place, node, 1] = placeholder(self._tree[node])
        else:
            self._fill(node)

    def _fill(self, node: int) -> None:
        self._waiting.discard(node)
        self._shown[*self._place, node, 1] = plain_form(self._tree[node])
        for child in self._children[node]:
            if child in self._nodes:
                self._open(child)

    def _subtree(self, node: int) -> list[int]:
        nodes = [node]
        for each in nodes:
            nodes += self._children[each]
        return nodes

    def _is_within(self, node: int, graft: Graft) -> bool:
        return all(each in graft.site.nodes for each in self._subtree(node))

    def _is_next(self, graft: Graft, needed: list[int]) -> bool:
        """Whether all that comes before the site's end is filled or inside it."""
        site = graft.site.nodes
        return all(min(self._subtree(node)) >= max(site.stop, site.start + 1) for node in needed) or (
            not site and all(min(self._subtree(node)) >= site.start and node != self._tree.root for node in needed)
        )

    def _graft(self, graft: Graft) -> Iterator[str]:
        site = graft.site.nodes
        places = [place for node in site if (place := (*self._place, node, 1)) in self._shown]
        old = self._joined(places)
        self._waiting -= {*site}
        for place in places:
            del self._shown[place]
        if graft.donor is None:
            yield f"{self.row()}{MARK}graft: left out {old}"
            return
        before = set(self._shown)
        donor = _Unfolding(graft.donor, self._shown, (*self._place, site.start, 0))
        new = self._joined(self._shown.keys() - before)
        if not (graft.is_classic and new == old):
            change = f"kept only {new}" if graft.is_excerpt else f"{new} for {old}" if old else f"added {new}"
            yield f"{self.row()}{MARK}graft: {change}"
        yield from donor.steps()

    def _joined(self, places: Iterable[_Place]) -> str:
        return " ".join(self._shown[place] for place in sorted(places))
