"""A corpus's sentences, read back as trees."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from markos.corpus.columns import Token, view
from markos.corpus.corpus import Corpus
from markos.grammar.derivation import SourceSentence
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.withheld.guard import Guard, kinds_in, label

_REMEMBERED = 10_000  # sentences
_HEAD = Word._fields.index("head")


class Treebank:
    def __init__(
        self,
        corpus: Corpus,
        guard: Guard | None = None,
        models: Sequence[int] = (),
        known: Mapping[int, SourceSentence] | None = None,
    ) -> None:
        """`models` says which of the mixed models each source is from. `known` sentences needn't be read.

        What `guard` withholds is read back as a label, so nothing that quotes a sentence can let it out.
        """
        self._guard = guard or Guard()
        self.corpus, self._models, self._known = corpus, models, known or {}
        self._word = cache(corpus.word)
        self._read = lru_cache(_REMEMBERED)(self._read_sentence)

    def sentence(self, row: int) -> SourceSentence:
        return self._known.get(row) or self._read(row)

    def _read_sentence(self, row: int) -> SourceSentence:
        corpus = self.corpus
        entry, head = view(corpus.entry), view(corpus.head)
        words = []
        for node, token in enumerate(map(Token, range(corpus.first[row] + 1, corpus.first[row + 1]))):
            word = self._word(entry[token])
            words.append(
                Word._make((*word[:_HEAD], node + head[token] if head[token] else NO_HEAD, *word[_HEAD + 1 :]))
            )
        first_word = corpus.first[row] + 1
        for each in corpus.withheld.barred_by(self._guard, first_word, corpus.first[row + 1]):
            nodes = slice(corpus.withheld.start[each] - first_word, corpus.withheld.stop[each] - first_word)
            words[nodes] = _masked(words[nodes], label(kinds_in(corpus.withheld.kind[each])[0]))
        own = range(corpus.quotes_before[row], len(words) - corpus.quotes_after[row])
        source = corpus.source[row]
        model = self._models[source] if self._models else 0
        return SourceSentence(Tree(words), own, corpus.names[source], int(corpus.number[row]), model)


def _masked(words: list[Word], shown: str) -> list[Word]:
    """Each is called by the label, which is spelled only once."""
    *others, last = words
    silent = [word._replace(form=shown, written="", space_after=False) for word in others]
    return [*silent, last._replace(form=shown, written=None)]
