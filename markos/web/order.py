"""What the page's controls ask for, as keywords for the library and as a command."""

import secrets
import shlex
from typing import Annotated, Any

import msgspec

from markos.errors import BadRequest
from markos.generate.wishes import FLAGS, Flag, flag_of, is_set, keywords_of
from markos.model import DEFAULT_PATH

SENTENCE = "sentence"
_MOST_AT_ONCE = 20
_SEEDS = 100_000  # short enough to retype


def new_seed() -> int:
    return secrets.randbelow(_SEEDS)


def _field(name: str, flag: Flag) -> tuple[str, Any, Any]:
    return (name, list[flag.kind.json], []) if flag.repeats else (name, flag.kind.json | None, None)  # type: ignore[name-defined]


# The flags of `markos gen`, less those that name a file.
OrderedWishes: Any = msgspec.defstruct(
    "OrderedWishes", [_field(*each) for each in FLAGS.items() if each[1].kind.json], forbid_unknown_fields=True
)


class Order(msgspec.Struct, forbid_unknown_fields=True):
    form: str = SENTENCE  # or the name of a built-in form of poem
    count: Annotated[int, msgspec.Meta(ge=1, le=_MOST_AT_ONCE)] = 1
    seed: int = msgspec.field(default_factory=new_seed)
    wishes: OrderedWishes = msgspec.field(default_factory=OrderedWishes)

    def __post_init__(self) -> None:
        taken = keywords_of("gen" if self.form == SENTENCE else "poem")
        if extra := [name for name in self.keywords() if name in FLAGS and name not in taken]:
            thing = "A sentence" if self.form == SENTENCE else "A poem"
            raise BadRequest(f"{thing} can't take {flag_of(extra[0])}. Leave it unset.")

    def keywords(self) -> dict[str, Any]:
        """The seed, and the wishes that are set."""
        wishes = msgspec.structs.asdict(self.wishes)
        return {"seed": self.seed, **{name: value for name, value in wishes.items() if is_set(name, value)}}

    def command(self, db: str) -> str:
        """The shell command that prints the same."""
        words = ["markos", "gen"] if self.form == SENTENCE else ["markos", "poem", self.form]
        if db != DEFAULT_PATH:
            words += ["--db", db]
        if self.count > 1:
            words += ["-n", str(self.count)]
        for name, value in self.keywords().items():
            flag = flag_of(name)
            for each in value if isinstance(value, list) else [value]:
                words += [flag] if each is True else [flag, str(each)]
        return shlex.join(words)
