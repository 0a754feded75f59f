"""Labels, note marks and numbers that recur through a plain text. One alone may be the writer's own, and stays."""

import itertools
import re
from collections import Counter
from collections.abc import Callable
from string import digits

from markos.text.cleaning.labels import MONTH
from markos.text.message import HEADINGS

# Patterns are compiled on first use, and most texts need few. Each finds a line by the break before it.
_SECTION = (
    r"(?i:(?:(?:pre|post)[- ]?)?(?:chorus|hook)|verse|bridge|intro|outro|refrain|interlude|instrumental|breakdown|coda"
    r"|(?:guitar )?solo|skit|spoken|repeat(?: chorus)?|couplet|strophe|verso|coro|estribillo|refrão|припев|куплет)"
)
_TIMES = r"(?:[x×] ?[0-9]|[0-9] ?[x×])"
_SECTION_LINE = (
    rf"\n(?:\[{_SECTION}\b[^\[\]\n]{{0,80}}\]:?|\({_SECTION}(?: [0-9]+)?(?: {_TIMES})?\)"
    rf"|(?![a-z]){_SECTION}(?: [0-9]+:?|:|(?<=[A-Z]{{4}})|(?<=Chorus)))(?: \(?{_TIMES}\)?)?(?=\n)"
)
_BRACKETED_LINE = r"\n\[[^\[\]\n]{1,80}(?<![.!?])\](?=\n)"
_REPEAT = rf" ?[(\[]{_TIMES}[)\]](?=\n)"
_LYRIC_TIME = r"\n(?:\[[0-9]{2}:[0-9]{2}\.[0-9]{2,3}\] ?)+|\n\[(?:ar|ti|al|by|length|offset):[^\n]*\]"
_WIKI_TAG = (
    r"\[(?:(?:citation|clarification|verification|page|better source|full citation|non-primary source) needed"
    r"|failed verification|dubious – discuss|(?:original research|unreliable source|according to whom"
    r"|by whom|who|when|which)\?)\]"
)
_NOTE_LABEL = r"(?:(?:note |nb |n )?[0-9]{1,3}(?:[,–-] ?[0-9]{1,3})*|[a-z])"
_NOTE_MARK = rf"\[{_NOTE_LABEL}\]"
_ATTACHED_MARK = rf"\[(?<=[.,;:!?\"”’)\]]\[){_NOTE_LABEL}\]|\[(?<=[a-z]{{2}}[a-z ]\[)[0-9]{{1,3}}\](?=[.,;]\s)"
_NOTE_MARKS = (
    rf"(?:(?<=[^\n ])(?<!\s[a-z])| (?=\[[0-9])){_NOTE_MARK}(?:(?:[–-]|, )?{_NOTE_MARK})*"
    r"(?::[ 0-9–]*[0-9](?= [A-Z]|\n))?(?![a-z])"  # with its page numbers
)
_WIKI_HEADING = r"\n(?:(={1,6}) ?[^=\n]{1,100}? ?\1|[^\n]{1,100}\[ ?edit(?: source)? ?\])(?=\n)"
_WIKI_APPENDIX = (
    r"\n== ?(?:References|External links|See also|Further reading|Notes|Bibliography) ?==\n(?:(?!== ?[^=])[^\n]*\n)*"
)
_VERSE_NUMBER = (
    r"\n(?:(?:[1-3] ?)?[A-Z][a-z]+\.? ?(?:of [A-Z][a-z]+ )?)?"  # the book
    r"[\[{(]?(?:[0-9]{2}:)??[0-9]{1,3}(?::|\.(?![0-9]+ [a-z]))([0-9]{1,3})[\]}).:]? (?=\S)"
)
_INNER_VERSE_NUMBER = r"(?<=[.,;:!?)])[ \n][\[{]?[0-9]{1,3}:[0-9]{1,3}[\]}]?(?=\s)"
_ITEM_NUMBER = r"\n[\[(]?([0-9]{1,4})(?:[\]).]? (?=\S)|(?=[A-Z][a-z ]))"
_RUNNING_NUMBER = r"(?:(?<=\n)|(?<=[.,;:!?”’] ))([0-9]{1,3}) (?=[^\W\d]|[“‘\"])"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_ENTRY_DATE = (
    r"\n(?<![^\n.!?]\n)(?:[A-Z][a-z]{2,5}day,? )?"
    rf"(?:[0-9]{{1,4}}[./-][0-9]{{1,2}}[./-][0-9]{{2,4}}|(?:{_DAY} {MONTH}|{MONTH}\.? {_DAY})(?:,? [0-9]{{4}})?)"
    r"(?:,? [0-9]{1,2}:[0-9]{2}(?: ?[AaPp][Mm])?(?: (?=[A-Z]))?+|(?=[:\n]| [-–—] ))(?:: ?| [-–—] |(?=\n)|(?<= ))"
)
_LYRIC_SITE = r"\n[0-9]+ Contributors?[^\n]*?Lyrics|\nYou might also like(?=[\n\[])|[0-9]*Embed(?=\n)"
_LINE_NUMBER = r" ([0-9]{0,3}[05])(?=\n)"
_SAMPLE_CHARACTERS = 20_000
_LONGEST_VERSE = 400  # characters, on average

