"""Passwords and keys: known by their look, or by the words that announce them."""

import re
from collections.abc import Iterator

from markos.text.words import UNSPACED_RANGES, Span

# What lies between spaces, less the punctuation of the sentence round it.
_INSIDE = rf"(?:(?!--|\.\.)[^\s—…“”\"{UNSPACED_RANGES}])"
_PIECE = rf"(?![-.,;:!?'‘(\[<]){_INSIDE}+(?<![-.,;:!?'’)\]>])"
_SHORTEST, LONG_KEY = 6, 20  # only a long key may lack a digit
_MEASURE = r"(?i:\d{1,5}[^\W\d_]{1,10}|\d{1,4}(?:[xh]\d{1,4}[a-z]{0,3})+|\d{1,2}(?:[ap]m|ft|m)\d{1,2}[a-z]{0,2})"
_HASHTAG = r"#[^\W\d]+\d{1,4}[^\W\d]*"
_SYMBOL = r"(?<=[^\W\d_])[!@#$%^&*_=~?]|[!@#^&*_=~?](?=[^\W\d_])"

_PASSWORD = (
    r"pass ?(?:word|code|phrase)s?|pass(?=(?: is)?:)|passwd|pwd?|mot de passe|passwort|kennwort|contraseña|senha|пароль"
)
_CODE = r"pin|code|cvv|cvc|otp|token|key|secret|combination|ending(?: in)?|ends in|ssn"
_OF_WHAT = r"(?: (?:for|to|of|on)(?: [^\s.,;:]+){1,3}?)?"
_IS = rf"{_OF_WHAT}(?: (?:is|was|est|ist|es|é)(?: now| still| just)?:? |['’]s | ?[:=] ?)"
_ANNOUNCED = (
    rf"(?i)\bpass ?phrase{_IS}(?P<phrase>[^.,;!?\n]{{1,80}})"
    rf"|\b(?:{_PASSWORD})(?:{_IS}| to (?=\S+$)| (?=[\"“'‘]))"
    rf"(?:[\"“'‘](?P<quoted>[^\"“”'‘’\n]{{1,80}})[\"”'’]|(?P<piece>{_PIECE}))"
    rf"|\b(?:{_CODE})(?: number)?(?:{_IS}| #?)(?P<digits>\d{{3,}}(?:[ -]\d+)*)(?!\w)"
)
CUE = re.compile(r"pass(?:\b|w|code|phrase|e\b)|\bpw|kennwort|contraseña|senha|пароль")  # in lower case
_NO_PASSWORD = (
    "a|an|the|my|your|his|her|our|their|its|this|that|not|no|too|so|very|in|on|at|to|of|for|and|or|as|being|also|always"
    "|never|wrong|right|correct|incorrect|invalid|required|weak|strong|changed|reset|expired|given|sent|what"
)


def keys(text: str) -> Iterator[Span]:
    """Runs of letters and digits that look like no word, measure or time."""
    if re.search(rf"\d|[A-Za-z]{{{LONG_KEY}}}", text):
        yield from (piece.span() for piece in re.finditer(_PIECE, text) if _is_key(piece[0]))


def _is_key(piece: str) -> bool:
    if len(piece) < _SHORTEST or re.fullmatch(_HASHTAG, piece):
        return False
    if not re.search(r"\d", piece):
        return len(piece) >= LONG_KEY and len(re.findall("[a-z][A-Z](?![a-z]{3})", piece)) >= 3
    parts = re.findall(r"[^\W_]+", piece)
    mixed = [part for part in parts if not (part.isalpha() or part.isnumeric() or re.fullmatch(_MEASURE, part))]
    return (
        any(len(part) >= _SHORTEST for part in mixed)
        or (len(piece) > _SHORTEST + 1 and bool(mixed) and sum(not part.isalpha() for part in parts) > 1)
        or re.search(_SYMBOL, piece) is not None
    )


def announced(text: str) -> Iterator[Span]:
    """What follows *my password is* or *the PIN is*, whatever it looks like."""
    if CUE.search(text.lower()) or re.search(r"\d{3}", text):
        for found in re.finditer(_ANNOUNCED, text):
            value = str(found.lastgroup)
            if not re.fullmatch(_NO_PASSWORD, found[value].lower()):
                yield found.span(value)
