"""Messenger and Instagram: message_1.json, and the JSON of end-to-end encrypted chats."""

import re

from markos.text.characters import compose
from markos.text.formats.records import Record
from markos.text.message import ATTACHMENT, BOT, DELETED, NOTICE, Message
from markos.text.platforms.platform import Platform, has, has_any, string

_WHO = r"(?:You|[^\W\d_a-z][\w.'’-]*(?: [\w.'’-]+){0,3}|[\w.]+)"
_ATTACHED = re.compile(
    rf"{_WHO} (?:(?:sent|shared) (?:an?|[0-9]+) (?:attachment|photo|video|sticker|GIF|link|voice message"
    r"|(?:live )?location"
    r"|story|reel|post)s?(?: from \w+)?|hat einen Anhang gesendet|a envoyé une pièce jointe|enviou um anexo"
    r"|(?:envió|ha enviado) un archivo adjunto|ha inviato un allegato|heeft een bijlage verzonden)\."
)
_NOTICE = re.compile(
    rf"(?:{_WHO} )?(?:[Rr]eacted \S+ to your message|[Ll]iked a message) ?\.?"
    r"|You are now connected on Messenger\.?|You can now (?:message and call|call) each other.*"
    r"|Say hi to your new Facebook friend.*|The (?:video )?(?:call|chat) ended\.|This poll is no longer available\."
    rf"|{_WHO} (?:(?:named|created|left|joined) the group\b.*|(?:added|removed) .{{1,80}} (?:to|from) the group\."
    r"|(?:set|cleared) (?:the|your|his|her|their) (?:own )?(?:nickname|emoji|quick reaction)\b.*"
    r"|changed the (?:group photo|(?:chat )?theme|chat colou?rs)\b.*"
    r"|(?:started|joined) (?:a|an|the) (?:video |audio )?(?:call|chat)\."
    r"|(?:un)?pinned a message\.|unsent a message\.?|created a poll: .*|voted for .* in the poll\b.*"
    r"|missed (?:a|your) (?:video )?(?:call|chat)\b.{0,60}\.|(?:waved|is waving) at (?:you|the group)[.!])"
)
_HINT = re.compile(
    r"eacted|a message|Messenger|each other|Facebook| group|nickname|emoji|reaction|theme|colo|call|chat|poll|wav"
)
_EVENTS = ("Call", "Subscribe", "Unsubscribe", "Plan", "Payment")  # types of message


def _message(record: Record) -> Message:
    if record.get("is_unsent") or record.get("isUnsent") or record.get("type") == "placeholder":
        return Message(left_out=DELETED)
    text, sender = _mended(string(record, "content", "text")), _mended(string(record, "sender_name", "senderName"))
    if record.get("type") in _EVENTS or "call_duration" in record or _is_notice(text):
        return Message(left_out=NOTICE)
    if sender == "Meta AI":
        return Message(left_out=BOT)
    if not text or (len(text) < 100 and not text.startswith(("I ", "i ", "We ")) and _ATTACHED.fullmatch(text)):
        return Message(left_out=ATTACHMENT)
    return Message(text.removesuffix(" (edited)"), sender)


def _is_notice(text: str) -> bool:
    """The service never writes in the first person."""
    return bool(_HINT.search(text) and not text.lower().startswith(("i ", "we ")) and _NOTICE.fullmatch(text))


def _mended(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    try:
        return text if text.isascii() else compose(text).encode("latin-1").decode()
    except UnicodeError:  # newer exports are spelled properly
        return text


EXPORT = Platform(
    "Messenger chat",
    ("messages",),
    lambda record: (
        (has(record, "sender_name") or has(record, "senderName")) and has_any(record, "timestamp_ms", "timestamp")
    ),
    ("content", "text"),
    _message,
)