SECTION_LABELS = "section labels"


def without_furniture(text: str) -> tuple[str, Counter[str]]:
    """Tidied `text` less its furniture, and how much of each kind went."""
    text, removed = f"\n{text}\n", Counter[str]()
    for kind, hint, remove in _KINDS:
        if any(each in text for each in hint):
            text, count = remove(text)
            removed[kind] += count
    return text.strip(), +removed


def _sample(text: str) -> str:
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)
    return text[start : start + _SAMPLE_CHARACTERS]


def _section_labels(text: str) -> tuple[str, int]:
    if not re.search(
        r"(?i)\n[\[(]?(?:chorus|verse|refrain|hook|intro|couplet|verso|coro|припев|[0-9:]{5}\.)", _sample(text)
    ):
        return text, 0
    labels, times = re.findall(_SECTION_LINE, text), re.findall(_LYRIC_TIME, text)
    if len(times) > 2:
        return re.sub(_LYRIC_TIME, "\n", text), len(times)
    if len(labels) < 2 and not any(label.startswith("\n[") for label in labels):
        return text, 0
    return re.subn(f"{_SECTION_LINE}|{_BRACKETED_LINE}", "\n", re.sub(_REPEAT, "", re.sub(_LYRIC_SITE, "\n", text)))


def _wiki_headings(text: str) -> tuple[str, int]:
    if "\n==" not in text and "edit" not in "".join(re.findall(r"\[[^\[\]\n]{4,14}\]\n", text)):
        return text, 0
    return re.subn(_WIKI_HEADING, "\n", re.sub(_WIKI_APPENDIX, "\n", text))


def _note_marks(text: str) -> tuple[str, int]:
    text, tags = re.subn(f" ?{_WIKI_TAG}", "", text) if "needed]" in text or "?]" in text else (text, 0)
    if len(re.findall(_ATTACHED_MARK, text)) + tags < 2:
        return text, tags
    text = re.sub(rf"\n(?:{_NOTE_MARK}|\^) [^\n]+(?:\n[a-z][^\n]*)*", "\n", text)  # the notes themselves
    text, marks = re.subn(
        _NOTE_MARKS,
        "",
        text,
    )
    return text, tags + marks


