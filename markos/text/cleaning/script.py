"""Plays, screenplays and transcripts, in which a name opens each speech."""

import re
from collections import Counter
from collections.abc import Iterator

from markos.text.cleaning.headings import is_chapter_heading, is_punctuated
from markos.text.cleaning.labels import is_topic
from markos.text.message import DIRECTION, SPEAKER_MARK, Message

_CAPITALS = r"[^\W\da-zà-ÿа-я_][^\Wa-zà-ÿа-я_]*+(?:(?:\. |[ '’&-]| #)[^\Wa-zà-ÿа-я_]++){0,4}"
_NAME = r"[^\W_][\w'’-]*+(?:\.? [\w'’#&-]++){0,4}"
_ASIDE = r"(?:,? ?[(\[][^()\[\]\n]{1,80}[)\]])*"
_TIME = r"(?:[\[(]?[0-9]{1,2}:[0-9:]{2,5}[\])]? )?"
_CUES = (  # compiled on first use
    rf"\n{_TIME}({_NAME}){_ASIDE} ?[:：](?: |(?=\n)|(?<=：))",  # Ada: Hello.
    rf"\n({_CAPITALS}){_ASIDE}\.(?:[ —]|--|(?=\n))",  # ADA. Hello.
    rf"\n\n({_CAPITALS}){_ASIDE}(?=\n[^\n])",  # ADA, above her speech
)
_MARKED_CUE = rf"\n{SPEAKER_MARK}([^\n]*?)[:.]?(?=\n)"
_DIRECTION = (
    r"\[[^\[\]]{1,1000}+\]\.?|(?:(?<![^\n])|(?<=[.!?…—] ))\([^()]{1,500}+\)\.?|\([a-z]+(?:s|ing|ly|ter|se)\)|\(beat\)"
    r"|(?<![^\n])\[?(?:(?:Re-enter|Enter|Exit) (?:[a-z]+ )?[A-Z][^\n?!]*|Exeunt\b[^\n]*|Exit\.?)(?![^\n])"
    r"|(?<=[.!?]) \[?(?:Exit|Exeunt)\b[^\n]{0,40}(?![^\n])"
)
_SCENE = (
    r"\n(?:(?:[0-9]+ )?(?:INT|EXT)[./][^\n]*|(?:SCENE|Scene|ACT|Act) (?:[0-9]+|[IVX]+|[A-Z]{3,5})\b(?:[.:][^\n]*)?"
    r"|(?:FADE|CUT|DISSOLVE) [A-Z :.]+|CURTAIN\.?|THE END\.?)(?=\n)"
)
_NOT_A_NAME = (
    r"[IVXLC]+|[0-9 ]+|MRS?|DR|ST|INT|EXT|(?:FADE|CUT|DISSOLVE) .*|.*\b(?:said|says|asked|wrote|is|was|are)\b.*"
)
_SAMPLE_CHARACTERS = 10_000
_LONGEST_TURN = 2000  # characters, on average


def speeches(text: str, *, sure: bool) -> tuple[str, list[Message]] | None:
    """What comes before the first speech, and the speeches, if tidied `text` is a script.

    With `sure`, the user has said that it has speakers, so less evidence is needed.
    """
    text = f"\n\n{text}\n"
    cue = _MARKED_CUE if text.count(SPEAKER_MARK) >= 2 - sure else _likeliest_cue(text, sure)
    if not cue:
        return None
    is_screenplay = bool(re.search(r"\n(?:[0-9]+ )?(?:INT|EXT)[./]", text))
    text = re.sub(_SCENE, "\n", text)
    cues = [match for match in re.finditer(cue, text) if cue is _MARKED_CUE or _is_speaker(match[1])]
    if not cues:
        return None
    ends = [match.start() for match in cues[1:]] + [len(text)]
    turns = [
        message
        for match, end in zip(cues, ends, strict=True)
        for message in _turn(match[1], text[match.end() : end].strip(), is_screenplay)
    ]
    return "" if is_screenplay else _without_directions(text[: cues[0].start()]), turns


def _likeliest_cue(text: str, sure: bool) -> str | None:
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)
    sample = text if sure else text[start : start + _SAMPLE_CHARACTERS]
    if not sure and len(re.findall(r"\n(?:[^\n:：]{1,90}[:：]|[^\na-z]{2})", sample)) < 3:
        return None
    scores = {cue: _evidence(cue, sample, sure) for cue in (_CUES[:1] if sample.isupper() else _CUES)}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def _evidence(cue: str, sample: str, sure: bool) -> int:
    """How many speeches it finds, if they are by several people who take turns, and make up the text."""
    found = list(re.finditer(cue, sample))
    cues = [match for match in found if _is_speaker(match[1])]
    if sure:
        return len(cues)
    counts = Counter(match[1].casefold() for match in cues)
    recurring = sum(count for count in counts.values() if count > 1)
    is_short_scene = cue is _CUES[0] and len(cues) < 8 and all(match[1].isupper() for match in cues)
    if (
        len(counts) < 2
        or len(cues) < 3
        or (recurring * 2 < len(cues) and not is_short_scene)
        or len(cues) * 3 < len(found) * 2
    ):
        return 0
    blocks = [
        block for block in re.sub(_SCENE, "", sample).split("\n\n") if block.strip() and block.strip()[0] not in "[("
    ]
    is_dense = len(cues) * 5 >= len(blocks) * 2 and len(cues) * _LONGEST_TURN > len(sample)
    # Over a poem or a diary's entry, a title in capitals may come twice, but not most of the time.
    return len(cues) if is_dense and (len(cues) < 8 or len(counts) * 3 <= len(cues) * 2) else 0


def _is_speaker(name: str) -> bool:
    words = name.split()
    is_proper = len(words) == 1 or not (words[0][0].islower() or (words[-1][0].islower() and len(words) > 2))
    return is_proper and not (is_topic(name) or is_chapter_heading(name) or re.fullmatch(_NOT_A_NAME, name))


def _turn(name: str, text: str, is_screenplay: bool) -> Iterator[Message]:
    """In a screenplay a speech is one paragraph, and what follows it is action."""
    speech, _, action = text.partition("\n\n") if is_screenplay else (text, "", "")
    blocks = _without_directions(speech).split("\n\n")
    spoken = [block for at, block in enumerate(blocks) if not at or is_punctuated(block) or not block.isupper()]
    yield Message("\n\n".join(spoken), name) if any(spoken) else Message(left_out=DIRECTION)
    if action:
        yield Message(left_out=DIRECTION)


def _without_directions(text: str) -> str:
    text = re.sub(
        r"(?m)^ +| +$| (?=[ ,.;!?])", "", re.sub(_DIRECTION, "\x01", text).replace("\n\x01\n", "\n").replace("\x01", "")
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip()
