"""What the page's controls ask for, as keywords for the library and as a command."""

import re
import secrets
import shlex
from typing import Annotated, Any

import msgspec

from markos.errors import BadRequest
from markos.generate.wishes import FLAGS, Flag, flag_of, is_set, keywords_of
from markos.model import DEFAULT_PATH
from markos.text.avoiding.entries import entries

SENTENCE = "sentence"
_MOST_AT_ONCE = 20
_SEEDS = 100_000  # short enough to retype
_SEPARATOR = re.compile(r"[,;|\n，、；]")
_QUOTED_OR_WORD = re.compile(r'"[^"]+"|“[^”]+”|\S+')


def new_seed() -> int:
    return secrets.randbelow(_SEEDS)


def avoided(typed: str) -> list[str]:
    """The entries of the page's block list. Where it has no commas, spaces part them, as in a search box."""
    parts = typed.splitlines() if _SEPARATOR.search(typed) else _QUOTED_OR_WORD.findall(typed)
    return list(dict.fromkeys(entry for part in parts for entry in entries(part, "--avoid")))


def _field(name: str, flag: Flag) -> tuple[str, Any, Any]:
    return (name, list[flag.kind.json], []) if flag.repeats else (name, flag.kind.json | None, None)  # type: ignore[name-defined]


# The flags of `markos gen` and `markos poem`, less those that name a file.
OrderedWishes: Any = msgspec.defstruct(
    "OrderedWishes", [_field(*each) for each in FLAGS.items() if each[1].kind.json], forbid_unknown_fields=True
)


class Order(msgspec.Struct, forbid_unknown_fields=True):
    model: str | None = None
    second_model: str | None = None  # to mix with
    form: str = SENTENCE  # or the name of a built-in form of poem
    count: Annotated[int, msgspec.Meta(ge=1, le=_MOST_AT_ONCE)] = 1
    seed: int = msgspec.field(default_factory=new_seed)
    wishes: OrderedWishes = msgspec.field(default_factory=OrderedWishes)

    @property
    def models(self) -> list[str | None]:
        return [self.model, self.second_model] if self.second_model else [self.model]

    def keywords(self) -> dict[str, Any]:
        """The seed, and the wishes that are set."""
        wishes = msgspec.structs.asdict(self.wishes)
        wishes["avoid"] = [entry for typed in wishes["avoid"] for entry in avoided(typed)]
        wishes["blend"] = wishes["blend"] or bool(self.second_model and self.form == SENTENCE)
        asked = {name: value for name, value in wishes.items() if is_set(name, value)}
        if extra := [name for name in asked if name not in keywords_of("gen" if self.form == SENTENCE else "poem")]:
            thing = "A sentence" if self.form == SENTENCE else "A poem"
            raise BadRequest(f"{thing} can't take {flag_of(extra[0])}. Leave it unset.")
        return {"seed": self.seed, **asked}

    def command(self, dbs: list[str]) -> str:
        """The shell command that prints the same."""
        words = ["markos", "gen"] if self.form == SENTENCE else ["markos", "poem", self.form]
        if dbs != [DEFAULT_PATH]:
            words += [word for db in dbs for word in ("--db", db)]
        if self.count > 1:
            words += ["-n", str(self.count)]
        for name, value in self.keywords().items():
            flag = flag_of(name)
            for each in value if isinstance(value, list) else [value]:
                words += [flag] if each is True else [flag, str(each)]
        return shlex.join(words)
