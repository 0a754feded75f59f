"""Importing a part of Stanza without the rest."""

import importlib.util
import sys
from typing import Any


def defer_stanza() -> None:
    """Put off Stanza's `__init__` until one of its names is used.

    It imports every trainer and downloader, and `transformers` if that is installed, which takes as long as torch.
    `importlib.util.LazyLoader` won't do, because importing a submodule sets it off.
    """
    if "stanza" in sys.modules or (spec := importlib.util.find_spec("stanza")) is None:
        return
    package = importlib.util.module_from_spec(spec)

    def finish_importing(name: str) -> Any:
        # `inspect` asks every module for special names that it may lack.
        if name.startswith("__") and not name.endswith(("version__", "__all__")):
            raise AttributeError(name)
        if spec.loader and vars(package).pop("__getattr__", None):
            spec.loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = finish_importing
    sys.modules.setdefault("stanza", package)
