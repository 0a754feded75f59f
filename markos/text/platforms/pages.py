"""Chats that were exported as web pages."""

from collections.abc import Iterator
from typing import Any

import lxml.html

from markos.errors import BadInput
from markos.text.message import ATTACHMENT, NOTICE, REPOST, Conversation, Message

# Their class names change from year to year, so only their JSON is read.
_UNREAD = {
    "Discord": ("chatlog__message", "chatlog__author"),
    "Messenger or Instagram": ('class="pam _3-95', 'class="_3-95 _a6-g', 'class="_a6-g'),
}


def page_chat(page: str, name: str) -> Conversation | None:
    for service, signs in _UNREAD.items():
        if any(sign in page for sign in signs):
            raise BadInput(f"{name} is a page of an export from {service}. Export it again as JSON.")
    if 'class="from_name"' not in page or 'class="message default' not in page:
        return None
    return Conversation(
        "Telegram chat",
        _telegram(lxml.html.fromstring(page.encode(errors="ignore"), parser=lxml.html.HTMLParser(encoding="utf-8"))),
    )


def _telegram(page: Any) -> Iterator[Message]:
    """A run of messages from one sender names them once."""
    sender = ""
    for message in page.find_class("message"):
        sender = message.xpath("string(div[@class='body']/div[@class='from_name']/text())").strip() or sender
        for quoted in message.xpath(".//blockquote|.//pre"):
            quoted.drop_tree()
        pieces = message.xpath(
            "div[@class='body']/div[@class='text']//text()|div[@class='body']/div[@class='text']//br"
        )
        if "service" in message.classes:
            yield Message(left_out=NOTICE)
        elif message.find_class("forwarded"):
            yield Message(left_out=REPOST)
        else:
            text = "".join(piece if isinstance(piece, str) else "\n" for piece in pieces)
            yield Message(text, sender) if text.strip() else Message(left_out=ATTACHMENT)