def _verse_numbers(text: str) -> tuple[str, int]:
    """Verses count up one by one, unlike the times in a diary."""
    sample = _sample(text)
    if not re.search(r"[0-9][:.][0-9]", sample):
        return text, 0
    numbers = [int(verse) for verse in re.findall(_VERSE_NUMBER, re.sub(r"(?<=[.,;:]) (?=[0-9]+:)", "\n", sample))]
    if not _counts_up(numbers) or len(numbers) * 10 < sample.count("\n"):
        return text, 0
    text = re.sub(r"\n(?:Chapter|CHAPTER) [0-9]+(?=\n)", "\n", text)  # or its first verse might pass for its title
    text, count = re.subn(_VERSE_NUMBER, "\n\n", text)
    return re.sub(_INNER_VERSE_NUMBER, "", text), count


def _item_numbers(text: str) -> tuple[str, int]:
    sample = _sample(text)
    if not re.search(r"\n[\[(]?[0-9]", sample):
        return text, 0
    numbers = [int(number) for number in re.findall(_ITEM_NUMBER, sample)]
    lines = len(list(filter(None, sample.split("\n"))))
    is_whole = len(text) <= _SAMPLE_CHARACTERS
    if not _counts_up(numbers) or len(numbers) * 3 < lines or (is_whole and numbers[0] > 1) or max(numbers) > 1500:
        return text, 0
    dates = re.findall(rf"\n[0-9]+\.? {MONTH}\b", sample)
    amounts = re.findall(r"\n[0-9]+ [a-z]", sample)  # 1 egg, 2 pears
    return re.subn(_ITEM_NUMBER, "\n\n", text) if (len(dates) + len(amounts)) * 2 < len(numbers) else (text, 0)


def _running_numbers(text: str) -> tuple[str, int]:
    """Verses that are numbered within their paragraphs, as a Bible's are on the web."""
    sample = _sample(text)
    if not re.search(r"\. [0-9]", sample):
        return text, 0
    numbers = [int(number) for number in re.findall(_RUNNING_NUMBER, sample)]
    is_dense = len(numbers) >= max(4, len(sample) / _LONGEST_VERSE) and not re.search(rf"[0-9] {MONTH}\b", sample)
    are_amounts = len(re.findall(r"[0-9] [a-z]", sample)) * 2 > len(numbers)
    return re.subn(_RUNNING_NUMBER, "", text) if is_dense and not are_amounts and _counts_up(numbers) else (text, 0)


def _entry_dates(text: str) -> tuple[str, int]:
    sample = _sample(text)
    if not re.search(r"\n[\w ,.]{0,22}[0-9]", sample) or len(re.findall(_ENTRY_DATE, sample)) < 2:
        return text, 0
    return re.subn(_ENTRY_DATE, "\n\n", text)


def _line_numbers(text: str) -> tuple[str, int]:
    """An edition of verse numbers every fifth or tenth line."""
    sample = _sample(text)
    if "0\n" not in sample:
        return text, 0
    found = [(int(match[1]), match.start()) for match in re.finditer(_LINE_NUMBER, sample)]
    steps = [
        after - before in (5, 10) and after - before <= sample.count("\n", start, end) <= 3 * (after - before)
        for (before, start), (after, end) in itertools.pairwise(found)
    ]
    return re.subn(_LINE_NUMBER, "", text) if steps and sum(steps) * 2 > len(steps) else (text, 0)


def _counts_up(numbers: list[int]) -> bool:
    rises = sum(after == before + 1 for before, after in itertools.pairwise(numbers))
    restarts = sum(after == 1 and before > 1 for before, after in itertools.pairwise(numbers))
    return rises >= 2 and rises + restarts >= 0.8 * (len(numbers) - 1)


# Each kind, the characters of which a text must have one, and what removes it.
_KINDS: list[tuple[str, str, Callable[[str], tuple[str, int]]]] = [
    (SECTION_LABELS, "\n", _section_labels),
    (HEADINGS, "=[", _wiki_headings),
    ("verse numbers", digits, _verse_numbers),
    ("verse numbers", digits, _running_numbers),
    ("dates of entries", digits, _entry_dates),
    ("numbers of items", digits, _item_numbers),
    ("note marks", "[", _note_marks),
    ("line numbers", "0", _line_numbers),
]
