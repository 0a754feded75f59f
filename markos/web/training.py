"""Training in the background, one text at a time."""

import gzip
import threading
from pathlib import Path
from typing import NamedTuple

from markos.errors import BadInput, MarkosError, Shortfall
from markos.model import Model, train
from markos.syntax.codes import language_code
from markos.text.reading import read_bytes
from markos.text.text import Text
from markos.web.models import Models, model_id

# sample.txt, already parsed: markos parse sample.txt | gzip -n > markos/web/sample.conllu.gz
_SAMPLE = Path(__file__).with_name("sample.conllu.gz")


class Busy(MarkosError):
    """Another text is being learned."""


class _Cancelled(Exception):
    pass


class Progress(NamedTuple):
    state: str = "idle"  # or running, done, failed, cancelled
    model: str | None = None  # the id that the text's model gets
    done: int = 0  # in words
    total: int = 0
    error: str | None = None


def sample_text() -> Text:
    return read_bytes(gzip.decompress(_SAMPLE.read_bytes()), "sample.conllu")._replace(name="sample.txt")


class Trainer:
    def __init__(self, models: Models) -> None:
        self.progress = Progress()
        self._models = models
        self._starting = threading.Lock()
        self._cancelled = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, text: Text, lang: str = "en") -> None:
        """A text that has been learned already is not learned again."""
        lang = language_code(lang)
        id = model_id(text.paragraphs, text.lines, text.conllu, lang)
        with self._starting:
            if self.progress.state == "running":
                raise Busy("Another text is being learned. Wait for it, or cancel it.")
            if any(each.id == id for each in self._models.summaries()):
                self.progress = Progress("done", id)
                return
            self._cancelled.clear()
            self.progress = Progress("running", id)
            self._thread = threading.Thread(target=self._run, args=[text, lang, id], daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        """Stop once the parser finishes its current batch."""
        self._cancelled.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self, text: Text, lang: str, id: str) -> None:
        outcome = Progress("failed", id, error="Training failed. The terminal that runs markos has the details.")
        try:
            model = train(text, lang=lang, progress=self._report)
            _check_it_writes(model, text)
            self._report(self.progress.total, self.progress.total)
            self._models.add(id, text.name, model)
            outcome = self.progress._replace(state="done")
        except _Cancelled:
            outcome = Progress("cancelled", id)
        except MarkosError as error:
            outcome = Progress("failed", id, error=str(error))
        finally:
            self.progress = outcome

    def _report(self, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise _Cancelled
        self.progress = self.progress._replace(done=done, total=total)


def _check_it_writes(model: Model, text: Text) -> None:
    try:
        model.sentence(seed=0)
    except Shortfall:
        raise BadInput(
            f"{text.name} is too little text to make a new sentence from. Give it a few thousand words."
        ) from None
