"""What a model holds. Each part is derived or decoded only when it is first needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from markos.corpus.corpus import Corpus
from markos.corpus.frames import Frames, count_frames
from markos.corpus.source import Source
from markos.errors import BadModel
from markos.store.index import fingerprint, read_index, write_index
from markos.store.safekeeping import match_access
from markos.store.tables import Tables
from markos.syntax.tree import Tree

if TYPE_CHECKING:
    from markos.store.document import EncodedFrames


class Contents:
    _name = "the model"

    def __init__(
        self, sources: Sequence[Source], earlier: Contents | None = None, frames: Frames | None = None
    ) -> None:
        """`sources` come after those of `earlier`, whose frames and corpus are not derived again.

        `frames` take the place of those that the sources would give.
        """
        self._added, self._earlier, self._given_frames = list(sources), earlier, frames

    @cached_property
    def sources(self) -> list[Source]:
        return [*(self._earlier.sources if self._earlier else ()), *self._added]

    @cached_property
    def frames(self) -> Frames:
        if self._given_frames is not None:
            return self._given_frames
        return count_frames(self._added_trees(), self._earlier.frames if self._earlier else None)

    @cached_property
    def _encoded_frames(self) -> EncodedFrames:
        from markos.store.document import encode_frames, with_frames_of

        if not self._earlier:
            return encode_frames(self.frames)
        return with_frames_of(self._added_trees(), self._earlier._encoded_frames, self._earlier._name)

    def _added_trees(self) -> Iterator[Tree]:
        return (tree for source in self._added for tree in source.trees)

    def encoded(self) -> list[bytes | memoryview]:
        """The model's file, in pieces."""
        from markos.store.document import encode

        return list(encode(self.sources, self._encoded_frames))

    @cached_property
    def tables(self) -> Tables:
        from markos.corpus.frame_counts import is_edited

        corpus = _corpus(self._added, self._earlier)
        may_be_edited = self._given_frames is not None or is_edited(corpus)
        return Tables.of(self._with_counts(corpus) if may_be_edited else corpus)

    def _with_counts(self, corpus: Corpus) -> Corpus:
        from markos.corpus.frame_counts import with_counts

        return with_counts(corpus, [tree for source in self.sources for tree in source.trees], self.frames, self._name)


class Saved(Contents):
    """A model file as it was when it was opened."""

    def __init__(self, path: Path) -> None:
        try:
            self._content = path.read_bytes()
        except FileNotFoundError:
            raise BadModel(f"There is no model at {path}. Make one with `markos train FILE`, or use --db.") from None
        except OSError as error:
            raise BadModel(f"Can't read the model {path}: {error.strerror}. Check the path given to --db.") from None
        self._path, self._name = path, str(path)

    @cached_property
    def sources(self) -> list[Source]:
        from markos.store.document import decode_sources

        return decode_sources(self._content, self._name)

    @cached_property
    def frames(self) -> Frames:
        from markos.store.document import decode_frames

        return decode_frames(self._encoded_frames, self._name)

    @cached_property
    def _encoded_frames(self) -> EncodedFrames:
        from markos.store.document import split_frames

        sources = self.sources  # first, since that refuses a file which is no model
        frames = split_frames(self._content, self._name)
        return Contents(sources)._encoded_frames if frames is None else frames

    @cached_property
    def tables(self) -> Tables:
        match_access(self._path)
        digest = fingerprint([self._content])
        tables = read_index(self._path, digest)
        if tables is None:
            tables = Tables.of(self._with_counts(_corpus(self.sources)))
            write_index(self._path, digest, tables)
        return tables


def _corpus(sources: Sequence[Source], earlier: Contents | None = None) -> Corpus:
    from markos.corpus.layout import lay_out
    from markos.corpus.splicing import join

    return join([*([earlier.tables.corpus] if earlier else []), *map(lay_out, sources)])
