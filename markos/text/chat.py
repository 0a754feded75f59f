"""Chat exports, in which a time and a sender open each message."""

import re

_DATE = r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4},? "
_TIME = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[AaPp]\.? ?[Mm]\.?)?"
_STAMP = re.compile(rf"^(?:\[(?:{_DATE})?{_TIME}\] |{_DATE}{_TIME} (?:- )?)", re.MULTILINE)
_SENDER = re.compile(r"<[^\s<>]{1,40}> |[^\s:]{1,30}(?: [^\s:]{1,30}){0,3}:\s")
_PLACEHOLDER = re.compile(
    r"<(?:Media omitted|attached: [^>]*|This message was edited)>|(?:image|video|audio|sticker|GIF) omitted"
    r"|(?:This message was deleted|You deleted this message)\.?|Messages and calls are end-to-end encrypted.*"
)


def messages(text: str) -> list[str] | None:
    """What people wrote, if tidied `text` is a chat export."""
    if not _STAMP.search(text, 0, 500):
        return None
    preamble, *entries = _STAMP.split(text)
    sent = [entry[sender.end() :].strip() for entry in entries if (sender := _SENDER.match(entry))]
    if len(sent) < 2 or len(sent) <= len(entries) / 2:
        return None
    written = (message.removesuffix(" <This message was edited>") for message in sent)
    return [preamble, *(message for message in written if not _PLACEHOLDER.fullmatch(message))]
