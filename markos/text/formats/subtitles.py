"""SubRip, WebVTT and SubViewer captions, with their sentences joined up again."""

import html
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from markos.text.characters import tidy
from markos.text.cleaning.headings import ends_in_stop
from markos.text.message import DIRECTION, NOTICE, Conversation, Message

_TIME = r"(?:[0-9]{1,3}:)?[0-9]{1,2}:[0-9]{1,2}(?:[.,:][0-9]{1,3})?"
# A cue may have a number or a name on the line above its times.
_CUE = re.compile(rf"(?:\n\n[^\n]*|\n[0-9]+)?\n({_TIME})(?: ?--> ?|,)({_TIME})[^\n]*")
_ASIDE = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b(?:[^\n]|\n(?!\n))*+")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>\n]+)>")
_TAG = re.compile(r"<rt>[^<>]*|</?[A-Za-z0-9][^<>\n]*>|\{\\[^{}\n]*\}|\{[yY]:\w\}")
_SOUND = re.compile(r"(?<![^\n])\[[^\[\]]*\]:|\[[^\[\]]*\]| ?\([^()]*\)|(?<!\S)\*[^*\n]+\*")
_TURN = re.compile(r"(?:[-–—](?!-)|>>+) ?")
_LABEL = re.compile(r"([^\W\d_a-z][^\Wa-z_]*(?:[ .'’#-]+[^\Wa-z_]+){0,3}) ?:(?: |$)")
_NAME = re.compile(r"([^\W\d_a-z][\w.'’-]*(?: [\w.'’-]+){0,3}): ")
_MUSIC = re.compile("[♪♫♬]")
_CREDIT = re.compile(
    r"(?i)(?:sub(?:title)?s?|sync(?:ed)?|caption(?:s|ing|ed)|ripped|translat(?:ed|ion))(?: (?:and|&) \w+)? by\b"
    r"|.*\bopensubtitles\b"
)
_PAUSE = 5.0  # seconds of silence that end a sentence
_LONGEST_SENTENCE = 1000  # characters


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def captions(content: str) -> Conversation:
    _, *pieces = _CUE.split(_ASIDE.sub("", "\n" + _with_gaps(content)))
    cues = [
        _Cue(_seconds(start), _seconds(end), list(filter(None, map(str.strip, _plain(body).split("\n")))))
        for start, end, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    ]
    return Conversation("subtitles", _sentences(_without_repeats(cues)), unit="passage")


def _with_gaps(content: str) -> str:
    """Tidied. Automatic captions hold a line of one space, which is not the blank line that ends a cue."""
    return tidy(re.sub(r"(-->[^\r\n]*\r?\n) \r?\n", r"\1", content))


def _seconds(time: str) -> float:
    whole, _, fraction = time.replace(",", ".").partition(".")
    return sum(int(part) * 60**at for at, part in enumerate(reversed(whole.split(":")[:3]))) + float(f"0.{fraction}0")


def _plain(body: str) -> str:
    body = _VOICE.sub(lambda voice: f"\n\0{voice[1]}\0", body.replace("\\N", "\n").replace("\\h", " "))
    return html.unescape(_TAG.sub("", body))


def _without_repeats(cues: list[_Cue]) -> Iterator[_Cue]:
    """Rolling captions show again the lines, or the words, that are already on the screen."""
    shown = _Cue(0, 0, [])
    is_rolling = sum(bool(_overlap(a, b)) for a, b in itertools.pairwise(cues)) * 4 >= len(cues)
    for cue in cues:
        lines = cue.lines
        if is_rolling and (repeated := _overlap(shown, cue)):
            lines = list(filter(None, "\n".join(lines)[repeated:].strip().split("\n")))
        yield cue._replace(lines=lines)
        shown = cue if cue.lines else shown


def _overlap(shown: _Cue, cue: _Cue) -> int:
    """How many characters at the start of `cue` are the last lines of the one before."""
    if cue.start - shown.end > 1:
        return 0
    text = " ".join(cue.lines) + " "
    tails = (" ".join(shown.lines[at:]) for at in range(max(0, len(shown.lines) - 4), len(shown.lines)))
    return next((len(tail) for tail in tails if text.startswith(f"{tail} ")), 0)


def _sentences(cues: Iterator[_Cue]) -> Iterator[Message]:
    cue_list = list(cues)
    lines = [line for cue in cue_list for line in cue.lines]
    # Automatic captions have no stops, so nothing shows where a sentence ends but the cue.
    has_stops = sum(map(ends_in_stop, lines)) * 20 >= len(lines)
    # A meeting's captions name the speaker in nearly every cue, in any letter case.
    are_named = sum(bool(cue.lines and _NAME.match(cue.lines[0])) for cue in cue_list) * 2 > max(len(cue_list), 2)
    labels = [_NAME] * are_named + [_LABEL]
    words, speaker, last_end = "", "", 0.0
    for cue in cue_list:
        text = _SOUND.sub("", "\n".join(cue.lines))
        if _CREDIT.match(text) or (cue.lines and not any(map(str.isalnum, text))):
            yield Message(left_out=NOTICE if _CREDIT.match(text) else DIRECTION)
            continue
        for at, line in enumerate(filter(None, map(str.strip, text.split("\n")))):
            name, is_new, line = _opening(line, labels)
            resumes = line.startswith(("...", "…")) and words.endswith(("...", "…"))
            if resumes:
                words, line = words.rstrip(".… "), line.lstrip(".… ")
            is_break = at == 0 and (not has_stops or cue.start - last_end > _PAUSE)
            if words and (is_new or (name or speaker) != speaker or is_break or _is_over(words, line, resumes)):
                yield Message(_MUSIC.sub("", words), speaker)
                words = ""
            speaker = name or ("" if is_new else speaker)
            words = f"{words} {line}".strip()
        last_end = cue.end
    if words:
        yield Message(_MUSIC.sub("", words), speaker)


def _opening(line: str, labels: list[re.Pattern[str]]) -> tuple[str, bool, str]:
    """The speaker that a line names, whether a dash opens it, and the rest."""
    name = ""
    if line.startswith("\0"):
        name, _, line = line[1:].partition("\0")
    turn = _TURN.match(line := line.strip())
    line = line[turn.end() :] if turn else line
    label = next(filter(None, (each.match(line) for each in labels)), None)
    if label and len(label[1]) > 1:
        name, line = label[1], line[label.end() :]
    return name, bool(turn), line


def _is_over(words: str, line: str, resumes: bool) -> bool:
    if _MUSIC.match(line) or _MUSIC.match(words[-1]) or len(words) > _LONGEST_SENTENCE:
        return True
    return (
        ends_in_stop(words)
        and not resumes
        and not line[:1].islower()
        and not re.search(r"\b(?:Mrs?|Ms|Dr|St)\.$", words)
    )
