"""What `--about` asks for: the text's words that are nearest to a word, or to a whole message."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from random import Random

import numpy as np

from markos.corpus.arrays import Floats
from markos.generate.drawing import Draw
from markos.generate.glossary import Glossary
from markos.generate.terms import SAME_WORD, closeness, terms_of

# Each circle has the words that are at least this near, beside the nearest, and at most so many.
_CIRCLES = ((0.83, 8), (0.4, 24), (0.1, 150))
_MAIN = 0.85  # the weight of a term that is as likely as any to be the subject
_FOR_SETTING = 0.25  # of the words that only go with the subject, beside one that names it
_BATCH, _TAKEN = 12, 4  # draws
_FOR_ECHO, _FOR_WORD, _NOISE = 1.0, 0.03, 0.3


class Subject:
    """`words` are the text's, the nearest first. There are none if the message has no word to go by."""

    def __init__(self, glossary: Glossary, message: str, forbids: Callable[[str], bool] = lambda word: False) -> None:
        self._glossary, self.terms = glossary, terms_of(message, glossary)
        self._has_told = False
        rows = [closeness(term, glossary) for term in self.terms] or [np.zeros(len(glossary.words))]
        self._closeness = np.array(rows)  # by term and word
        self._by_term = self._closeness * np.array([*self.terms.values()] or [0])[:, None]
        nearness = self._by_term.max(axis=0)
        ranked = np.lexsort((-glossary.counts, -nearness))[: np.count_nonzero(nearness)].tolist()
        allowed = list(islice((at for at in ranked if not forbids(glossary.words[at])), _CIRCLES[-1][1]))
        self.words = [glossary.words[at] for at in allowed]
        self._by_term /= nearness[allowed[0]] if allowed else 1
        self.nearness: Floats = self._by_term.max(axis=0)  # by word of the vocabulary: 1 for the first of `words`

    def circles(self) -> list[frozenset[str]]:
        """Ever wider sets of words. A sentence with a word of the first is on the subject."""
        nearness = self.nearness[[self._glossary.number[word] for word in self.words]]
        sizes = (min(int(np.count_nonzero(nearness >= least)), most) for least, most in _CIRCLES)
        return [frozenset(self.words[:size]) for size in dict.fromkeys(sizes) if size]

    def relevance(self, folded: Iterable[str]) -> float:
        """Of a sentence's words: 0 for none that is near, about 1 for the subject's own, and more for more of it."""
        number = self._glossary.number
        held = self._by_term[:, sorted({number[word] for word in folded if word in number})]
        best = held.max(axis=1, initial=0)
        return float(best.sum() + _FOR_SETTING * (held.max(axis=0).sum() - best.max()))

    def tell(self, used: Collection[str]) -> None:
        """Log a notice, once, if the words that are `used` have none of the main terms themselves."""
        nearest = [word for word in self.words if word in used]
        main = self._closeness[: sum(weight >= _MAIN for weight in self.terms.values())]
        if self._has_told or (main[:, [self._glossary.number[word] for word in nearest]] >= SAME_WORD).any():
            return
        self._has_told = True
        lack = f"Found no new sentence on {next(iter(self.terms))!r}" if self.terms else "--about has no word to go by"
        instead = f"the nearest that the text has: {', '.join(nearest[:3])}" if nearest else "any subject"
        logging.getLogger("markos").warning("%s, so this is about %s.", lack, instead)

    def nearest_first(self, draws: Iterator[Draw], random: Random) -> Iterator[Draw]:
        """All of the draws. Those that have more of the subject, and echo the last few less, come sooner."""
        passed_over: list[Draw] = []
        said: set[str] = set()

        def merit(draw: Draw) -> float:
            words = draw.folded()
            echo = len(said.intersection(words)) / len(words)
            return self.relevance(words) - _FOR_ECHO * echo - _FOR_WORD * len(words) + _NOISE * random.random()

        while batch := list(islice(draws, _BATCH)):
            said.clear()
            for _ in range(min(_TAKEN, len(batch))):
                best = batch.pop(max(range(len(batch)), key=lambda at: merit(batch[at])))
                said.update(best.folded())
                yield best
            passed_over += batch
        yield from passed_over
