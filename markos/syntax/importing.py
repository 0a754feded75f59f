"""Importing torch and Stanza, which is most of the time that a short parse takes."""

import contextlib
import gc
import importlib.util
import sys
import threading
from collections.abc import Iterator

STANZA_LOCK = threading.RLock()  # one thread at a time imports or runs it


@contextlib.contextmanager
def only_parts_of_stanza() -> Iterator[None]:
    """In this block, importing a module of Stanza's doesn't run the package's `__init__`.

    That imports every trainer and downloader, and `transformers` if it is installed, and takes as long as torch.
    The modules are then unlisted, so that a later `import stanza` gets the whole package.
    """
    with STANZA_LOCK:
        if "stanza" in sys.modules or (spec := importlib.util.find_spec("stanza")) is None:
            yield
            return
        sys.modules["stanza"] = importlib.util.module_from_spec(spec)
        try:
            yield
        finally:
            for name in [name for name in list(sys.modules) if name.partition(".")[0] == "stanza"]:
                del sys.modules[name]


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """The garbage collector would walk the whole of torch again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
