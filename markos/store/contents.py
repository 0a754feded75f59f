"""What a model holds. Each part is derived or decoded only when it is first needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markos.corpus.corpus import Corpus
from markos.corpus.frames import Frames, count_frames
from markos.corpus.source import Source
from markos.errors import BadModel
from markos.store.index import decode_index, encode_index, fingerprint, read_index, write_index
from markos.store.safekeeping import match_access
from markos.store.tables import Tables
from markos.syntax.tree import Tree

if TYPE_CHECKING:
    from markos.store.document import EncodedFrames


class Contents:
    _name = "the model"

    def __init__(
        self,
        sources: Sequence[Source],
        earlier: Contents | None = None,
        frames: Frames | None = None,
        jobs: int | None = 1,
    ) -> None:
        """`sources` come after those of `earlier`, whose frames and corpus are not derived again.

        `frames` take the place of those that the sources would give. `jobs` processes may lay the sources out.
        """
        self._added, self._earlier, self._given_frames = list(sources), earlier, frames
        self._jobs = jobs

    @cached_property
    def sources(self) -> list[Source]:
        return [*(self._earlier.sources if self._earlier else ()), *self._added]

    @cached_property
    def frames(self) -> Frames:
        if self._given_frames is not None:
            return self._given_frames
        return count_frames(_trees_of(self._added), self._earlier.frames if self._earlier else None)

    @cached_property
    def _encoded_frames(self) -> EncodedFrames:
        from markos.store.document import encode_frames, with_frames_of

        if not self._earlier:
            return encode_frames(self.frames)
        return with_frames_of(_trees_of(self._added), self._earlier._encoded_frames, self._earlier._name)

    def encoded(self) -> list[bytes | memoryview]:
        """The model's file, in pieces."""
        from markos.store.document import encode

        return list(encode(self.sources, self._encoded_frames))

    @cached_property
    def tables(self) -> Tables:
        from markos.corpus.frame_counts import is_edited

        corpus = _corpus(self._added, self._earlier, self._jobs)
        may_be_edited = self._given_frames is not None or is_edited(corpus)
        return Tables.of(self._with_counts(corpus) if may_be_edited else corpus)

    def corpus_to_copy(self) -> Corpus:
        return self.tables.corpus

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds what the files would, so it needs neither them nor time to derive the tables."""
        content = b"".join(self.encoded())
        return Encoded, (content, self._name, b"".join(encode_index(fingerprint([content]), self.tables)))

    def _with_counts(self, corpus: Corpus) -> Corpus:
        from markos.corpus.frame_counts import with_counts

        return with_counts(corpus, list(_trees_of(self.sources)), self.frames, self._name)


class Encoded(Contents):
    """The bytes of a model's file, and perhaps of its index."""

    def __init__(self, content: bytes, name: str, index: bytes = b"") -> None:
        self._content, self._name, self._index = content, name, index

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
        from markos.store.document import encode_frames, split_frames

        sources = self.sources  # first, since that refuses a file which is no model
        frames = split_frames(self._content, self._name)
        return encode_frames(count_frames(_trees_of(sources))) if frames is None else frames

    @cached_property
    def tables(self) -> Tables:
        return decode_index(self._index, fingerprint([self._content])) or self._derived_tables()

    def _derived_tables(self) -> Tables:
        return Tables.of(self._with_counts(_corpus(self.sources)))


class Saved(Encoded):
    """A model file as it was when it was opened."""

    def __init__(self, path: Path) -> None:
        try:
            super().__init__(path.read_bytes(), str(path))
        except FileNotFoundError:
            raise BadModel(f"There is no model at {path}. Make one with `markos train FILE`, or use --db.") from None
        except OSError as error:
            raise BadModel(f"Can't read the model {path}: {error.strerror}. Check the path given to --db.") from None
        self._path = path

    @cached_property
    def tables(self) -> Tables:
        match_access(self._path)
        digest = fingerprint([self._content])
        tables = read_index(self._path, digest)
        if tables is None:
            tables = self._derived_tables()
            write_index(self._path, digest, tables)
        return tables

    def corpus_to_copy(self) -> Corpus:
        """The index may take hundreds of megabytes, and can be read again, so only the caller keeps it."""
        corpus = self.tables.corpus
        vars(self).pop("tables", None)
        return corpus


def _trees_of(sources: Sequence[Source]) -> Iterator[Tree]:
    return (tree for source in sources for tree in source.trees)


def _corpus(sources: Sequence[Source], earlier: Contents | None = None, jobs: int | None = 1) -> Corpus:
    from markos.corpus.pieces import lay_out_all
    from markos.corpus.splicing import join

    return join([*([earlier.corpus_to_copy()] if earlier else []), *lay_out_all(sources, jobs)])
