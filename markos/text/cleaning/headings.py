"""Telling headings and tables of contents from prose, where no markup does."""

import itertools
import re

_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER_WORD = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|fifth|eighth|ninth|twelfth"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ie)|last|premier)(?:th)?"
)
_CHAPTER = "Chapter|Chapitre|Kapitel|Capítulo|Capitolo|Hoofdstuk|Глава"
_DIVISION = "Book|Part|Volume|Act|Scene|Canto|Stave|Section|Letter|Sonnet|Livre|Partie|Buch|Teil|Часть"
DIVISION_WORD = f"{_CHAPTER}|{_CHAPTER.upper()}|{_DIVISION}|{_DIVISION.upper()}|第"
_NUMBERED = re.compile(
    rf"(?:(?P<chapter>{_CHAPTER}|{_CHAPTER.upper()})|{_DIVISION}|{_DIVISION.upper()}) "
    rf"(?:[0-9]{{1,3}}|{_ROMAN}|(?i:(?:the )?{_NUMBER_WORD}(?:[- ]{_NUMBER_WORD})?))(?![\w'’])(?P<mark>[ .:—–-]*)"
)
_CHINESE_CHAPTER = re.compile(r"第[0-9〇零一二三四五六七八九十百千]+[章回节節卷](?: [^。！？]{1,30})?")
_NUMERAL = re.compile(rf"(?:[0-9]{{1,4}}|{_ROMAN})(?:[.)]?$|[.)]? )", re.MULTILINE)
_PAGE_NUMBER = re.compile(r" [0-9]{1,4}$")
_CONTENTS = re.compile(
    r"(?:(?:table of )?contents(?: of vol[\w. ]{0,15})?|(?:list of )?illustrations"
    r"|table des matières|inhalt(?:sverzeichnis)?|índice|содержание|оглавление|目录)[.:]?",
    re.IGNORECASE,
)
_STOCK_HEADING = re.compile(
    r"(?:THE END|FINIS|(?:AUTHOR['’]S )?(?:PREFACE|INTRODUCTION)|PROLOGUE|EPILOGUE|POSTSCRIPT|APPENDIX|FOOTNOTES)[.:]?"
    r"|END OF (?:THE )?(?:\w+ )?(?:VOL|BOOK|PART)[\w. ]{0,15}|#{1,6} .*"
)
_SMALL_WORDS = frozenset(
    "a an and as at but by for from in into no nor of off on or over the to under up upon with "  # noqa: SIM905
    "de des du la le les van von".split()
)
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_OPENING_QUOTES = tuple("\"'“‘«„—–-(")
_CLOSERS = "\"'”’»“)]」』 "
_STOPS = tuple(".!?…。！？")
_PAUSES = tuple(",;:—–-，；：")
_LONGEST_HEADING = 400  # characters: Victorian chapter titles fill several lines
_LONGEST_TITLE = 15  # words, unless in capitals
_WRAP_WIDTH = 50  # a shorter line was ended by its writer
_PROSE_SHARE = 0.8
_LONGEST_POST = 500  # characters
_POST_HABIT = r"[\U0001f300-\U0001faff\u2764]|(?<!\S)[#@][^\W\d]"  # an emoji, a hashtag or a mention


def is_punctuated(block: str) -> bool:
    """Whether `block` ends as prose does: in a stop, or in a pause that leads on to the next block."""
    return block.rstrip(_CLOSERS).endswith(_STOPS + _PAUSES)


