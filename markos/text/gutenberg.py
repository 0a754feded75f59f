"""What Project Gutenberg and its transcribers add to a book."""

import re

_MARKER = re.compile(
    r"\*\*\* ?(?P<edge>START|END) OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*\0]{0,400}+\*{3,}|[^\n\0]*)"
    r"|\*END\*? ?THE SMALL PRINT![^\n\0]*",  # the header's last line, before 2003
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(r"[\n\0]End of (?:[Tt]he |[Tt]his )?Project Gutenberg")
_LICENCE_END = re.compile(r"to\shear\sabout\snew\seBooks\.")
_LONGEST_HEADER = 20_000  # characters
_CREDIT = re.compile(
    r"(?:(?:This |An? )?e-?(?:text|book) (?:was )?|This file was )?"
    r"(?:produced|prepared|transcribed|scanned|digitized|proofread|html version) (?:and \w+ )?(?:by|from|at)\b"
    r"|Credits:|Note: Images",
    re.IGNORECASE,
)
_FRONT_BLOCKS = 6
_TRANSCRIBERS_NOTE = re.compile(r"Transcriber['’]?s?['’]? notes?\b", re.IGNORECASE)

_TO_CLOSING_BRACKET = r"(?:[^\[\]]{1,3000}+|\[[^\[\]]{0,300}+\]){0,9}+\]"
_ILLUSTRATION = re.compile(rf"\[(?:Illustration|ILLUSTRATION)(?=[\]:.\n]| [0-9]){_TO_CLOSING_BRACKET}|\[Pg \w+\]")
_NOTE = re.compile(
    rf"\[(?:Picture|Footnote|Sidenote|Frontispiece|Decoration|Music|Transcriber|Editor|Note:){_TO_CLOSING_BRACKET}"
)
_NOTE_NUMBERS = (re.compile(r"\[(?:[0-9]{1,3}|[A-Z*])\]"), re.compile(r"\{[0-9]{1,3}[a-z]?\}"))
_HOLE = "\x01"  # tidied text has no control characters of its own
_HOLES = re.compile(f"{_HOLE}[{_HOLE} ]*")


def cut_wrapping(text: str) -> tuple[str, bool]:
    """`text` less the header, licence and notes of each book in it, and whether it had a book."""
    kept: list[str] = []
    position, in_licence = 0, False
    for marker in _MARKER.finditer(text):
        before = _after_licence(text[position : marker.start()]) if in_licence else text[position : marker.start()]
        in_licence = (marker["edge"] or "").upper() == "END"
        kept.append(before if in_licence else _before_header(before))
        position = marker.end()
    if not kept:
        return _without(text, _ILLUSTRATION), False
    kept.append(_after_licence(text[position:]) if in_licence else text[position:])
    book = "\n\n".join(_SIGN_OFF.split(part, maxsplit=1)[0] for part in kept)
    return _without(book, _ILLUSTRATION, _NOTE, *_NOTE_NUMBERS), True


def without_credits(blocks: list[str]) -> list[str]:
    """A book's blocks, less those in which its transcribers speak."""
    return [
        block
        for index, block in enumerate(blocks)
        if "Gutenberg" not in block or "Project Gutenberg" not in block.replace("\n", " ")
        if not (index < _FRONT_BLOCKS and _CREDIT.match(block)) and not _TRANSCRIBERS_NOTE.match(block)
    ]


def _before_header(text: str) -> str:
    """Other writing may precede a book, when files were joined."""
    if len(text) <= _LONGEST_HEADER:
        return ""
    mention = text.find("Project Gutenberg", len(text) - _LONGEST_HEADER)
    return text[: text.rfind("\n", 0, mention) + 1] if mention >= 0 else text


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
