"""One spelling for characters that files store in many ways."""

import re
import unicodedata

_COLOUR_CODE = re.compile(r"(?<=\S)\x1b\[[0-9;]*+[A-Za-z]|\x1b\[[0-9;]*+[A-Za-z](?=\S)")
_SPACES = "\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
# Joiners (U+200C, U+200D) stay: emoji and several scripts need them.
_INVISIBLES = (
    "\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
)
_ODD_CHARACTER = re.compile(f"[{_SPACES}{_INVISIBLES}]")
_SOFT_BREAK = re.compile(r"(?<=\w)\xad\n(?=\w)")
_ACCENT_PILE = re.compile(r"([^\w\s\x00-\u02ff]{100})[^\w\s\x00-\u02ff]+")
_SPACE_RUN = re.compile("   *")  # the engine finds two literal spaces faster than " {2,}"


def tidy(text: str) -> str:
    """`text` in NFC, with single spaces, stripped lines that end in LF, and nothing invisible."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    text = _strip_lines(text.replace("\u2029", "\n\n"))
    if "\xad" in text:
        text = _SOFT_BREAK.sub("", text)
    text, odd = _ODD_CHARACTER.subn(lambda match: " " if match[0].isspace() else "", text)
    return compose(_SPACE_RUN.sub(" ", _strip_lines(text) if odd else text))


def compose(text: str) -> str:
    """`text` in NFC. Sorting a pile of accents takes quadratic time, so an absurd pile is cut short."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _ACCENT_PILE.sub(r"\1", text))


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def printable(name: str) -> str:
    """A name that is safe in a message and in JSON, whatever bytes it came from."""
    return "".join("\ufffd" if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in name)


def _strip_lines(text: str) -> str:
    return "\n".join(map(str.strip, text.splitlines()))
