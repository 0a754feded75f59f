"""What a model holds. Each part is derived or decoded only when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from markos.corpus.corpus import Corpus
from markos.corpus.frames import Frames, count_frames
from markos.corpus.source import Source
from markos.errors import BadModel
from markos.store.index import read_index, write_index
from markos.store.tables import Tables


class Contents:
    def __init__(self, sources: Sequence[Source], earlier: Contents | None = None) -> None:
        """`sources` come after those of `earlier`, whose frames and corpus are not derived again."""
        self._added, self._earlier = list(sources), earlier

    @cached_property
    def sources(self) -> list[Source]:
        return [*(self._earlier.sources if self._earlier else ()), *self._added]

    @cached_property
    def frames(self) -> Frames:
        trees = (tree for source in self._added for tree in source.trees)
        return count_frames(trees, self._earlier.frames if self._earlier else None)

    @cached_property
    def tables(self) -> Tables:
        return Tables.of(_corpus(self._added, self._earlier))


class Saved(Contents):
    """A model file as it was when it was opened."""

    def __init__(self, path: Path) -> None:
        try:
            self._content = path.read_bytes()
        except FileNotFoundError:
            raise BadModel(f"There is no model at {path}. Make one with `markos train FILE`, or use --db.") from None
        except OSError as error:
            raise BadModel(f"Can't read the model {path}: {error.strerror}. Check the path given to --db.") from None
        self._path = path

    @cached_property
    def sources(self) -> list[Source]:
        from markos.store.document import decode_sources

        return decode_sources(self._content, str(self._path))

    @cached_property
    def frames(self) -> Frames:
        from markos.store.document import decode_frames

        return decode_frames(self._content) or Contents(self.sources).frames

    @cached_property
    def tables(self) -> Tables:
        digest = sha256(self._content).hexdigest()
        tables = read_index(self._path, digest)
        if tables is None:
            tables = Tables.of(_corpus(self.sources))
            write_index(self._path, digest, tables)
        return tables


def _corpus(sources: Sequence[Source], earlier: Contents | None = None) -> Corpus:
    from markos.corpus.layout import lay_out
    from markos.corpus.splicing import join

    return join([*([earlier.tables.corpus] if earlier else []), *map(lay_out, sources)])
