"""Running text to words and punctuation marks.

A *piece* is what lies between spaces. It splits into *forms*: a word, and the marks around it, each with GLUE
on the side that touches its neighbour. A form's *item* is the name under which it is counted.
"""

import re

GLUE = "\x1f"  # `str.split` takes it for a space, so no piece holds it
MARKERS = UNKNOWN_NAME, START_NAME, END_NAME = "<unk>", "<s>", "</s>"
CLOSER_OF = dict(zip("“‘([{「『（", "”’)]}」』）", strict=True))
STOPS = ".!?…。！？؟।"
CLOSERS = "\"'”’“«»›)]}」』）"

# Nouns follow these, so a capital after one starts no sentence.
TITLES = frozenset(
    re.findall(
        r"\S+",
        "Mr. Mrs. Ms. Messrs. Dr. Prof. Rev. Hon. St. Mt. Capt. Col. Gen. Lt. Sgt. Gov. Sen. Mme. Mlle. "
        "MR. MRS. DR. mr. mrs. dr. e.g. i.e. cf. vs. viz.",
    )
)
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}|[A-HJ-ZА-Ю]\.|(?:etc|Jr|Sr|Esq|Inc|Ltd|Co|Ph\.D)\.")
_ELIDED_START = re.compile(
    r"(?:tis|twas|twere|twill|twould|em|cause|til|fore|gainst|twixt|neath|mongst|\d\ds)$", re.IGNORECASE
)
_ELIDED_END = re.compile(r"(?:[^s]s|in|^(?:o|an|th|wi|ha|ol))$", re.IGNORECASE)

_OPENERS = "\"'“‘„«»‹([{¿¡「『（"
_TRAILERS = ",;:،" + STOPS + CLOSERS
_PLAIN_TRAILERS = ',;:.!?"”'
_GLUED = {mark: GLUE + mark for mark in _PLAIN_TRAILERS}
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_MARK = re.compile(r"\.+|.")
_SEPARATOR = re.compile(r"(—+|-{2,}|[，、；：。！？「」『』（）])")
_OPENING_QUOTES = dict.fromkeys('"“„«»', "“") | {"'": "‘"}
_CLOSING_QUOTES = dict.fromkeys('"“”«»', "”") | {"'": "’"}
_SPACED_QUOTES = {"«": "“", "»": "”"}


def split_text(text: str) -> list[str]:
    """The forms of `text`."""
    return [form for piece in text.split() for form in split_piece(piece)]


def split_piece(piece: str) -> list[str]:
    """The forms of a run of characters with no space in it."""
    if piece.isalnum():
        return [piece]
    word = piece.rstrip(_PLAIN_TRAILERS)
    if word.isalnum() and not (".." in piece or (piece[len(word)] == "." and _is_abbreviation(word + "."))):
        return [word, *map(_GLUED.__getitem__, piece[len(word) :])]  # most of the rest, as below but sooner
    return _split_parts(piece)


def _split_parts(piece: str) -> list[str]:
    parts = _SEPARATOR.split(piece)
    forms = []
    for place, part in enumerate(parts):
        if place % 2:
            forms.append(part if part == piece else GLUE + part + GLUE)
        elif is_word(part):
            forms += _split_word(part)
        elif place == 0 and len(parts) > 1 and not part.strip(_OPENERS):
            forms += [mark + GLUE for mark in part]
        elif not part.strip(_TRAILERS) and (place or (len(part) > 1 and part[0] in STOPS and part.strip("."))):
            forms += [GLUE + mark for mark in _MARK.findall(part)]
        elif part:
            forms.append(part)  # a mark on its own, an emoticon or an emoji
    return forms


def _split_word(part: str) -> list[str]:
    unopened = part.lstrip(_OPENERS)
    word = unopened.rstrip(_TRAILERS)
    before, after = part[: -len(unopened)], unopened[len(word) :]
    quoted = before.endswith(("'", "‘"))
    if quoted and _ELIDED_START.match(word) and (word.islower() or word[0] == "T"):
        before, word, quoted = before[:-1], before[-1] + word, False
    if after and _belongs_to(word, after[0], quoted):
        word, after = word + after[0], after[1:]
    forms = [mark + GLUE for mark in before] if before else []
    forms.append(word)
    return forms + [GLUE + mark for mark in _MARK.findall(after)] if after else forms


def _belongs_to(word: str, mark: str, quoted: bool) -> bool:
    """Whether the mark after a word is a part of it, as in *Mr.*, *sailors'* and *friend(s)*."""
    if mark == ".":
        return _is_abbreviation(word + mark)
    if mark in "'’":
        return not quoted and _ELIDED_END.search(word) is not None
    return mark == ")" and "(" in word


def _is_abbreviation(word: str) -> bool:
    return word in TITLES or _ABBREVIATION.fullmatch(word) is not None


def item_of(form: str) -> str:
    """The name under which a form is counted. Quotation marks of any style are “ and ”, or ‘ and ’."""
    if form in MARKERS:
        return "\\" + form  # the user's own word, not ours
    mark = form.strip(GLUE)
    if form == mark:
        return _SPACED_QUOTES.get(form, form)
    return (_CLOSING_QUOTES if form[0] == GLUE else _OPENING_QUOTES).get(mark, mark)


def is_word(item: object) -> bool:
    """Whether an item of text holds a letter or digit."""
    return isinstance(item, str) and (item[:1].isalnum() or _LETTER_OR_DIGIT.search(item) is not None)
