"""Where a sentence's phrases and words lie, and where it can be cut."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate

from markos.syntax.punctuation import MARKS, is_punctuation, unpaired
from markos.syntax.tree import NO_HEAD, Tree
from markos.text.words import UNSPACED, fold, word_spans


@cache
def features(feats: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition("=") for pair in feats.split("|"))}


class Outline:
    """A tree with its spans worked out. Its punctuation should lie between phrases."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.words = words = tree.words
        self.children = tree.children()
        self.root = tree.root
        self.forms = [fold(word.form) for word in words]
        self.relations = [word.relation.partition(":")[0] for word in words]
        self._relations_below = [{*map(self.relations.__getitem__, each)} for each in self.children]
        self.is_mark = [is_punctuation(word) for word in words]
        self._solid_before = [0, *accumulate(not mark for mark in self.is_mark)]
        self._paired_before = [0, *accumulate(bool(MARKS.search(word.form)) for word in words)]
        self._doubts_before = [0, *accumulate(w.doubtful and not m for w, m in zip(words, self.is_mark, strict=True))]
        self._measure_phrases()
        self._find_words()

    def _measure_phrases(self) -> None:
        count = len(self.words)
        self.starts, self.stops = list(range(count)), list(range(1, count + 1))
        self._sizes = [int(not mark) for mark in self.is_mark]
        for node in reversed(self.tree.subtree(self.root)):
            head = self.words[node].head
            if head != NO_HEAD and self._sizes[node]:
                self.starts[head] = min(self.starts[head], self.starts[node])
                self.stops[head] = max(self.stops[head], self.stops[node])
                self._sizes[head] += self._sizes[node]

    def _find_words(self) -> None:
        """Find the words as a person counts them, and the gaps between nodes that split none of them."""
        words = self.words
        self.text = text = self.tree.text
        offsets = [0, *accumulate(len(word.spelling) + word.space_after for word in words)]
        if UNSPACED.search(text):
            spans = [
                (offset + start, offset + stop)
                for offset, word in zip(offsets, words, strict=False)
                for start, stop in word_spans(word.spelling)
            ]
            self._can_start = self._can_stop = [True] * len(offsets)
        else:
            spans = list(word_spans(text))
            after = [word.space_after or mark for word, mark in zip(words, self.is_mark, strict=True)]
            before = [word.space_after or mark for word, mark in zip(words, self.is_mark[1:], strict=False)]
            self._can_start, self._can_stop = [True, *after], [True, *before, True]
        self.written = [text[start:stop] for start, stop in spans]
        firsts = [start for start, _ in spans]
        self.words_before = [bisect_left(firsts, offset) for offset in offsets]
        self._splits = [
            count and spans[count - 1][1] > at for count, at in zip(self.words_before, offsets, strict=True)
        ]
        for node, word in enumerate(words):
            if word.continues:
                self._splits[node] = True

    def can_cut(self, start: int, stop: int) -> bool:
        """Whether the nodes from `start` to `stop` are whole words that close their own quotes and brackets."""
        return (
            self._can_start[start]
            and self._can_stop[stop]
            and not (self._splits[start] or self._splits[stop])
            and self.words_before[stop] > self.words_before[start]
            and (self._paired_before[stop] == self._paired_before[start] or not unpaired(self.words[start:stop]))
        )

    def span(self, head: int, dependents: list[int]) -> tuple[int, int] | None:
        """Where `head` and these of its dependents lie, unless other words come between them."""
        start, stop, size = head, head + 1, 1
        for node in dependents:
            if self._sizes[node]:
                start, stop = min(start, self.starts[node]), max(stop, self.stops[node])
                size += self._sizes[node]
        whole = self._solid_before[stop] - self._solid_before[start] == size
        return (start, stop) if whole and self.can_cut(start, stop) else None

    def dependents(self, node: int, *relations: str) -> list[int]:
        if self._relations_below[node].isdisjoint(relations):
            return []
        return [child for child in self.children[node] if self.relations[child] in relations]

    def is_joined(self, node: int) -> bool:
        """Whether a node heads a clause or a predicate that is joined on to another."""
        if self.relations[node] not in ("conj", "parataxis"):
            return False
        return self.upos(node) == "VERB" or bool(self.dependents(node, "nsubj", "expl"))

    def feature(self, node: int, name: str) -> str:
        return features(self.words[node].feats).get(name, "")

    def form(self, node: int) -> str:
        """A node's folded form, or "" off either end."""
        return self.forms[node] if 0 <= node < len(self.forms) else ""

    def upos(self, node: int) -> str:
        return self.words[node].upos if 0 <= node < len(self.words) else ""

    def markers(self, node: int) -> str:
        """The prepositions and subordinators that introduce a phrase."""
        return " ".join(map(self.forms.__getitem__, self.dependents(node, "case", "mark")))

    def valency(self, node: int) -> str:
        """What a word takes: another word fits its place only if that takes the same."""
        taken = self.dependents(node, "obj", "iobj", "ccomp", "xcomp", "csubj", "expl", "obl", "compound", "fixed")
        return ",".join(
            self.forms[child]
            if self.relations[child] in ("expl", "compound", "fixed")
            else f"{self.relations[child]} {self.markers(child)} {self.feature(child, 'Case')}"
            for child in taken
        )

    def doubt(self, start: int, stop: int) -> int:
        return self._doubts_before[stop] - self._doubts_before[start]