def ends_in_stop(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def ends_in_pause(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_PAUSES)


def is_contents_heading(line: str) -> bool:
    return not line[:1].islower() and bool(_CONTENTS.fullmatch(line))


def is_chapter_heading(line: str) -> bool:
    """*Chapter 4* or *Book the First: The Flood*, but not *Chapter 4 was dull.*"""
    numbered = _NUMBERED.match(line)
    if not numbered:
        return bool(_CHINESE_CHAPTER.fullmatch(line))
    title = line[numbered.end() :]
    return not title or (len(title) < _LONGEST_HEADING and _is_capitalised(title))


def without_headings(blocks: list[str], *, lines: bool, among_prose: bool = False) -> list[str]:
    """The blocks that are the text itself.

    A bare *Good Morning* is a title in a book and a message in a chat, so titles are
    looked for only among punctuated paragraphs, which with `lines` must be stanzas.
    """
    has_titles = len(blocks) > 1 and _has_prose(blocks) and (_has_stanzas(blocks) if lines else not _are_posts(blocks))
    if not blocks or not (has_titles or among_prose):
        return [block if lines else _without_title_line(block) for block in blocks if not is_chapter_heading(block)]
    kept = []
    in_contents = awaits_title = False
    opens_with_title = blocks[0].isupper() and blocks[0].endswith(".") and _is_chapter_title(blocks[0])
    for block in blocks[opens_with_title:]:
        if _CONTENTS.match(block) and is_contents_heading(block.partition("\n")[0]) and _is_contents_entry(block):
            in_contents = True
        elif in_contents and _is_contents_entry(block):
            continue
        elif is_chapter_heading(block) or _is_wordy_chapter_heading(block):
            awaits_title = not lines and bool(_NUMBERED.fullmatch(block))
        elif awaits_title and _is_chapter_title(block):
            awaits_title = False
        elif not _is_title(block) or (lines and "\n" in block):
            in_contents = awaits_title = False
            kept.append(block if lines else _without_title_line(block))
    return kept


def without_title_page(blocks: list[str]) -> list[str]:
    """A book's blocks, from its first sentence on."""

    def is_front_matter(block: str) -> bool:
        if len(block) > _LONGEST_HEADING // 2 or block.startswith(_OPENING_QUOTES) or block.endswith(("!", "?")):
            return False
        is_fragment = block[0].islower() or not is_punctuated(block)
        return is_fragment or sum(map(str.isupper, block)) > len(block) / 2

    return list(itertools.dropwhile(is_front_matter, blocks)) or blocks


def _has_prose(blocks: list[str]) -> bool:
    punctuated = other = 0
    for previous, block in itertools.pairwise(["", *blocks]):
        if is_punctuated(block):
            punctuated += len(block)
        elif not (_is_title(block) or _NUMERAL.match(block) or _NUMBERED.match(block) or _NUMBERED.match(previous)):
            other += len(block)
    return punctuated > _PROSE_SHARE * (punctuated + other)


def _are_posts(blocks: list[str]) -> bool:
    """Whether every block is as short as a post, and they are either very short or show a post's habits."""
    if len(blocks) < 4 or any(len(block) > _LONGEST_POST or _is_division(block) for block in blocks):
        return False
    if any(re.search(_POST_HABIT, block) for block in blocks):
        return True
    sentences = [block for block in blocks if is_punctuated(block)]
    has_one_title = _is_title(blocks[0]) and not any(map(_is_title, blocks[1:]))
    return not has_one_title and sum(map(len, sentences)) < _WRAP_WIDTH * len(sentences) and "\n" not in "".join(blocks)


def _is_division(block: str) -> bool:
    return bool(_NUMBERED.match(block) or _STOCK_HEADING.fullmatch(block) or is_contents_heading(block))


def _has_stanzas(blocks: list[str]) -> bool:
    in_stanzas = sum(len(block) for block in blocks if "\n" in block)
    return in_stanzas > sum(map(len, blocks)) / 2


def _is_capitalised(text: str) -> bool:
    """In capitals, or In the Style of a Title."""
    if text.isupper():
        return True
    words = _WORD.findall(text)
    if not 0 < len(words) <= _LONGEST_TITLE or not words[0][0].isupper():
        return False
    return all(word[0].isupper() or word in _SMALL_WORDS for word in words)


def _is_title(block: str) -> bool:
    """A title, a byline or a number. Shouts and answers differ: they have quotes or a stop."""
    if len(block) > _LONGEST_HEADING or block.startswith(_OPENING_QUOTES):
        return False
    if _STOCK_HEADING.fullmatch(block) or _NUMERAL.fullmatch(block) or block == "by":
        return True
    if is_punctuated(block):
        numeral = _NUMERAL.match(block)
        return numeral is not None and numeral[0].endswith(". ") and _is_capitalised(block[numeral.end() :])
    return _is_capitalised(block.removeprefix("by "))


def _is_wordy_chapter_heading(block: str) -> bool:
    """*Chapter 4. In which a boat is lost*, perhaps wrapped."""
    numbered = _NUMBERED.match(block)
    if not numbered or not numbered["chapter"] or len(block) > _LONGEST_HEADING:
        return False
    if 0 <= block.find("\n") < _WRAP_WIDTH or not block[numbered.end() :][:1].isupper():
        return False
    return bool(numbered["mark"].strip()) or not is_punctuated(block)


def _is_chapter_title(block: str) -> bool:
    """Whether the block after a bare *Chapter 4* is its title."""
    if len(block) > _LONGEST_HEADING or block.startswith(_OPENING_QUOTES):
        return False
    return not is_punctuated(block) or (_is_capitalised(block) and not block.endswith(("!", ",")))


def _is_contents_entry(block: str) -> bool:
    if _NUMBERED.match(block) or _PAGE_NUMBER.search(block[-5:]) or _is_capitalised(block):
        return not block.startswith(_OPENING_QUOTES) or not is_punctuated(block)
    lines = block.split("\n")
    if sum(bool(_NUMERAL.match(line) or _NUMBERED.match(line)) for line in lines) > len(lines) // 4 + 1:
        return True
    return len(block) <= _LONGEST_HEADING and not is_punctuated(block)


def _without_title_line(block: str) -> str:
    """A paragraph, less a title that sits on it with no blank line between."""
    end = block.find("\n", 0, _WRAP_WIDTH // 2 + 10)
    if end < 0:
        return block
    title, rest = block[:end], block[end + 1 :]
    starts_afresh = (rest[0].isupper() or rest.startswith(_OPENING_QUOTES)) and is_punctuated(rest)
    is_short = len(rest.partition("\n")[0]) > end + 15
    return rest if starts_afresh and is_short and _is_title(title) else block
