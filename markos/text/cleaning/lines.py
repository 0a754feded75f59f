"""What a line break means: a wrapped line, the end of a paragraph, or the end of a sentence that has no stop."""

import itertools
import re
from enum import Enum, auto

from markos.text.cleaning.headings import ends_in_pause, ends_in_stop, is_punctuated

_INNER_STOP = re.compile(r"[.!?](?:(?<=[a-z]{2}.)|(?<=[A-Z]{4}.))[\"'”’)]? [\"“‘]?[A-Z]|[。！？](?=\w)")
_SAMPLE_BLOCKS = 300
_SAMPLE_LINES = 300  # of one block
_WRAP_WIDTH = 50  # a shorter line was ended by its writer
_LINE_LENGTH = 100  # the most characters that a list's lines have on average
_LONGEST_LINE = 400
_RAGGED_EDGE = 20  # characters


class Breaks(Enum):
    WRAP = auto()
    PARAGRAPH = auto()
    SENTENCE = auto()


def meaning_of_breaks(blocks: list[str]) -> Breaks:
    """Judged over the whole text, since any one paragraph may mislead."""
    sample = [block.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] for block in _spread(blocks) if "\n" in block]
    broken = [pair for lines in sample for pair in itertools.pairwise(lines)]
    count = len(broken) + len(sample)
    if count < 3 or count < len(_spread(blocks)) - len(sample):
        return Breaks.WRAP
    stopped = sum(ends_in_stop(line) for line, _ in broken)
    paused = sum(ends_in_pause(line) for line, _ in broken)
    long_lines = [line for line, _ in broken if len(line) >= 2 * _WRAP_WIDTH]
    if len(long_lines) * 5 >= len(broken) and sum(map(ends_in_stop, long_lines)) >= 0.8 * len(long_lines):
        return Breaks.PARAGRAPH
    if sum(len(lines) for lines in sample if _is_wrapped(lines)) * 2 > count:
        return Breaks.WRAP
    if count >= 5 and stopped >= 0.4 * len(broken) and paused < 0.1 * len(broken):
        return Breaks.PARAGRAPH
    in_sentences = sum(len(lines) for lines in sample if _ends_as_prose(lines))
    is_bare_list = count >= 8 * len(sample) and paused + stopped < 0.1 * len(broken) and not _runs_on(broken)
    return Breaks.SENTENCE if in_sentences * 2 < count or is_bare_list else Breaks.WRAP


def are_single_sentences(paragraphs: list[str]) -> bool:
    """Whether they are headlines, lyrics or the like, which have no stops for a parser to go by."""
    sample = _spread(paragraphs)
    if (
        len(sample) < 3
        or sum(map(len, sample)) > _LINE_LENGTH * len(sample)
        or max(map(len, paragraphs)) > _LONGEST_LINE
    ):
        return False
    with_full_stops = sum(each.endswith((".", "。")) for each in sample)
    with_several = sum(
        bool(re.search(r"(?:[a-z]{3}|\b[a-z]{2}|[A-Z]{4})(?:[.!?]+ |\.{2,})\w", each)) for each in sample
    )
    is_bare = with_full_stops * 3 < len(sample) and sum(map(ends_in_stop, sample)) * 2 <= len(sample)
    return is_bare and with_several * 10 <= len(sample)


def own_paragraphs(lines: list[str]) -> list[str]:
    """Each line stands alone, unless it is plainly a part of a sentence that ends on a later one."""
    paragraphs: list[str] = []
    run: list[str] = []
    for line in filter(None, lines):
        if run and not (line[0].islower() and (run[0][0].isupper() or len(run[-1]) >= _WRAP_WIDTH)):
            paragraphs += run
            run = []
        run.append(line)
        if ends_in_stop(line):
            paragraphs.append("\n".join(run))
            run = []
    return paragraphs + run


def _spread(items: list[str]) -> list[str]:
    return items[:: len(items) // _SAMPLE_BLOCKS + 1]


def _is_wrapped(lines: list[str]) -> bool:
    """Lines fill one width and go on in lower case, or sentences end in the middle of them."""
    full, width = lines[:-1], max(map(len, lines))
    running_on = sum(line[0].islower() and not ends_in_stop(above) for above, line in zip(full, lines[1:], strict=True))
    is_even = width >= _WRAP_WIDTH and sum(len(line) > width - _RAGGED_EDGE for line in full) >= 0.9 * len(full)
    has_inner_stops = sum(bool(_INNER_STOP.search(line)) for line in lines) >= 0.15 * len(lines)
    is_unspaced = all(" " not in line and not line.isascii() for line in lines)
    if is_unspaced:
        return has_inner_stops
    return running_on * 2 >= len(full) and (has_inner_stops or (is_even and any(map(ends_in_stop, lines))))


def _ends_as_prose(lines: list[str]) -> bool:
    """A list's last item may be a question."""
    is_list = len(lines) > 3 and not any(map(ends_in_pause, lines)) and not _runs_on(list(itertools.pairwise(lines)))
    return is_punctuated(lines[-1]) and not (is_list and lines[-1].endswith(("?", "!")))


def _runs_on(broken: list[tuple[str, str]]) -> bool:
    return sum(after[0].islower() or bool(_INNER_STOP.search(line)) for line, after in broken) > 0.2 * len(broken)
