"""What Project Gutenberg and its transcribers add to a book."""

import re
from collections.abc import Iterator

_MARKER = re.compile(
    r"\*(?:\*\* ?(?P<edge>START|END) OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"(?:[^*\0]{0,400}+\*{3,}|[^\n\0]*)"
    r"|END\*? ?THE SMALL PRINT![^\n\0]*|SMALL PRINT! [^\n\0]*\*END\*)",  # the header's last line, before 2003
    re.IGNORECASE,
)
_HEADER_OPENING = re.compile(
    r"(?<![^\n\0])[* ]*+(?:(?:(?:The|This|A) )?Project Gutenberg(?:['’]s| [Ee]-?(?:[Bb]ook|[Tt]ext))\b"
    r"|Copyright laws are changing|Welcome To The World of Free Plain|This is (?:a COPYRIGHTED|the \w+ Etext))"
)
_SIGN_OFF = re.compile(
    r"[\n\0][* ]*+(?:(?:The )?End|Ende|Fin) (?:of|dieses|de) (?:the |this )?(?:Proje[ck]t Gutenberg|E-?text)",
    re.IGNORECASE,
)
_LICENCE_END = re.compile(r"to\shear\sabout\snew\seBooks\.")
_LONGEST_HEADER = 20_000  # characters
_CREDIT = re.compile(
    r"(?:(?:This |An? )?e-?(?:text|book) (?:was )?|This file was )?"
    r"(?:produced|prepared|transcribed|scanned|digitized|proofread|html version) (?:and \w+ )?(?:by|from|at)\b"
    r"|Credits:|Note: Images",
    re.IGNORECASE,
)
_OWN_NAME = re.compile(r"Project\sGutenberg")
_FRONT_BLOCKS = 6
_TRANSCRIBERS_NOTE = re.compile(r"Transcriber['’]?s?['’]? notes?\b", re.IGNORECASE)

_TO_CLOSING_BRACKET = r"(?:[^\[\]]{1,3000}+|\[[^\[\]]{0,300}+\]){0,9}+\]"
_ILLUSTRATION = re.compile(rf"\[(?:Illustration|ILLUSTRATION)(?=[\]:.\n]| [0-9]){_TO_CLOSING_BRACKET}|\[Pg \w+\]")
_RESTRICTION = re.compile(r"<<THIS ELECTRONIC VERSION[^<>]{0,1000}+>>")
_NOTE = re.compile(
    rf"\[(?:Picture|Footnote|Sidenote|Frontispiece|Decoration|Music|Transcriber|Editor|Note:){_TO_CLOSING_BRACKET}"
)
# A paragraph that opens with a mark is the note itself, if the text has used that mark.
_NUMBERED_NOTE = re.compile(r"\n\n(\[[0-9]{1,3}\]|\{[0-9]{1,3}[a-z]?\}) (?:[^\n\0]++|\n(?!\n))++")
_USED_MARK = re.compile(r"[\[{](?<=[^\n].)[0-9]{1,3}[a-z]?[\]}]")
_NOTE_NUMBERS = (re.compile(r"\[(?:[0-9]{1,3}|[A-Z*])\]"), re.compile(r"\{[0-9]{1,3}[a-z]?\}"))
_HOLE = "\x01"  # tidied text has no control characters of its own
_HOLES = re.compile(f"{_HOLE}[{_HOLE} ]*")


def split_books(text: str) -> Iterator[tuple[str, bool]]:
    """The parts of `text`, less headers, licences and notes, and whether each is a book. Joined files have several."""
    position, previous = 0, None
    for marker in _MARKER.finditer(text):
        edge = (marker["edge"] or "START").upper()
        yield _part(text[position : marker.start()], previous, edge)
        position, previous = marker.end(), edge
    yield _part(text[position:], previous, None)


def markers(text: str) -> list[str]:
    """The lines in `text` that say where a book starts or ends."""
    return [marker[0] for marker in _MARKER.finditer(text)] if "*" in text else []


def without_credits(blocks: list[str]) -> list[str]:
    """A book's blocks, less those in which its transcribers speak."""
    return [
        block
        for index, block in enumerate(blocks)
        if not _OWN_NAME.search(block)
        if not (index < _FRONT_BLOCKS and _CREDIT.match(block)) and not _TRANSCRIBERS_NOTE.match(block)
    ]


def _part(text: str, edge_before: str | None, edge_after: str | None) -> tuple[str, bool]:
    if edge_before == "END":
        text = _after_licence(text)
    if edge_after == "START":
        text = _before_header(text)
    if (
        edge_before == "START"
        or edge_after == "END"
        or (edge_before is None and _HEADER_OPENING.match(text) and _SIGN_OFF.search(text))
    ):
        text = _without_numbered_notes(_before_sign_off(text))
        return _without(text, _ILLUSTRATION, _NOTE, _RESTRICTION, *_NOTE_NUMBERS), True
    return _without(text, _ILLUSTRATION), False


def _before_header(text: str) -> str:
    if opening := _HEADER_OPENING.search(text, max(0, len(text) - _LONGEST_HEADER)):
        return text[: opening.start()]
    return text if len(text) > _LONGEST_HEADER else ""


def _before_sign_off(text: str) -> str:
    sign_off = _SIGN_OFF.search(text, max(0, len(text) - _LONGEST_HEADER))
    return text[: sign_off.start()] if sign_off else text


def _without_numbered_notes(text: str) -> str:
    if "\n[" not in text and "\n{" not in text:
        return text
    used = set(_USED_MARK.findall(text))
    return _NUMBERED_NOTE.sub(lambda note: "" if note[1] in used else note[0], text)


def _after_licence(text: str) -> str:
    end = _LICENCE_END.search(text)
    return text[end.end() :] if end else ""


def _without(text: str, *notes: re.Pattern[str]) -> str:
    for note in notes:
        text = note.sub(_HOLE, text)
    return _HOLES.sub(_close_up, text.replace(f" {_HOLE}", f"{_HOLE} ")) if _HOLE in text else text


def _close_up(holes: re.Match[str]) -> str:
    """What is left where notes stood: a space between words, and none at a line's edge or before a stop."""
    before = holes.string[holes.start() - 1 : holes.start()]
    after = holes.string[holes.end() : holes.end() + 1]
    return " " if " " in holes[0] and before.strip() and after.strip() and after not in ".,;:!?" else ""
