"""Discord: DiscordChatExporter's JSON, CSV and text, the API's JSON, and the package of one's own data."""

import re
from collections.abc import Iterable, Iterator

from markos.text.cleaning.labels import is_topic
from markos.text.formats.records import Document, Record
from markos.text.message import ATTACHMENT, BOT, NOTICE, Conversation, Message
from markos.text.platforms.logs import page, pages
from markos.text.platforms.markup import from_chat_markdown
from markos.text.platforms.platform import Platform, has, has_any, items, part, string
from markos.text.sources import FileOrigin

KIND = "Discord chat"
_WRITTEN = ("Default", "Reply", 0, 19, None)  # types of message
_DIRECT_CHANNELS = ("DM", "GROUP_DM", 1, 3)
# CSV and text have no field for the type, so the exporter's own wording tells.
_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Left the group|Started a thread|Changed the channel (?:icon|name)"
    r"|(?:Added|Removed) .{1,80} (?:to|from) the group|(?:Added|Removed) a recipient"
    r"|Started a call(?: that lasted [\d,.]+ minutes)?)\.|Changed the channel name: .*"
)
# They don't mark bots either. These are the commonest.
_BOT = re.compile(
    r"(?:MEE6|Dyno|Carl-bot|Dank Memer|Mudae|Tatsu|Rythm|Groovy|Clyde#0000|.*(?:[a-z ]Bot|[_-]bot))(?:#\d{4})?"
)
_REFERENCE = re.compile(r"<(?:(?:@[!&]?|#|a?:\w+:)[0-9]+|t:[0-9]+(?::\w)?)>")
_BRACKETED_LINK = re.compile(r"<(https?://[^\s<>]+)>")
_DISCRIMINATOR = re.compile(r"#[0-9]{4}$")
_HEADER = re.compile(r"\n\[(?=[^\]\n]*\d[:.]\d\d)\d[^\]\n]{8,40}\] ([^\n]{1,80}?)(?: \(pinned\))?(?=\n)")
_RULE = re.compile(r"\n={20,}\n")
_EXTRAS = re.compile(r"\n\{(?:Attachments|Reactions|Embed|Stickers|Forwarded Message)\}\n")


def _message(record: Record) -> Message:
    author = part(record, "author")
    if record.get("type") not in _WRITTEN:
        return Message(left_out=NOTICE)
    if author.get("isBot") or author.get("bot") or record.get("webhook_id"):
        return Message(left_out=BOT)
    text = string(record, "content")
    if not text and (record.get("attachments") or record.get("stickers")):
        return Message(left_out=ATTACHMENT)
    for mentioned in items(record, "mentions"):  # a nickname may have spaces, and a mention has to be one word
        if isinstance(mentioned, dict) and " " in (name := string(mentioned, "nickname", "name")):
            text = text.replace(f"@{name}", "@" + "_".join(name.split()))
    return Message(text, string(author, "name", "username"), alias=string(author, "nickname", "global_name"))


def _untyped(text: str, author: str) -> Message:
    if _NOTICE.fullmatch(text):
        return Message(left_out=NOTICE)
    if _BOT.fullmatch(author):
        return Message(left_out=BOT)
    return Message(text, author, alias=_DISCRIMINATOR.sub("", author) if "#" in author else "")


def _with_channel(records: Iterable[Record], origin: FileOrigin) -> Iterator[Record]:
    """The package has a folder for each channel. Only one that names its server is known not to be direct."""
    channel = next(Document(origin.neighbour("channel.json") or b"{}", "channel.json").records(""), {})
    kind = channel.get("type")
    is_direct = kind in _DIRECT_CHANNELS or "recipients" in channel or (kind is None and "guild" not in channel)
    for record in records:
        yield record | {"visibility": "direct"} if is_direct and not origin.named else record


def _to_plain(text: str) -> str:
    return from_chat_markdown(_BRACKETED_LINK.sub(r"\1", _REFERENCE.sub("", text)))


def _is_message(record: Record) -> bool:
    signs = ("isBot", "discriminator", "nickname", "global_name")
    return "content" in record and (has_any(part(record, "author"), *signs) or has(record, "author", "isPinned"))


EXPORT = Platform(KIND, ("messages", ""), _is_message, ("content",), _message, _to_plain)
TABLE = Platform(
    KIND,
    ("",),
    lambda record: has(record, "author", "date", "content") and has_any(record, "authorid", "attachments"),
    ("content",),
    lambda record: _untyped(string(record, "content"), string(record, "author")),
    _to_plain,
)
PACKAGE = Platform(
    "Discord messages",
    ("",),
    lambda record: has(record, "ID", "Timestamp", "Contents") or has(record, "id", "timestamp", "contents"),
    ("contents",),
    lambda record: Message(string(record, "Contents", "contents")),
    _to_plain,
    complete=_with_channel,
)


def log(text: str, sure: bool) -> Conversation | None:
    """In the text export, a line with the time and the author stands over each message."""
    top = page(text[:5000])
    has_banner = bool(re.match(r"\s*={20,}\s+Guild: ", top))
    authors = _HEADER.findall(top)
    are_handles = not any(" " in author or is_topic(author) for author in authors)
    is_regular = _HEADER.match(top) and len(authors) > len(set(authors)) > 1 and are_handles
    if not (has_banner or is_regular or (_EXTRAS.search(top) and authors) or (sure and _HEADER.match(top))):
        return None
    return Conversation(KIND, (message for each in pages(text, _HEADER) for message in _logged(each)), _to_plain)


def _logged(text: str) -> Iterator[Message]:
    _, *pieces = _HEADER.split(text)
    bodies = (_RULE.split(_EXTRAS.split(body, 1)[0], 1)[0].strip() for body in pieces[1::2])
    return map(_untyped, bodies, pieces[::2])
