"""Reading the lines of a block list as people write them: numbered, commented, quoted, or several to a line."""

import re
from collections.abc import Iterator

from markos.errors import BadRequest

_RULE = re.compile(r"[-=_]{3,}|[\[\]{}(),]+;?")  # a line that only decorates, or brackets a list
_BULLET = re.compile(r"(?:(?:[-*+•·‣◦–—>]|\(?\d{1,6}[.)]|\[[ xX]?\])\s+|\d{1,6}[.)](?=[^\W\d])|•)+")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!\w)|//).*|^#\w+\s+[^#\s,;|].*|(?<=\w)\s+\([^()]*\)$|(?<=\w)#\s.*")
_TRAILING_TAG = re.compile(r"(?<=[^,;|\s])\s+#.*")
_PROGRAM_BRACKET = re.compile(r"^\[(?=[\"'])|(?<=[\"'])\]$")
_ITEM = re.compile(r"""\s*(?:"[^"]+"|“[^”]+”)\s*(?![^,;|\t\]])|(?:\S+://\S+?(?=[,;|\s]|$)|[^,;|\t/，、；])+""")
_EMOTICON = re.compile(r"[:;=]['-]?[()DPpOo/|]|</?3+")
_EMOJI = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|(?:[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]*(?:\u200d.\ufe0f?)*)"
)
_WRAPPING = " \t\"'“”‘’«»`[](){}.!?:"
_UNCLEAR = re.compile(r"[\\^\[\]{}()=]|\w\?\w|\w: | [-–—] | ->? |\.\+|^/.+/\w*$")


def entries(line: str, place: str) -> Iterator[str]:
    """The words, phrases and symbols that a line lists. `place` says where the line is, if it has to be refused."""
    listed = line.strip()
    if _RULE.fullmatch(listed) and len(listed) > 1:
        return
    if _EMOTICON.fullmatch(listed) or (len(listed) == 1 and listed != "*"):
        yield listed
        return
    if (bullet := _BULLET.match(listed)) and listed[bullet.end() :]:
        listed = listed[bullet.end() :]
    listed = _COMMENT.sub("", listed).replace("(s)", "")
    if not listed.startswith("#"):
        listed = _TRAILING_TAG.sub("", listed)
    listed = _PROGRAM_BRACKET.sub("", listed)
    for item in _ITEM.findall(listed):
        yield from _EMOJI.findall(item)
        for part in re.split(r"\s(?=[#@])", _EMOJI.sub(" ", item).strip()):
            entry = part if _EMOTICON.fullmatch(part) or not re.search(r"[\w*]", part) else _unwrapped(part)
            if not _EMOTICON.fullmatch(entry) and _is_unclear(entry):
                raise BadRequest(
                    f"{place}: can't understand {line.strip()!r}. List words, phrases or emoji, with commas between "
                    "them, * for any letters, and # before a comment."
                )
            if entry:
                yield entry


def _unwrapped(item: str) -> str:
    return " ".join(item.replace(".*", "*").strip(_WRAPPING).split())


def _is_unclear(entry: str) -> bool:
    is_only_wildcard = "*" in entry and not re.search(r"[^\W_]", entry)
    return is_only_wildcard or ("://" not in entry and _UNCLEAR.search(entry) is not None)
