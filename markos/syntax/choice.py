"""Which Stanza models to parse with."""

import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple, Self

from markos.errors import ParserUnavailable
from markos.syntax.codes import language_code

BUNDLED = Path(__file__).parent / "bundled"
_NAME = re.compile(r"\w[\w-]*")


class Choice(NamedTuple):
    """With no folder and no package, the bundled parser, wherever a worker has it installed."""

    lang: str
    folder: str | None = None
    package: str | None = None  # in Stanza's own cache, which downloads what it lacks

    @classmethod
    def of(cls, lang: str, parser: str | None) -> Self:
        lang = language_code(lang)
        if parser is None:
            return cls(lang) if lang == "en" else cls(lang, package="default")
        folder = os.path.abspath(os.path.expanduser(parser))
        if os.path.isfile(os.path.join(folder, "resources.json")):
            return cls(lang, folder=folder)
        if _NAME.fullmatch(parser) and not os.path.exists(folder):
            return cls(lang, package=parser)
        raise ParserUnavailable(
            f"{parser} is not a Stanza model folder: there is no resources.json in it. "
            "Give --parser such a folder, or the name of a Stanza package, such as default."
        )

    @property
    def is_bundled(self) -> bool:
        return not self.folder and not self.package

    @property
    def local_folder(self) -> Path | None:
        return None if self.package else Path(self.folder or BUNDLED)

    def fingerprint(self) -> str:
        """A value that changes when the models do."""
        files = sorted(self.local_folder.glob("*/*/*.pt")) if self.local_folder else []
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
        return hashlib.sha256(repr((self, stamps)).encode()).hexdigest()
