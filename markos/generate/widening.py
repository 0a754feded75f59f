"""Widening: the looser grammars that are tried, in order, when the safer ones run out."""

from typing import NamedTuple

from markos.generate.grammars import LONGEST_WHOLE, Grammars
from markos.generate.request import Request
from markos.grammar.style import Style
from markos.language.site import SiteKind

# The kinds of site that a given sentence opens. A lone word is the least safe graft.
Kinds = tuple[SiteKind, ...]
PHRASES: Kinds = (SiteKind.NOUN_PHRASE, SiteKind.MODIFIER, SiteKind.PREDICATE, SiteKind.CLAUSE)
SAME_SHAPE: Kinds = (SiteKind.NOUN_PHRASE, SiteKind.MODIFIER, SiteKind.WORD)
ANY_SHAPE: Kinds = (*PHRASES, SiteKind.WORD)
LOOKALIKE_WORDS = 15_000  # of the text, in which look-alikes are sought

_ANY_DONOR = Style(loose=0.05)
_CLASSIC_TOO = Style(loose=0.3, classic=0.02)
_IN_REGROWING = (0.02, 0.8)
_FOCUS, _WIDER_FOCUS = 20_000, 60_000  # words
_SHORT_POEM, _HARD_POEM = 12_000, 35_000


class Width(NamedTuple):
    style: Style
    most_words: int = LONGEST_WHOLE  # of the text, chosen for the request, that its grammar is built on

    @property
    def only_adds_text(self) -> bool:
        """More text brings more sentences of a kind that exists, and seldom the first."""
        return self.most_words == _WIDER_FOCUS


def widths(request: Request, words_in_text: int, *, may_go_classic: bool = True) -> list[Width]:
    asked, is_constrained = request.style, bool(request.constraints())
    is_demanding = is_constrained or isinstance(asked.max_copy, int)
    looser = [_ANY_DONOR, _CLASSIC_TOO] if is_demanding and may_go_classic else [_ANY_DONOR]
    styles = [asked._replace(loose=each.loose, classic=each.classic) for each in looser if each.loose > asked.loose]
    ladder = [Width(asked), *(Width(style, _FOCUS if is_constrained else LONGEST_WHOLE) for style in styles)]
    if styles and is_constrained and words_in_text > _FOCUS:
        ladder.insert(2, Width(styles[0], _WIDER_FOCUS))
    return ladder


def verse_widths(request: Request, grammars: Grammars, *, is_short: bool) -> tuple[Width | None, list[Width]]:
    """The model's own grammar, if it is at hand and adds much; and those that are built for a poem's theme."""
    asked, *looser = dict.fromkeys(width.style for width in widths(request._replace(metre="x"), 0))
    has_own = grammars.has_ready(asked) and _FOCUS < len(grammars.corpus.spelling) <= LONGEST_WHOLE
    first = Width(asked, _SHORT_POEM if is_short or has_own else _FOCUS)
    wider = [Width(style, _FOCUS if style.classic else _HARD_POEM) for style in looser]
    return Width(asked) if has_own else None, [first, *wider]


def regrowing_widths(request: Request) -> list[Width]:
    """One sentence has few sites, so even the first has a few loose donors."""
    return [Width(request.style._replace(loose=loose, classic=0)) for loose in _IN_REGROWING]


def wider_kinds(first: Kinds) -> list[Kinds]:
    """What a given sentence opens in turn. Openers and asides come last, and after them only look-alikes are left."""
    return [first, ANY_SHAPE, tuple(SiteKind)]
