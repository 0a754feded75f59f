"""Links, mentions, e-mail addresses, and phone and card numbers.

Patterns are strings, which `re` compiles when a text first needs them: most sentences need none.
"""

import re
from collections.abc import Iterator

from markos.text.words import UNSPACED_RANGES, Span

_LETTER = rf"[^\W{UNSPACED_RANGES}]"
_PATH = rf"""(?:[^\s<>"“”‘’()—{UNSPACED_RANGES}]|\([^\s()]*\))*(?<![.,;:!?'\]])"""
_HOST = rf"(?:{_LETTER}|-)++(?:\.(?:{_LETTER}|-)++)"
_ENDINGS = (
    "com|org|net|edu|gov|mil|int|info|biz|app|dev|xyz|social|online|site|blog|shop|store|tech|club|link|page|news|live"
    "|cloud|email|wiki|art|top|zone|space|website|onion|example|test|invalid|local|internal"
)
_COUNTRY = r"(?!js|py|md|sh|rs|cs|ts|rb|gz)[a-z]{2}"  # less those that are likelier to end a file's name
_AT, _DOT = r"(?: ?[\[(]at[\])] ?)", r"(?: ?[\[(]dot[\])] ?| dot )"

_EMAIL = rf"""(?x) (?<![@＠.+%'-]) (?<!{_LETTER}) {_LETTER} (?:{_LETTER}|[.+%'-])*+
    (?: [@＠] {_HOST}+ | [@＠] [A-Za-z]{{3,}}+ (?![\w$]|!\w) )"""
_SPELLED_EMAIL = rf"(?i)(?<![\w.+-])[\w.+-]++(?:{_AT}[\w-]++(?:(?:{_DOT}|\.)[\w-]++)+| at [\w-]++(?:{_DOT}[\w-]++)+)"
_MENTION = rf"""(?x) <@[!&]?\w+>
    | (?<![@＠]) (?<!{_LETTER}) [@＠] \w++ (?:[.-]\w++)* (?:@{_HOST}+)?
    | (?<![\w/]) /?u/[\w-]{{3,}}"""
_LINK = rf"""(?x) (?<![A-Za-z]) (?i: [a-z]{{2,12}}:// | www\.(?=\w) | mailto:(?=\w) ) {_PATH}
    | (?<![@-]) (?<!{_LETTER}) (?<![\w-]\.) (?:[A-Za-z0-9-]++\.)+
      (?: (?i:{_ENDINGS}) | {_COUNTRY} | (?:[A-Za-z]{{2,}}|(?<=\d\.)\d+(?=[:/][\w/]*[a-z]))(?=[:/]\w) )
      (?!{_LETTER}) (?::\d+)? (?:[/?\#](?=\w){_PATH}|/)?"""

_FEWEST_DIGITS = 7
_GAP = r"(?:[ ]?[-‐‑‒–/][ ]?|[. ]|[ ]?\(|\)[ -]?)"
_DIGITS = rf"(?<![\d:])(?<!\d,)(?:\+ ?)?(?:\((?=\d{{1,5}}\) ?-?\d))?\d++(?:{_GAP}\d++(?!:\d|,\d{{3}}))*"
_EXTENSION = r"(?i),? ?(?:ext\.?|extension|x) ?\d{1,5}\b"
_LETTERED = r"\b(?:[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?|1-8\d\d-[A-Z\d][A-Z\d-]{5,9})\b"  # IBAN, 1-800-FLOWERS
_YEAR, _DAY = r"(?:1\d|20)\d\d", r"[0-3]?\d"
_WHEN = rf"(?:{_YEAR}(?:[-./]{_DAY}){{2}}|(?:{_DAY}[-./]){{2}}(?:{_YEAR}|\d\d)|{_YEAR}|[0-2]?\d\.[0-5]\d)"
_TO = r"(?: ?[-–/] ?| \(?)"
_NO_CONTACT = rf"""(?x) (?:{_DAY}(?:[-–]{_DAY})?[ ])? {_WHEN} (?:(?-x:{_TO}){_WHEN}){{0,2}} (?:[ ]\d{{1,3}})?
    | (?:[01]\d|2[0-3])(?:00|15|30|45) [ ]?[-–][ ]? (?:[01]\d|2[0-3])(?:00|15|30|45)
    | \d{{1,2}}\.\d+ | \d{{1,6}}\.\d\d (?:[ ]?[-–][ ]?\d{{1,6}}\.\d\d)?
    | [1-9]\d{{0,2}} (?:[ .]\d00)? (?:[ .]000)+ | [1-9]\d{{0,2}}0{{4,}}
    | \d (?:[ ]\d){{6,8}} | \d\d? (?:[ ]\d\d?){{16,}}
    | [1-9]\d{{0,3}}00 [ ]?[-–][ ]? [1-9]\d{{0,3}}00"""
_CURRENCIES = "$£€¥₹₽"
_MONEY_AFTER = rf"(?i) ?(?:[{_CURRENCIES}]|(?:dollars|pounds|euros?|usd|eur|gbp)\b)"
_AMOUNT = r"[1-9]\d{0,2}(?:[ .]?\d{3}){1,3}(?:\.\d\d)?|\d{1,6}(?:\.\d\d)? ?[-–] ?\d{1,6}(?:\.\d\d)?"


def emails(text: str) -> Iterator[Span]:
    if "@" in text or "＠" in text:
        yield from _spans(_EMAIL, text)
    if " dot " in text or "at]" in text or "at)" in text:
        yield from _spans(_SPELLED_EMAIL, text)


def mentions(text: str) -> Iterator[Span]:
    if "@" in text or "＠" in text or "u/" in text:
        yield from _spans(_MENTION, text)


def links(text: str) -> Iterator[Span]:
    if re.search(r"[.:][\w/]", text):
        yield from _spans(_LINK, text)


def numbers(text: str) -> Iterator[Span]:
    """Seven digits or more, however they are grouped, unless they are dates, times, prices or a round amount."""
    if len(re.findall(r"\d", text)) < 4:
        return
    yield from _spans(_LETTERED, text)
    for run in re.finditer(_DIGITS, text):
        if sum(map(str.isdigit, run[0])) >= _FEWEST_DIGITS and not (
            re.fullmatch(_NO_CONTACT, run[0]) or _is_price(run)
        ):
            extension = re.compile(_EXTENSION).match(text, run.end())
            yield run.start(), (extension or run).end()


def _is_price(run: re.Match[str]) -> bool:
    before = run.string[max(run.start() - 2, 0) : run.start()]
    is_money = any(sign in before for sign in _CURRENCIES) or re.compile(_MONEY_AFTER).match(run.string, run.end())
    return bool(is_money and re.fullmatch(_AMOUNT, run[0]))


def _spans(pattern: str, text: str) -> Iterator[Span]:
    """With any angle brackets, which would be left round whatever took the thing's place."""
    for found in re.finditer(pattern, text):
        start, stop = found.span()
        is_bracketed = text[start - 1 : start] + text[stop : stop + 1] == "<>"
        yield start - is_bracketed, stop + is_bracketed
