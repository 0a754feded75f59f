"""The public object, and the functions that make one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from markos.corpus.frames import Frames
from markos.errors import BadRequest, Impossible, Shortfall
from markos.files import StrPath
from markos.generate.asking import check_whole, collected
from markos.generate.drawing import seeded
from markos.generate.echoes import Echoes
from markos.generate.grammars import Grammars
from markos.generate.line import Line
from markos.generate.mixture import Mixture
from markos.generate.picking import picked
from markos.generate.request import Request, phrases
from markos.generate.search import Search
from markos.generate.shares import checked_weights
from markos.generate.wishes import Allow, Wishes, guard_of, one_or_many
from markos.memory import methods_report_memory, reports_memory
from markos.store.contents import Contents, Saved
from markos.syntax.tree import Tree
from markos.text.text import Text

if TYPE_CHECKING:
    from markos.prose.book import Book
    from markos.prose.cast import CastList
    from markos.verse.form import Form
    from markos.verse.poem import Poem

DEFAULT_PATH = "db/db.json"
MOST_SENTENCES, MOST_TOTAL_WORDS = 10_000_000, 10_000_000
BOOK_WORDS = 50_000
_TRACERY_PATTERNS = 1500
_HISTORY_ECHOED = 5000  # the latest sentences, whose phrases are avoided too
_Written = TypeVar("_Written", bound=str)


@methods_report_memory
class Model:
    """Sentences in the voice of some texts. Make one with `train`, `load` or `mix`."""

    def __init__(self, parts: Sequence[Contents], shares: Sequence[float] = (1,)) -> None:
        self._parts, self._shares = parts, shares

    @cached_property
    def _grammars(self) -> Grammars:
        if len(self._parts) == 1:
            return Grammars(*self._parts[0].tables)
        from markos.corpus.splicing import join
        from markos.store.tables import copy_index

        corpora = [part.corpus_to_copy() for part in self._parts]
        models = [at for at, each in enumerate(corpora) for _ in each.names]
        corpus = join(corpora)
        del corpora  # before the copy index needs the memory
        return Grammars(corpus, copy_index(corpus), mixture=Mixture(models, self._shares))

    @cached_property
    def _contents(self) -> Contents:
        first, *others = self._parts
        return Contents([source for part in others for source in part.sources], first) if others else first

    def __repr__(self) -> str:
        corpus = self._grammars.corpus
        return f"<markos.Model of {len(corpus.spelling):,} words from {', '.join(corpus.names)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._parts, self._shares)  # without the grammars that it has built from them

    def sentence(self, *, seed: int | None = None, history: StrPath | None = None, **wishes: Unpack[Wishes]) -> Line:
        """One new sentence. The keywords match the flags of `markos gen`."""
        return self.sentences(1, seed=seed, history=history, **wishes)[0]

    def sentences(
        self, n: int, *, seed: int | None = None, history: StrPath | None = None, **wishes: Unpack[Wishes]
    ) -> list[Line]:
        """`n` different sentences. If there are too few, the error's `found` has those that there are."""
        return collected(self.stream(n, seed=seed, history=history, **wishes))

    def stream(
        self, n: int, *, seed: int | None = None, history: StrPath | None = None, **wishes: Unpack[Wishes]
    ) -> Iterator[Line]:
        """The same as `sentences`, one at a time."""
        check_whole("-n", n, 1, MOST_SENTENCES)
        search, echoes = Search(self._grammars, Request.of(wishes), seeded(seed)), Echoes()
        record = _recorder(search, history, echoes)
        draws = picked(search, n, echoes, has_history=history is not None)
        yield from _first(n, filter(record, map(search.line, draws)))

    def paragraphs(
        self, total_words: int, *, seed: int | None = None, history: StrPath | None = None, **wishes: Unpack[Wishes]
    ) -> Iterator[list[Line]]:
        """A long text, in scenes of narration and speech."""
        from markos.prose.writer import SceneWriter

        check_whole("--total-words", total_words, 1, MOST_TOTAL_WORDS)
        search = Search(self._grammars, Request.of(wishes), seeded(seed))
        for scene in SceneWriter(search, total_words, _recorder(search, history)).scenes():
            yield from scene

    def text(
        self, total_words: int, *, seed: int | None = None, history: StrPath | None = None, **wishes: Unpack[Wishes]
    ) -> str:
        """The same as `paragraphs`, with a blank line between them."""
        return "\n\n".join(map(" ".join, self.paragraphs(total_words, seed=seed, history=history, **wishes)))

    def book(
        self,
        total_words: int = BOOK_WORDS,
        *,
        chapters: int | None = None,
        cast: CastList | None = None,
        seed: int | None = None,
        history: StrPath | None = None,
        progress: Callable[[int, int], None] | None = None,
        **wishes: Unpack[Wishes],
    ) -> Book:
        """Markdown, with `total_words` besides its titles. `progress` is told the words done and in all."""
        from markos.prose.book import chapter_count, write_book
        from markos.prose.writer import SceneWriter

        count = chapter_count(total_words, chapters)
        search = Search(self._grammars, Request.of(wishes), seeded(seed))
        return write_book(SceneWriter(search, total_words, _recorder(search, history), cast), count, progress)

    def poem(self, form: str | Path | Form, *, seed: int | None = None, **wishes: Unpack[Wishes]) -> Poem:
        """A poem in one of `Form.names()`, or in a `Form` of your own."""
        return self.poems(form, 1, seed=seed, **wishes)[0]

    def poems(
        self, form: str | Path | Form, n: int, *, seed: int | None = None, **wishes: Unpack[Wishes]
    ) -> list[Poem]:
        from markos.verse.form import Form
        from markos.verse.poem import poems

        request = Request.of(wishes, "poem")
        return collected(_first(n, poems(self._grammars, Form.of(form), request, n, seeded(seed))))

    def vary(
        self,
        sentence: str | Tree,
        n: int = 1,
        *,
        keep: str | Iterable[str] = (),
        seed: int | None = None,
        parser: str | None = None,
        **wishes: Unpack[Wishes],
    ) -> list[Line]:
        """Sentences shaped like the given one, with the words to `keep` in place and the rest regrown."""
        from markos.generate.varying import tree_of, vary

        request = Request.of(wishes, "vary")
        keep = one_or_many(keep)
        kept = phrases(keep, "--keep")
        request = request._replace(style=request.style.naming(keep))
        tree = tree_of(sentence, self._grammars.corpus.langs[0], parser)
        return collected(_first(n, vary(self._grammars, tree, kept, request, seeded(seed))))

    def save(self, path: StrPath = DEFAULT_PATH) -> None:
        """Write the model, keeping any that was there as PATH.previous. The file holds the whole text."""
        from markos.store import saving

        if len(self._parts) > 1:
            raise BadRequest("A mix can't be saved with its weights. Save each model, and mix them after loading.")
        with saving.changing(Path(path)):
            saving.save(Path(path), self._contents)

    @property
    def trees(self) -> list[Tree]:
        """The parsed sentences that the model learned from."""
        return [tree for source in self._contents.sources for tree in source.trees]

    def frames(self, word: str, *, allow: Allow = None) -> Frames:
        """How often each of a word's frames occurs, under each of its placeholders."""
        from markos.generate.refusals import check_known
        from markos.show.masking import masked_frames
        from markos.show.summary import frames_of
        from markos.text.words import fold

        if not (frames := frames_of(word, self._contents.frames)):
            check_known(self._grammars, fold(word))
            raise Impossible(
                f"The parser splits {word!r} in two or more, and each part has its frames. Ask for a part."
            )
        return masked_frames(frames, self._grammars.corpus, guard_of(allow).naming([word]))

    def info(self) -> dict[str, Any]:
        """What the model holds, and what it left out and why."""
        from markos.show.summary import summary

        return summary(self._grammars.corpus, self._grammars.default_rules(), self._contents.frames)

    def tracery(self, **wishes: Unpack[Wishes]) -> dict[str, list[str]]:
        """A Tracery grammar that starts at `origin`. It takes `allow` and the keywords that avoid things."""
        from markos.show.tracery import tracery_grammar

        search = Search(self._grammars, Request.of(wishes, "export"), seeded(0))
        try:
            return tracery_grammar(collected(_first(_TRACERY_PATTERNS, search)))
        except Shortfall as error:
            if not error.found:
                raise
            return tracery_grammar(error.found)


