"""Reddit: the tables of a data request, and the JSON of the API and of dumps."""

import re

from markos.text.formats.records import Record
from markos.text.message import BOT, DELETED, PRIVATE, REPOST, Message
from markos.text.platforms.markup import from_markdown
from markos.text.platforms.platform import Platform, has, has_any, part, string

_DELETED = re.compile(r"\\?\[ ?(?:deleted|removed)(?: by [\w ]+)? ?\\?\]", re.IGNORECASE)
_BOT = re.compile(r"AutoModerator|.*(?:[a-z]Bot|[_-][Bb]ot|-ModTeam)")
_PATHS = ("", "data.children.data", "data", "comments", "submissions")


def _is_direct(record: Record) -> bool:
    is_mail = has(record, "subject", "body") and has_any(record, "thread_id", "dest", "was_comment", "permalink")
    return is_mail or has(record, "message", "channel_url")


def _is_post(record: Record) -> bool:
    return "subreddit" in record and has_any(record, "body", "selftext", "title") and not _is_direct(record)


def _post(record: Record) -> Message:
    record = part(record, "data") or record
    if _is_direct(record) or record.get("subreddit_type") == "private":
        return Message(left_out=PRIVATE)
    if record.get("crosspost_parent"):
        return Message(left_out=REPOST)
    author = string(record, "author") or string(part(record, "author"), "name")
    if _BOT.fullmatch(author):
        return Message(left_out=BOT)
    written = [text for key in ("title", "body", "selftext") if (text := string(record, key))]
    kept = [text for text in written if not _DELETED.fullmatch(text.strip())]
    if written and not kept:
        return Message(left_out=DELETED)
    return Message("\n\n".join(kept), author)


POSTS = Platform(
    "Reddit posts",
    _PATHS,
    lambda record: _is_post(part(record, "data") or record),
    ("body", "selftext"),
    _post,
    from_markdown,
    "post",
)
DIRECT_MESSAGES = Platform(
    "Reddit private messages",
    _PATHS,
    _is_direct,
    ("body", "message"),
    lambda record: Message(string(record, "body", "message"), string(record, "from", "username", "author")),
    from_markdown,
    is_private=True,
)
