"""The public object: an n-gram model that generates, predicts and scores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from markos.caching import latest
from markos.chain.arrays import Flags
from markos.chain.counting import mixing
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import Counts
from markos.chain.counting.estimate import Estimate
from markos.chain.counting.smoothing import K, Smoothing
from markos.chain.formats import spreadsheet, storage
from markos.chain.formats.arpa import arpa
from markos.chain.reading import corpus
from markos.chain.reading.settings import Level, Query, Settings
from markos.chain.reading.vocabulary import END, START, Item
from markos.chain.reports import ranking
from markos.chain.reports.ranking import Comparison, Gram, Selection
from markos.chain.reports.scoring import Score, score_all
from markos.chain.writing.request import ChainOptions, ChainRequest
from markos.chain.writing.tables import ChainTables
from markos.chain.writing.withholding import Withholding
from markos.chain.writing.writer import Writer
from markos.errors import BadInput, BadRequest, Impossible
from markos.files import StrPath
from markos.generate.asking import check_whole, collected
from markos.generate.wishes import Allow, guard_of
from markos.memory import methods_report_memory
from markos.text.text import Text
from markos.text.withheld.guard import Guard

if TYPE_CHECKING:
    from markos.generate.request import Request

Source = str | Text | Iterable[str | Text] | Iterable[Iterable[Item]] | Iterable[float]
Sentence = Any  # a string; or a list, from a chain that was trained on sequences


@methods_report_memory
class Chain:
    """A Markov chain over words, characters or any items. Make one with `train`, `load` or `mix`.

    >>> Chain.train("condescendences", order=2, level="char", smoothing="none").next("de")
    {'n': 0.5, 's': 0.5}
    """

    def __init__(self, contents: ChainContents) -> None:
        self._contents = contents
        self._estimates: dict[Smoothing, Estimate] = {}

    @classmethod
    def train(
        cls,
        source: Source,
        order: int = 2,
        *,
        level: Level | None = None,
        lines: bool = False,
        vocab: int | None = None,
        fold_case: bool = False,
        smoothing: str | None = None,
        k: K | None = None,
        multiplier: float | None = None,
    ) -> Chain:
        """Count the n-grams of strings, of what `markos.read` gives, or of sequences of strings and numbers.

        `order` is the number of items of context. Text is read by "word" unless `level` is "char".
        """
        check_whole("--order", order, 0)
        if vocab is not None:
            check_whole("--vocab", vocab, 1)
        chosen = Smoothing().but(smoothing, k, multiplier)
        settings, (vocabulary, ids) = _read(source, level, lines, vocab, fold_case)
        if order > (longest := corpus.longest_sentence(ids)):
            raise BadInput(
                f"--order {order} is longer than every sentence: the longest has {longest} items. "
                f"Use --order {longest} or less{', or --level char' * (settings.level == 'word')}."
            )
        counts = Counts.of_sentences(vocabulary.cut(ids), vocabulary.size, order)
        return cls(ChainContents(settings, chosen, vocabulary, counts, ids))

    @classmethod
    def load(cls, path: StrPath = storage.DEFAULT_PATH) -> Chain:
        """Open a file from `save`, or a folder from `export_csv`."""
        path = Path(path)
        return cls(spreadsheet.load(path) if path.is_dir() else storage.load(path))

    @classmethod
    def mix(cls, chains: Iterable[Chain], weights: Sequence[float] | None = None) -> Chain:
        """One chain, at the lowest of their orders, in which each has its weight's share of the sentences."""
        return cls(mixing.mix([each._contents for each in chains], weights))

    def save(self, path: StrPath = storage.DEFAULT_PATH) -> Path | None:
        """Write the chain. If another was there already, it is kept beside, and its new path is returned."""
        return storage.save(self._contents, Path(path))

    @property
    def order(self) -> int:
        return self._contents.counts.order

    @property
    def level(self) -> Level:
        return self._contents.settings.level

    @property
    def smoothing(self) -> str:
        return self._contents.smoothing.name

    @property
    def vocabulary(self) -> list[Item]:
        """The items that can be generated, from the commonest down."""
        return list(self._contents.vocabulary.ids)

    def __str__(self) -> str:
        sentences = round(self._contents.counts.counts[1 + END])
        return (
            f"order {self.order} by {self.level}, {sentences:,} sentence{'s' * (sentences != 1)}, "
            f"a vocabulary of {len(self.vocabulary):,}, smoothing {self.smoothing}"
        )

    def __repr__(self) -> str:
        return f"<Chain: {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._contents,)  # without what it has worked out from them

    def smoothed(self, name: str | None = None, *, k: K | None = None, multiplier: float | None = None) -> Chain:
        """The same counts under another smoothing."""
        other = Chain(self._contents._replace(smoothing=self._contents.smoothing.but(name, k, multiplier)))
        other._estimates = self._estimates
        return other

    def generate(self, **options: Unpack[ChainOptions]) -> Sentence:
        """One sentence. See `stream` for the options."""
        return next(self.stream(1, **options))

    def sentences(self, n: int, **options: Unpack[ChainOptions]) -> list[Sentence]:
        """`n` different sentences. See `stream` for the options. If there are fewer, the error has them as `found`."""
        return collected(self.stream(n, **options))

    def stream(self, n: int, **options: Unpack[ChainOptions]) -> Iterator[Sentence]:
        """`n` different sentences, as they are drawn. If there are fewer, those come first, and then `Impossible`.

        seed        repeats a run exactly
        start       what each sentence begins with
        words       its length in words: 12, or (8, 12); `items` is the same in items of any kind
        max_chars   its greatest length in characters
        max_copy    the most words in a row to share with the source, or "off"
        smoothing   follow this smoothing, and not only the seen n-grams
        allow       kinds that are otherwise withheld, as in "links,mentions"
        avoid       words that must not appear; `avoid_file` lists more, and `avoid_letters` is for letters
        """
        check_whole("-n", n, 1)
        request = ChainRequest.of(options)
        estimate = None if request.smoothing in (None, "none") else self._estimate(request.smoothing)
        written = Writer(self._tables(guard_of(request.allow), request.avoiding), request, estimate).write(n)
        return map(list, written) if self.level == "item" else written

    def next(
        self, context: Query = (), *, at_start: bool = False, smoothing: str | None = None, allow: Allow = None
    ) -> dict[Item, float]:
        """What may follow `context`, from the likeliest down. "</s>" is the end, and "<unk>" any unknown item.

        The context may lie anywhere in a sentence, unless it is empty or `at_start` is set. Withheld items are
        summed under a label such as "[link]".
        """
        settings, _, vocabulary, counts, _ = self._contents
        items = self._contents.items(context)
        history = [START] * (at_start or not items) + vocabulary.encode(items)
        probabilities, nodes = self._estimate(smoothing).distribution(history)
        if not probabilities.any():
            where = " at the start of a sentence" * (at_start and len(items) < counts.order)
            raise Impossible(
                f"The source never has “{settings.show(items[-counts.order :])}”{where}, so without smoothing "
                "nothing follows it. Try a shorter context (case counts), or --smoothing kneser-ney."
            )
        withholding = self._tables(guard_of(allow), None).withholding
        possible = np.flatnonzero(probabilities)
        is_withheld = withholding.kinds[nodes[possible]] > 0
        shown = possible[~is_withheld].tolist()
        following = dict(zip(map(vocabulary.items.__getitem__, shown), probabilities[shown].tolist(), strict=True))
        for item in possible[is_withheld]:
            name = str(withholding.label(nodes[item]))
            following[name] = following.get(name, 0) + float(probabilities[item])
        return dict(sorted(following.items(), key=lambda pair: -pair[1]))

    def score(self, sentence: Query, *, smoothing: str | None = None) -> Score:
        """How likely one sentence is, its end included: see `.log10` and `.perplexity`."""
        return self.scores([sentence], smoothing=smoothing)[0]

    def scores(self, sentences: Iterable[Query], *, smoothing: str | None = None) -> list[Score]:
        """The score of each sentence, faster than one at a time."""
        queries = [sentences] if isinstance(sentences, str) else list(sentences)
        return score_all(self._contents, self._estimate(smoothing), queries)

    def top(
        self,
        n: int = 10,
        *,
        length: int = 1,
        words: Iterable[Item] | None = None,
        punctuation: bool = False,
        allow: Allow = None,
    ) -> list[tuple[Gram, float]]:
        """The `n` commonest n-grams of a length, with their counts. With `words`, only those that hold one."""
        return ranking.top(self._contents, n, length, self._selected(_selection(words, punctuation), allow))

    def compare(
        self,
        other: Chain,
        n: int = 10,
        *,
        length: int | None = None,
        words: Iterable[Item] | None = None,
        punctuation: bool = False,
        allow: Allow = None,
    ) -> Comparison:
        """How alike two texts are, and the `n` n-grams that most mark each. By default every length counts."""
        selection = _selection(words, punctuation)
        selected = self._selected(selection, allow), other._selected(selection, allow)
        return ranking.compare(self._contents, other._contents, n, length, selected)

    def show(self, items: Iterable[Item]) -> str:
        """An n-gram as one string."""
        return self._contents.settings.show(items)

    def arpa(self, *, allow: Allow = None) -> Iterator[str]:
        """The chain as an ARPA file, in pieces: `file.writelines(chain.arpa())`."""
        withholding = self._withholding(allow)
        alone = withholding.kinds[self._contents.counts.levels[1]]
        labels = {item: str(withholding.label(1 + item)) for item in np.flatnonzero(alone).tolist()}
        return arpa(self._contents, self._estimate(None), labels)

    def export_csv(self, folder: StrPath) -> None:
        """Write a word-to-id table and sparse counts, which `load` reads back."""
        spreadsheet.export(self._contents, Path(folder))

    @cached_property
    def _tables(self) -> Callable[[Guard, Request | None], ChainTables]:
        return latest(2, partial(ChainTables, self._contents))

    def _withholding(self, allow: Allow, words: Iterable[Item] | None = None) -> Withholding:
        """Naming `words` lets them in."""
        return Withholding.of(self._contents, guard_of(allow).naming(map(str, words or ())))

    def _selected(self, selection: Selection, allow: Allow) -> Flags:
        return selection.of(self._contents) & ~self._withholding(allow, selection.words).holding(self._contents)

    def _estimate(self, name: str | None) -> Estimate:
        smoothing = self._contents.smoothing if name is None else self._contents.smoothing.but(name)
        if smoothing not in self._estimates:
            self._estimates[smoothing] = smoothing.estimate(self._contents.counts)
        return self._estimates[smoothing]


