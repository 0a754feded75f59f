"""Loading a Stanza pipeline, quietly."""

import contextlib
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

import stanza
import torch
from stanza.resources import common as resources

from markos.errors import ParserUnavailable
from markos.syntax.choice import Choice

LISTING_SECONDS = 15

_PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
_SETTINGS = {"pos_batch_maximum_tokens": 1_000, "depparse_batch_size": 600}  # small batches need little padding
_LOCK = threading.RLock()


@contextlib.contextmanager
def contained() -> Iterator[None]:
    """Run Stanza for one caller at a time, and leave that caller's logging and random state as they were.

    One thread keeps every sum in the same order, so the trees are the same on any number of cores.
    """
    with _LOCK, warnings.catch_warnings(action="ignore"), resources.logging_level_context("CRITICAL", None):
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            with torch.random.fork_rng(devices=[]):
                yield
        finally:
            torch.set_num_threads(threads)


def load(choice: Choice) -> Any:
    """A pipeline with only the processors that a tree needs, on a GPU if there is one."""
    folder = str(choice.local_folder or resources.DEFAULT_MODEL_DIR)
    try:
        with contained():
            return stanza.Pipeline(
                choice.lang,
                dir=folder,
                package=None,
                processors=_processors(choice, folder),
                download_method="reuse_resources" if choice.package else None,
                **_SETTINGS,
            )
    except ParserUnavailable:
        raise
    except Exception as error:  # Stanza passes on whatever the network, the disk or a damaged file raises
        raise ParserUnavailable(_explain(choice, folder, error)) from error


def _processors(choice: Choice, folder: str) -> dict[str, str]:
    try:
        listing = resources.load_resources_json(folder)
    except FileNotFoundError:
        if not choice.package:
            raise
        _download_listing(folder)
        listing = resources.load_resources_json(folder)
    if choice.lang not in listing:
        owner = "Stanza" if choice.package else folder
        raise ParserUnavailable(f"{owner} has no parser for the language {choice.lang!r}. Check --lang.")
    lang, package = listing[choice.lang].get("alias", choice.lang), choice.package or "default"
    offered = {
        name: specs[0].package for name, specs in resources.maintain_processor_list(listing, lang, package, None)
    }
    if not choice.package and not offered:  # a home-made folder may name no default
        offered = {name: next(iter(listing[lang][name])) for name in _PROCESSORS if listing[lang].get(name)}
    if not {"tokenize", "pos", "depparse"} <= offered.keys():
        owner = f"Stanza's package {package!r}" if choice.package else folder
        raise ParserUnavailable(f"{owner} has no tokenizer, tagger and parser for {lang!r}. Check --parser and --lang.")
    return {"lemma": "identity"} | {name: offered[name] for name in _PROCESSORS if name in offered}


def _download_listing(folder: str) -> None:
    """Stanza sets no time limit, and would wait for minutes on a network that drops its packets."""
    outcome: Future[None] = Future()

    def download() -> None:
        try:
            outcome.set_result(resources.download_resources_json(folder))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=download, daemon=True).start()
    outcome.result(timeout=LISTING_SECONDS)


def _explain(choice: Choice, folder: str, error: Exception) -> str:
    if choice.package:
        return (
            f"Can't download or load Stanza's {choice.package!r} parser for {choice.lang!r} ({type(error).__name__}). "
            f"Connect to the internet and check that {folder} can be written, give --parser a Stanza model folder, "
            "or train on a .conllu file."
        )
    remedy = "Check that it is a complete Stanza model folder" if choice.folder else "Install markos again"
    cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
    return f"Can't load the parser in {folder} ({cause}). {remedy}."
