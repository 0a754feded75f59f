"""Saving a tree model, and saying which texts that drops."""

import logging
from collections.abc import Container
from contextlib import AbstractContextManager
from pathlib import Path

from markos.errors import BadModel
from markos.files import beside, writing
from markos.store import safekeeping
from markos.store.contents import Contents
from markos.store.document import Damaged, check_header, source_names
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
    kept = {source.digest for source in contents.sources}
    dropped = _texts_at(path, but=kept)
    only_in_previous = _texts_at(previous, but=kept | dropped.keys())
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


def _texts_at(path: Path, but: Container[str]) -> dict[str, str]:
    """The names of a saved model's sources, by their digests."""
    with writing(path):
        names = source_names(path.read_bytes()) if path.is_file() else {}
    return {digest: name for digest, name in names.items() if digest not in but}


def _names(texts: dict[str, str]) -> str:
    names = list(dict.fromkeys(texts.values()))
    return ", ".join(names[:_MOST_NAMES]) + f" and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)
