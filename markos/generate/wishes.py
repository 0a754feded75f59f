"""What a user may ask for, declared once.

An entry of `Wishes` is a keyword of the library, a flag with its help, and a field of the playground's orders.
`Request` makes constraints of some; any other is `request.preference(name)`, already checked.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from markos.errors import BadRequest
from markos.files import StrPath
from markos.generate.asking import Length, bounds_of, check_keywords, check_whole
from markos.text.copy_limit import MaxCopy, check_max_copy
from markos.text.withheld.guard import KINDS, Guard, kinds_of
from markos.text.words import fold, words

MOST_WORDS, MOST_SYLLABLES, MOST_CANDIDATES = 100, 100, 1000
SURPRISE = 0.5
Allow = str | Iterable[str] | None
Command = Literal["gen", "poem", "vary", "export"]
_ALL: tuple[Command, ...] = ("gen", "poem", "vary")
_EXPORT_TOO: tuple[Command, ...] = (*_ALL, "export")


class Kind(NamedTuple):
    """A kind of value."""

    metavar: str
    json: Any  # its type in the playground's orders; None keeps it out of them
    parse: Callable[[str], Any] | None  # reads it from the command line; None for a switch
    check: Callable[[str, Any], Any]  # given the flag and a value that isn't None, tidies the value or refuses it


class Flag(NamedTuple):
    kind: Kind
    help: str
    commands: tuple[Command, ...] = ("gen",)
    repeats: bool = False  # its keyword then takes one value or several, and is checked into a tuple
    default: Any = None  # a value that is the same as giving none


def _share(flag: str, value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        raise BadRequest(f"{flag} is a number from 0 to 1, not {value!r}.")
    return value


def _text(flag: str, value: object) -> str:
    if not isinstance(value, str):
        raise BadRequest(f"{flag} needs a word, not {value!r}.")
    return value


def _filled(flag: str, value: object) -> str:
    if not (text := _text(flag, value).strip()):
        raise BadRequest(f"{flag} needs a word, not {value!r}.")
    return text


def folded_words(flag: str, value: object) -> str:
    text = _text(flag, value)
    if not words(text):
        raise BadRequest(f"{flag} needs a word, not {value!r}.")
    return " ".join(fold(text).split())


def _parse_max_copy(value: str) -> int | str:
    if value.lower() == "off":
        return "off"
    if not value.isdecimal():
        raise ValueError("give a number of words, or 'off'")
    return int(value)


def _max_copy(flag: str, value: object) -> object:
    check_max_copy(value)
    return value


def whole(most: int | None = None) -> Kind:
    """A whole number from 1."""

    def check(flag: str, value: Any) -> int:
        check_whole(flag, value, 1, most)
        return int(value)

    return Kind("N", int, int, check)


SWITCH = Kind("", bool, None, lambda flag, value: bool(value))
SHARE = Kind("0..1", float, float, _share)
TEXT = Kind("TEXT", str, str, _text)  # as it was typed
WORDS = Kind("TEXT", str, str, folded_words)
WORD = WORDS._replace(metavar="WORD")
FILE = Kind("FILE", None, str, lambda flag, path: path)
_LENGTH = Kind("N|MIN-MAX", str, str, lambda flag, length: bounds_of(flag, length, MOST_WORDS))
_LISTED = Kind("WORD,WORD", str, str, _filled)
_ALLOWED = Kind("KIND,KIND", str, str, _filled)
_MAX_COPY = Kind("K|off", int | Literal["off"], _parse_max_copy, _max_copy)


class Wishes(TypedDict, total=False):
    """The keywords of `Model.sentence`, in the order that `markos gen --help` shows their flags."""

    about: Annotated[str | None, Flag(TEXT, "A subject: a word, or a whole message to answer.", ("gen", "poem"))]
    surprise: Annotated[
        float | None, Flag(SHARE, "From the most sensible to the most striking.", ("gen", "poem"), default=SURPRISE)
    ]
    best_of: Annotated[
        int | None,
        Flag(whole(MOST_CANDIDATES), "Pick each sentence from this many.  [default: 64, or fewer for a large -n]"),
    ]
    blend: Annotated[bool, Flag(SWITCH, "Take a good part of every sentence from each of two texts.")]
    wild: Annotated[float | None, Flag(SHARE, "From the safest grafts to the classic model.", default=0)]
    classic: Annotated[bool, Flag(SWITCH, "Let any frame of a word fill its placeholder.")]
    words: Annotated[Length | None, Flag(_LENGTH, "The length in words.")]
    max_chars: Annotated[int | None, Flag(whole(), "The most characters.", ("gen", "vary"))]
    syllables: Annotated[int | None, Flag(whole(MOST_SYLLABLES), "The length in syllables.")]
    question: Annotated[bool, Flag(SWITCH, "Ask a question.")]
    include: Annotated[
        str | Iterable[str] | None, Flag(WORD, "A word that has to appear.", ("gen", "poem"), repeats=True)
    ]
    acrostic: Annotated[str | None, Flag(WORD, "A word for the first letters of the lines to spell.", ("poem",))]
    start: Annotated[str | None, Flag(WORDS, "The first words.")]
    end: Annotated[str | None, Flag(WORDS, "The last words.")]
    rhyme: Annotated[str | None, Flag(WORD, "End on a rhyme for this word.")]
    avoid: Annotated[
        str | Iterable[str] | None,
        Flag(_LISTED, "Words that must not appear, in any form: cat,dog or darc*.", _EXPORT_TOO, repeats=True),
    ]
    avoid_file: Annotated[StrPath | None, Flag(FILE, "A list of words to avoid, one a line.", _EXPORT_TOO)]
    avoid_letters: Annotated[
        str | None, Flag(TEXT._replace(metavar="LETTERS"), "Letters that must not appear.", _EXPORT_TOO)
    ]
    allow: Annotated[Allow, Flag(_ALLOWED, f"Let these through: {','.join(KINDS)}.", _EXPORT_TOO, repeats=True)]
    max_copy: Annotated[
        MaxCopy,
        Flag(
            _MAX_COPY, "The most words in a row to share with the source.  [default: half the sentence, 4 to 12]", _ALL
        ),
    ]


FLAGS: dict[str, Flag] = {name: annotation.__metadata__[0] for name, annotation in Wishes.__annotations__.items()}


def flag_of(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def keywords_of(command: Command) -> list[str]:
    return [name for name, flag in FLAGS.items() if command in flag.commands]


def is_set(keyword: str, value: object) -> bool:
    return value is not False and value not in (None, "", [], FLAGS[keyword].default)


def one_or_many(value: object) -> list[Any]:
    return (
        [] if value is None else list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    )


def guard_of(allow: Allow) -> Guard:
    return Guard(frozenset(kind for each in one_or_many(allow) for kind in kinds_of("--allow", each)))


def checked(wishes: Wishes) -> dict[str, Any]:
    """The wishes that are set, each checked and tidied by its kind."""
    check_keywords(wishes, Wishes)
    tidy: dict[str, Any] = {}
    for name, value in wishes.items():
        flag = FLAGS[name]
        if flag.repeats:
            if values := tuple(flag.kind.check(flag_of(name), each) for each in one_or_many(value)):
                tidy[name] = values
        elif value is not None and not (value == "" and flag.kind.parse is str):
            tidy[name] = flag.kind.check(flag_of(name), value)
    return tidy