@reports_memory
def train(
    source: StrPath | Text | Iterable[StrPath | Text],
    *,
    lang: str = "en",
    parser: str | None = None,
    lines: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Model:
    """Learn from strings, `Path`s, or what `markos.read` gives. `progress` is told the words done and in all."""
    from markos.store.learning import learn
    from markos.text.reading import as_texts

    texts = as_texts(source, lines=lines)
    sources = learn(texts, lang, parser=parser, jobs=jobs, scheduler=scheduler, progress=progress)
    return Model([Contents(sources, jobs=jobs)])


@reports_memory
def load(path: StrPath = DEFAULT_PATH) -> Model:
    saved = Saved(Path(path))
    _ = saved.tables  # a bad file is refused now, not at the first sentence
    return Model([saved])


def mix(models: Sequence[Model], weights: Sequence[float] | None = None) -> Model:
    """A model that grafts across texts. Each gives its weight's share of the words."""
    models = list(models) if isinstance(models, Iterable) else []
    if not models or not all(isinstance(model, Model) for model in models):
        raise BadRequest("Give mix a list of models, from markos.train or markos.load.")
    weights = checked_weights(weights, len(models), "models")
    shared = [
        (part, share * weight / sum(weights))
        for model, weight in zip(models, weights, strict=True)
        for part, share in zip(model._parts, model._shares, strict=True)
        if weight
    ]
    return Model([part for part, _ in shared], [share for _, share in shared])


def _first(n: int, endless: Iterable[_Written]) -> Iterator[_Written]:
    check_whole("-n", n, 1, MOST_SENTENCES)
    return (each for _, each in zip(range(n), endless, strict=False))


def _recorder(search: Search, path: StrPath | None, echoes: Echoes | None = None) -> Callable[[str], bool]:
    """Keep a search from repeating a history file. Returns `History.add`, which says whether a line is still new."""
    if path is None:
        return lambda line: True
    from markos.generate.history import History

    history = History(path)
    search.drawer.is_wanted = lambda draw: history.lacks(draw.text)
    if echoes:
        echoes.add_texts(history.sentences[-_HISTORY_ECHOED:], search.grammars.vocabulary)
    return history.add
