"""Correcting a tokenizer's cuts, so that whatever it guessed, no text is lost and no sentence is too long."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

MAX_SENTENCE_TOKENS = 200  # the parser's memory grows with the square of this
MAX_TOKEN_CHARACTERS = 1_000

_WHOLE = regex.compile(
    r"""
      \b(?:https?://|www\.) (?:[^\s<>"“”‘’()—]|\([^\s()]*\))+ (?<![.,;:!?'\]])
    | (?<![\w.+-]) [\w.+-]++ @ [\w-]+ (?:\.[\w-]+)+
    | (?<![\w@\#&]) [@\#] \w+
    | (?<![\w<]) </?3+ (?![\w]|[.,]\d)
    | (?<!\S) [:;=] -? [()DPp] (?!\S)
    | (?=[\p{Extended_Pictographic}\p{Regional_Indicator}]) \X
    """,
    regex.VERBOSE,
)
_NEVER_LAST = regex.compile(
    r"""\b(?: (?:Mrs?|Ms|Messrs|Dr|Prof|e\.g|i\.e)\.(?=\ \w)
    | (?:Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|No|Fig|pp?)\.(?=\ \d) )""",
    regex.VERBOSE,
)
_DASH = regex.compile(r"—+|-{2,}")
_BEFORE_MARK = regex.compile(r"(?<=\S)[\p{M}\u200d]")
_GAP = regex.compile(r"\s+")
_PAUSES = (".?!", ";:", ",—")


class Cut(NamedTuple):
    """The end of a token."""

    contraction: bool = False  # it holds several words
    ends_sentence: bool = False


class Token(NamedTuple):
    spelling: str
    contraction: bool
    space_after: bool


def sentences(text: str, guesses: dict[int, Cut], *, lines: bool, english: bool) -> Iterator[list[Token]]:
    """The tokens of `text`, which has one passage a line, given the offsets at which the tokenizer cut it.

    English has no token with a space in it, and no sentence that ends without one.
    """
    tokens: list[Token] = []
    start = 0
    for stop, cut in sorted(_corrected(text, guesses, english).items()):
        following = text[stop : stop + 1] or "\n"
        if spelling := text[start:stop].strip():
            tokens += _short_tokens(Token(spelling, cut.contraction, following.isspace()))
        start = stop
        # Sentences are set apart by spaces when written out, so a cut inside *wait...what* would add one.
        if tokens and (following == "\n" or (cut.ends_sentence and not lines and (following == " " or not english))):
            yield from _short_sentences(tokens)
            tokens = []


def _corrected(text: str, guesses: dict[int, Cut], english: bool) -> dict[int, Cut]:
    cuts = {len(text): Cut()} | {gap.start(): Cut() for gap in _GAP.finditer(text) if english or "\n" in gap[0]}
    cuts |= guesses
    for pattern in (_DASH, _WHOLE):
        for match in pattern.finditer(text):
            start, stop = match.span()
            for inside in range(start + 1, stop):
                cuts.pop(inside, None)
            cuts.setdefault(start, Cut())
            cuts[stop] = cuts.get(stop, Cut())._replace(contraction=False)
    for match in _NEVER_LAST.finditer(text) if english else ():
        cuts.pop(match.end() - 1, None)
        cuts[match.end()] = Cut()
    for mark in _BEFORE_MARK.finditer(text):
        if (cut := cuts.pop(mark.start(), None)) is not None:
            cuts.setdefault(mark.end(), cut)
    # A cut just after a space belongs just before it.
    return {stop - (text[stop - 1 : stop] == " "): cut for stop, cut in sorted(cuts.items(), reverse=True)}


def _short_tokens(token: Token) -> Iterable[Token]:
    if len(token.spelling) <= MAX_TOKEN_CHARACTERS:
        return [token]
    pieces = regex.findall(
        rf"(\S(?:.{{0,{MAX_TOKEN_CHARACTERS - 2}}}\S)?)( ?)", token.spelling + " " * token.space_after
    )
    return [Token(piece, False, bool(space)) for piece, space in pieces]


def _short_sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    while len(tokens) > MAX_SENTENCE_TOKENS:
        # The remainder is never a stub of a word or two.
        latest = min(MAX_SENTENCE_TOKENS, len(tokens) * 3 // 4)
        gaps = [at for at in range(latest, MAX_SENTENCE_TOKENS // 4, -1) if tokens[at - 1].space_after]
        pauses = (at for marks in _PAUSES for at in gaps if tokens[at - 1].spelling in marks)
        stop = next(pauses, gaps[0] if gaps else latest)
        yield tokens[:stop]
        tokens = tokens[stop:]
    yield tokens
