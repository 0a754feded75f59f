"""What the page's controls ask for, as keywords for the library and as a command."""

import secrets
import shlex
from typing import Annotated, Any, Literal

import msgspec

from markos.errors import BadRequest
from markos.model import DEFAULT_PATH

SENTENCE = "sentence"
_MOST_AT_ONCE = 20
_SEEDS = 100_000  # short enough to retype


def new_seed() -> int:
    return secrets.randbelow(_SEEDS)


class Wishes(msgspec.Struct, forbid_unknown_fields=True):
    """The flags of `markos gen`, less those that name a file."""

    wild: float = 0.0
    words: str = ""
    max_chars: int | None = None
    syllables: int | None = None
    question: bool = False
    include: list[str] = []
    start: str = ""
    end: str = ""
    rhyme: str = ""
    avoid: list[str] = []
    avoid_letters: str = ""
    max_copy: int | Literal["off"] | None = None


class Order(msgspec.Struct, forbid_unknown_fields=True):
    form: str = SENTENCE  # or the name of a built-in form of poem
    count: Annotated[int, msgspec.Meta(ge=1, le=_MOST_AT_ONCE)] = 1
    seed: int = msgspec.field(default_factory=new_seed)
    wishes: Wishes = msgspec.field(default_factory=Wishes)

    def __post_init__(self) -> None:
        if self.form != SENTENCE and self.wishes.wild:
            raise BadRequest("A poem can't take --wild. Set it to 0.")

    def keywords(self) -> dict[str, Any]:
        """The seed, and the wishes that are set."""
        unset = msgspec.structs.asdict(Wishes())
        wishes = {name: value for name, value in msgspec.structs.asdict(self.wishes).items() if value != unset[name]}
        return {"seed": self.seed, **wishes}

    def command(self, db: str) -> str:
        """The shell command that prints the same."""
        words = ["markos", "gen"] if self.form == SENTENCE else ["markos", "poem", self.form]
        if db != DEFAULT_PATH:
            words += ["--db", db]
        if self.count > 1:
            words += ["-n", str(self.count)]
        for name, value in self.keywords().items():
            flag = "--" + name.replace("_", "-")
            for each in value if isinstance(value, list) else [value]:
                words += [flag] if each is True else [flag, str(each)]
        return shlex.join(words)
