"""Saving a tree model, and saying which texts that drops."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from markos.corpus.source import Source
from markos.errors import BadModel
from markos.files import beside
from markos.store import safekeeping
from markos.store.contents import Contents, Saved
from markos.store.document import Damaged, check_header
from markos.store.index import fingerprint, write_index

_LOG = logging.getLogger("markos")
_MOST_NAMES = 10


def changing(path: Path) -> AbstractContextManager[None]:
    return safekeeping.changing(path, _is_sound)


def _is_sound(path: Path) -> bool:
    if not path.is_file():
        raise BadModel(f"{path} is not a file. Give --db a file's name, such as {path / 'db.json'}.")
    try:
        check_header(path.read_bytes(), str(path))
    except Damaged:
        return False
    return True


def save(path: Path, contents: Contents) -> None:
    """Call this while `changing` the path."""
    previous = beside(path, "previous")
    dropped = _lacking(_sources_at(path), contents.sources)
    only_in_previous = _lacking(_sources_at(previous), [*contents.sources, *dropped])
    # A model that loses nothing needs no copy, if that would push out the only one of some text.
    if not write(path, contents, keep=bool(dropped) or not only_in_previous):
        return
    if not dropped:
        _LOG.warning("Kept the previous model as %s.", previous)
        return
    _LOG.warning(
        "Replaced the model of %s, and kept it as %s. To add to a model instead, use `markos train --add`.",
        _names(dropped),
        previous,
    )
    if only_in_previous:
        _LOG.warning("The model before that, of %s, is gone.", _names(only_in_previous))


def write(path: Path, contents: Contents, *, keep: bool, indexed: bool = True) -> Path | None:
    """Returns where the model that was there is kept, if it is."""
    tables = contents.tables if indexed else None
    pieces = contents.encoded()
    previous = safekeeping.replace(path, pieces, _is_sound, keep=keep)
    if tables:
        write_index(path, fingerprint(pieces), tables)
    return previous


def _sources_at(path: Path) -> list[Source]:
    try:
        return Saved(path).sources if path.exists() else []
    except Damaged:
        return []


def _lacking(sources: Sequence[Source], others: Sequence[Source]) -> list[Source]:
    digests = {source.digest for source in others}
    return [source for source in sources if source.digest not in digests]


def _names(sources: Sequence[Source]) -> str:
    names = list(dict.fromkeys(source.name for source in sources))
    return ", ".join(names[:_MOST_NAMES]) + f" and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)
