"""IRC logs, as irssi, WeeChat, HexChat, mIRC and ZNC write them."""

import re
from collections.abc import Iterator

from markos.text.message import BOT, NOTICE, Conversation, Message
from markos.text.platforms.logs import page, pages

_STAMP = (
    r"(?:[\[(]?(?:[A-Z][a-z]{2} [ 0-9]?[0-9] |[0-9./-]{8,10}[ T])?"
    r"[0-9]{1,2}:[0-9]{2}[0-9:.+-]*+Z?(?: ?[AP]M)?[\])]?[ \t]++)"
)
_NICK = r"[^\W\d][\w\[\]\\`^{}|.-]{0,39}+"
_SAID = re.compile(rf"{_STAMP}?<[ @+%&~]?({_NICK})>(?:[ \t](.*)|$)|{_STAMP}(?<=\t)[@+%&~]?({_NICK})\t(.*)")
_EVENT = re.compile(rf"{_STAMP}|\s*(?:\*+|-[!-]-|-->|<--|--|===)\s|Session (?:Start|Close|Ident|Time)")
_ADDRESS = re.compile(rf"({_NICK})[:,] ")
_BOT = re.compile(r"(?:Chan|Nick|Memo)Serv|.*(?:[a-z]Bot|[_-]bot)")
_TAGS = frozenset({"p", "b", "i", "br", "li", "div", "td", "h1", "h2", "title"})  # of HTML, which look like nicks
_SAMPLE_CHARACTERS = 20_000


def log(text: str, sure: bool) -> Conversation | None:
    sample = [line for line in page(text[:_SAMPLE_CHARACTERS]).split("\n") if line.strip()]
    said = [match for line in sample if (match := _SAID.match(line)) and match[1] not in _TAGS]
    events = sum(bool(_EVENT.match(line)) and not _SAID.match(line) for line in sample)
    if len(said) < 2 or (len(said) + events < 0.8 * len(sample) and not sure):
        return None
    return Conversation("IRC log", _messages(text))


def _messages(text: str) -> Iterator[Message]:
    for part in pages(text, re.compile("\n")):
        lines = [_SAID.match(line) for line in part.split("\n") if line.strip()]
        nicks = {line[1] or line[3] for line in lines if line}
        yield from (_message(line, nicks) for line in lines)


def _message(line: re.Match[str] | None, nicks: set[str]) -> Message:
    if not line:
        return Message(left_out=NOTICE)
    nick, text = line[1] or line[3], line[2] or line[4] or ""
    if _BOT.fullmatch(nick):
        return Message(left_out=BOT)
    addressed = _ADDRESS.match(text)
    return Message(text[addressed.end() :] if addressed and addressed[1] in nicks else text, nick)
