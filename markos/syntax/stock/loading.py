"""Loading a Stanza pipeline, quietly."""

import threading
from concurrent.futures import Future
from typing import Any

import stanza
from stanza.resources import common as resources

from markos.errors import BadRequest, ParserUnavailable
from markos.syntax.choice import Choice
from markos.syntax.codes import language_code

LISTING_SECONDS = 15

_PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
_SETTINGS = {"pos_batch_maximum_tokens": 1_000, "depparse_batch_size": 600}  # small batches need little padding


def load(choice: Choice) -> Any:
    """A pipeline with only the processors that a tree needs, on a GPU if there is one."""
    folder = str(choice.local_folder or resources.DEFAULT_MODEL_DIR)
    try:
        with resources.logging_level_context("CRITICAL", None):
            return _from_cache(choice, folder) if choice.package else _pipeline(choice, folder)
    except ParserUnavailable:
        raise
    except Exception as error:  # Stanza passes on whatever the network, the disk or a damaged file raises
        raise ParserUnavailable(_explain(choice, folder, error)) from error


def _from_cache(choice: Choice, folder: str) -> Any:
    """Stanza's cached list of models is trusted until it fails, so that a parser once downloaded works offline."""
    try:
        return _pipeline(choice, folder)
    except ImportError:
        raise
    except Exception as failure:
        try:
            _download_listing(folder)
        except OSError:
            if isinstance(failure, ParserUnavailable):
                raise ParserUnavailable(f"{failure} If it is new, connect to the internet to fetch it.") from None
            raise
    return _pipeline(choice, folder)


def _pipeline(choice: Choice, folder: str) -> Any:
    lang, processors = _processors(choice, folder)
    download = "reuse_resources" if choice.package else None
    return stanza.Pipeline(lang, dir=folder, package=None, processors=processors, download_method=download, **_SETTINGS)


def _processors(choice: Choice, folder: str) -> tuple[str, dict[str, str]]:
    """What the folder calls the language, and the model for each processor."""
    listing = resources.load_resources_json(folder)
    names = [choice.lang] if choice.lang in listing else [key for key in listing if _means(key, choice.lang)]
    if not names:
        owner = "Stanza" if choice.package else folder
        raise ParserUnavailable(f"{owner} has no parser for the language {choice.lang!r}. Check --lang.")
    lang, package = listing[names[0]].get("alias", names[0]), choice.package or "default"
    offered = {
        name: specs[0].package for name, specs in resources.maintain_processor_list(listing, lang, package, None)
    }
    if not choice.package and not offered:  # a home-made folder may name no default
        offered = {name: next(iter(listing[lang][name])) for name in _PROCESSORS if listing[lang].get(name)}
    if not {"tokenize", "pos", "depparse"} <= offered.keys():
        owner = f"Stanza's package {package!r}" if choice.package else folder
        raise ParserUnavailable(f"{owner} has no tokenizer, tagger and parser for {lang!r}. Check --parser and --lang.")
    return lang, {"lemma": "identity"} | {name: offered[name] for name in _PROCESSORS if name in offered}


def _means(name: str, code: str) -> bool:
    try:
        return language_code(name) == code
    except BadRequest:
        return False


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
    parser = f"Stanza's {choice.package!r} parser for {choice.lang!r}" if choice.package else f"the parser in {folder}"
    cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
    if isinstance(error, ImportError):
        if "transformers" in cause or "peft" in cause:
            return f"Can't load {parser} without transformers. In markos's folder, run: pip install \".[transformers]\""
        return f"Can't load {parser} ({cause}). Install the package that it lacks."
    if choice.package and isinstance(error, OSError):
        return (
            f"Can't download {parser} ({type(error).__name__}). "
            f"Connect to the internet and check that {folder} can be written, give --parser a Stanza model folder, "
            "or train on a .conllu file."
        )
    if choice.package:
        return f"Can't download or load {parser} ({cause}). Check the connection, or empty {folder} and try again."
    return f"Can't load {parser} ({cause}). Check that it is a complete Stanza model folder."
