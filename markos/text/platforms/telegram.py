"""Telegram Desktop's result.json, of one chat or of a whole account."""

from markos.text.formats.records import PARENT, Record
from markos.text.message import ATTACHMENT, BOT, NOTICE, PRIVATE, REPOST, Message
from markos.text.platforms.platform import Platform, has, has_any, items, part, string

_NOT_WRITTEN = ("blockquote", "expandable_blockquote", "pre", "bot_command")  # types of entity
_NOT_CHATS = ("saved_messages", "verification_codes")  # notes to oneself, and logins
_SERVICE = ("user777000", 777000)  # Telegram itself, which sends login codes


def _message(record: Record) -> Message:
    chat = part(record, PARENT)
    if record.get("type") == "service" or record.get("from_id") in _SERVICE:
        return Message(left_out=NOTICE)
    if chat.get("type") in _NOT_CHATS:
        return Message(left_out=PRIVATE)
    if has_any(record, "forwarded_from", "saved_from"):
        return Message(left_out=REPOST)
    sender = string(record, "from", "author")
    is_bots_own = chat.get("type") == "bot_chat" and sender == chat.get("name")
    if is_bots_own or has_any(record, "via_bot", "inline_bot_buttons") or sender.endswith((" Bot", "_bot")):
        return Message(left_out=BOT)
    text = "".join(map(_spelling, items(record, "text")))
    if not text and has_any(record, "photo", "file", "poll", "contact_information", "location_information"):
        return Message(left_out=ATTACHMENT)
    return Message(text, sender)


def _spelling(entity: object) -> str:
    if isinstance(entity, dict):
        return "\n" if entity.get("type") in _NOT_WRITTEN else string(entity, "text")
    return entity if isinstance(entity, str) else ""


EXPORT = Platform(
    "Telegram chat",
    ("messages", "chats.list.messages", "left_chats.list.messages", ""),
    lambda record: (
        record.get("type") in ("message", "service")
        and has(record, "text", "date")
        and has_any(record, "from", "from_id", "actor", "text_entities")
    ),
    ("text",),
    _message,
)
