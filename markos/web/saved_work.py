"""Favourites and drafts, kept in private files so that they outlast the page, its port and the server."""

import secrets
import shutil
import time
from pathlib import Path
from typing import Annotated

import msgspec

from markos.errors import BadModel
from markos.files import locked, replacing, writing

DRAFT_ID = r"\A[0-9a-f]{1,32}\Z"


class Favourites:
    def __init__(self, path: Path) -> None:
        self._path = path

    def texts(self) -> list[str]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=list[str])
        except FileNotFoundError:
            return []
        except (OSError, msgspec.DecodeError):
            raise BadModel(f"The favourites in {self._path} can't be read. Mend that file, or move it away.") from None

    def change(self, add: list[str], remove: list[str], place: int | None) -> list[str]:
        """Only the change is given, so that two tabs never undo each other's."""
        with locked(self._path):
            texts = [text for text in self.texts() if text not in remove]
            place = len(texts) if place is None else place
            texts[place:place] = [text for text in dict.fromkeys(add) if text not in texts]
            with replacing(self._path) as file:
                file.write(msgspec.json.encode(texts))
        return texts


class DraftSummary(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=DRAFT_ID)]
    text: str
    revision: int = 0  # how often it has been saved
    changed: float = 0


class SavedDraft(DraftSummary):
    work: msgspec.Raw = msgspec.Raw(b"null")  # its versions, pins and locks, which only the page reads


class Drafts:
    """A folder for each model, and a file for each draft."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def summaries(self, model: str) -> list[DraftSummary]:
        """The latest first."""
        drafts = filter(None, map(_read, (self._folder / model).glob("*.json")))
        summaries = (DraftSummary(each.id, each.text, each.revision, each.changed) for each in drafts)
        return sorted(summaries, key=lambda each: -each.changed)

    def get(self, model: str, id: str) -> SavedDraft:
        if draft := _read(self._path(model, id)):
            return draft
        raise BadModel("That draft has been deleted, perhaps in another tab. Choose another.")

    def save(self, model: str, draft: SavedDraft) -> DraftSummary:
        """If another tab has saved the draft since this one opened it, both are kept."""
        with locked(self._folder / model / "drafts"):
            saved = _read(self._path(model, draft.id))
            id = secrets.token_hex(8) if saved and saved.revision != draft.revision else draft.id
            summary = DraftSummary(id, draft.text, draft.revision + 1, time.time())
            with replacing(self._path(model, id)) as file:
                file.write(msgspec.json.encode(SavedDraft(**msgspec.structs.asdict(summary), work=draft.work)))
        return summary

    def delete(self, model: str, id: str) -> None:
        with writing(self._path(model, id)):
            self._path(model, id).unlink(missing_ok=True)

    def delete_all(self, model: str) -> None:
        shutil.rmtree(self._folder / model, ignore_errors=True)

    def _path(self, model: str, id: str) -> Path:
        return self._folder / model / f"{id}.json"


def _read(path: Path) -> SavedDraft | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=SavedDraft)
    except (OSError, msgspec.DecodeError):
        return None
