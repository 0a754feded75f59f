"""What a drawn sentence is worth to a poem, before the critic reads it and before it is broken into lines."""

from bisect import bisect
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from markos.corpus.arrays import ranges
from markos.corpus.columns import Column, Token, view
from markos.corpus.corpus import Corpus
from markos.generate.drawing import Draw
from markos.generate.focus import sentence_stretches
from markos.generate.grammars import Grammars
from markos.grammar.builder import owners
from markos.grammar.grammar import Grammar
from markos.text.copy_limit import ID_BYTES, MaxCopy
from markos.text.words import word_spans
from markos.verse.candidate import Candidate, Part
from markos.verse.diction import LEANING
from markos.verse.setting import Setter
from markos.verse.theme import MOST_CHARM, Theme

_LEANING_TAGS = ("DET", "ADP", "CCONJ", "SCONJ", "PRP$", "TO", "MD", "AUX", "WP", "WRB")
_SHORT_LINE = 3  # words: so few may well stand together in prose without being a line of it
# Merits: see `judging`.
_FOR_SENTENCE = 2.0  # since a poem flows better in fewer
_FOR_MISSING_WORD, _FULL_LENGTH = 0.6, 7  # short sentences flatter the critic
_FOR_UNLIKELY = 0.55  # for each nat by which a graft was not the likeliest
_FOR_COPYING, _USUAL_COPYING = 5.0, 0.6  # the share of the words that come from one source sentence
_FOR_SOURCE, _FOR_REPEAT = 0.4, 2.0  # for each source sentence after two, and each word that comes twice


class Marker:
    """For draws from a corpus. In regrowing, the given sentence's words come after the corpus's, and cost nothing."""

    def __init__(self, grammars: Grammars, corpus: Corpus, theme: Theme) -> None:
        glossary = grammars.glossary.of_part(corpus)
        self._grammars, self._setter = grammars, Setter(grammars)
        self._content = frozenset(np.array(glossary.words, object)[glossary.is_content])
        self._charm = dict(zip(glossary.words, theme.charm.tolist(), strict=True))
        self._surprisal = lru_cache(2)(_surprisal)
        self._running = bytes(grammars.copies(None).running)
        own, whole = sentence_stretches(corpus), sentence_stretches(grammars.corpus)
        self._sentence_starts = own.first.tolist()
        # By word of the running text:
        self.costs = theme.costs(glossary)
        in_phrase = glossary.places("NOUN", "PROPN", "ADJ", "NUM")
        self._leans = (glossary.places(*_LEANING_TAGS) | in_phrase & np.roll(in_phrase, -1)).tolist()
        rows = np.searchsorted(np.asarray(grammars.corpus.number), np.asarray(corpus.number))
        self._in_whole, self._costs = ranges(whole.first[rows], whole.end[rows])[1].data, self.costs.data

    def candidate(self, draw: Draw) -> Candidate | None:
        """None, if it can't be set as verse."""
        text, words, grammar = self._setter.text(draw.text), draw.folded(), draw.grammar
        spans = list(word_spans(text))
        if len(spans) != len(words):
            return None
        places, count = grammar.word_places(draw.rules), len(self._leans)
        known, content = [at for at in places if at < count], [word for word in words if word in self._content]
        merit = min(sum(self._charm[word] for word in dict.fromkeys(content)), MOST_CHARM)
        merit -= sum(self._costs[at] for at in known) + _FOR_REPEAT * (len(content) - len(set(content)))
        merit -= _FOR_SENTENCE + _FOR_MISSING_WORD * max(_FULL_LENGTH - len(words), 0)
        opening = Token(grammar.rules.start[draw.rules[0]] // 2)
        return Candidate(
            derive=partial(Setter.derivation, draw, text),
            packed=draw.packed,
            text=text,
            words=words,
            spans=spans,
            leans=[word in LEANING or (at < count and self._leans[at]) for word, at in zip(words, places, strict=True)],
            content=frozenset(content),
            places=frozenset(self._in_whole[at] for at in known),
            pattern=int(grammar.corpus.number[grammar.corpus.sentence_of(opening)]),
            merit=merit - self._for_grafts(draw),
            sources=[self._source_of(at) for at in places] if self._setter.is_verse else [],
        )

    def _source_of(self, place: int) -> int:
        """Words that stay in regrowing were new together already, so each counts as a source of its own."""
        return bisect(self._sentence_starts, place) if place < len(self._leans) else -place

    def _for_grafts(self, draw: Draw) -> float:
        counts = draw.grammar.words_by_sentence(draw.rules).values()
        copying = max(max(counts) / sum(counts) - _USUAL_COPYING, 0)
        surprisal = sum(map(self._surprisal(draw.grammar).__getitem__, draw.rules[1:]))
        return _FOR_COPYING * copying + _FOR_SOURCE * max(len(counts) - 2, 0) + _FOR_UNLIKELY * surprisal

    def copies_a_line(self, part: Part, max_copy: MaxCopy) -> bool:
        """Whether one of its lines may be a line of the source, which keeps no record of where those broke.

        From verse, each line also keeps the copy limit by itself.
        """
        if max_copy == "off":
            return False
        packed, is_verse = part.candidate.packed, self._setter.is_verse
        lines = [packed[start * ID_BYTES : stop * ID_BYTES] for start, stop in pairwise((0, *part.ends))]
        if is_verse and not all(self._grammars.copies(max_copy).allows(line, max_copy) for line in lines):
            return True
        return any(len(line) > (1 if is_verse else _SHORT_LINE) * ID_BYTES and line in self._running for line in lines)


def _surprisal(grammar: Grammar) -> Column[int, float]:
    """By rule, beside the likeliest of its symbol."""
    probability, owner = np.asarray(grammar.rules.probability).clip(1e-30), owners(grammar.rules)
    best = np.zeros(len(grammar.rules.first), probability.dtype)
    np.maximum.at(best, owner, probability)
    return view(np.log(best[owner] / probability))