def _selection(words: Iterable[Item] | None, punctuation: bool) -> Selection:
    return Selection(None if words is None else [words] if isinstance(words, str) else list(words), punctuation)


def _read(
    source: Source, level: Level | None, lines: bool, vocab: int | None, fold_case: bool
) -> tuple[Settings, corpus.NumberedSentences]:
    from markos.text.reading import as_texts  # slow to import, and only training needs it

    if level not in (None, "word", "char", "item"):
        raise BadRequest(f"--level is 'word' or 'char', or 'item' for sequences; not {level!r}.")
    parts: list[Any] = [source]
    if isinstance(source, Iterable) and not isinstance(source, str | Text | bytes):
        parts = list(source)
    if level != "item" and all(isinstance(part, str | Text | Path) for part in parts):
        texts = as_texts(parts, lines=lines)
        if lines:
            texts = [text._replace(lines=True) for text in texts]
        settings = Settings(level or "word", any(text.lines for text in texts), bool(fold_case))
        return settings, corpus.from_texts(texts, settings, vocab)
    if level in ("word", "char") or fold_case or any(isinstance(part, Path | bytes) for part in parts):
        raise BadRequest("Give strings, or markos.read(path) for a file. Sequences take no level or fold_case.")
    sequences = [parts] if all(isinstance(part, Real) for part in parts) else parts
    return Settings("item", True, False), corpus.from_sequences(sequences, vocab)
