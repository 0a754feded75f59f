"""Mastodon and its relatives: an ActivityPub outbox, or the statuses of the API."""

from markos.text.formats.records import PARENT, Record
from markos.text.message import DELETED, PRIVATE, REPOST, Message
from markos.text.platforms.markup import from_html
from markos.text.platforms.platform import Platform, has, has_any, items, part, string

_PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_ACTIVITIES = ("Create", "Announce", "Update", "Delete", "Like", "Follow", "Undo")
_POSTS = ("Note", "Article", "Question", "Page", "ChatMessage")


def _is_activity(record: Record) -> bool:
    kind = record.get("type")
    is_listed = part(record, PARENT).get("type") in ("OrderedCollection", "OrderedCollectionPage")
    return (
        is_listed
        or (kind in _ACTIVITIES and "object" in record)
        or (kind in _POSTS and has_any(record, "to", "cc", "attributedTo", "contentMap"))
    )


def _activity(record: Record) -> Message:
    if record.get("type") == "Announce":
        return Message(left_out=REPOST)
    post = part(record, "object") or record
    if record.get("type") == "Delete" or post.get("type") == "Tombstone":
        return Message(left_out=DELETED)
    # A post is public only if it says so, and nothing says otherwise.
    audiences = [items(each, "to") + items(each, "cc") for each in (record, post) if has_any(each, "to", "cc")]
    is_public = audiences and all(any(name in audience for name in _PUBLIC) for audience in audiences)
    if not is_public or any(each.get("directMessage") or each.get("localOnly") for each in (record, post)):
        return Message(left_out=PRIVATE)
    translations = part(post, "contentMap")
    return Message(string(post, "content") or string(translations, *translations))


def _status(record: Record) -> Message:
    if record.get("reblog"):
        return Message(left_out=REPOST)
    if string(record, "visibility").lower() not in ("public", "unlisted") or record.get("local_only") is True:
        return Message(left_out=PRIVATE)
    return Message(string(record, "content"), string(part(record, "account"), "acct"))


OUTBOX = Platform(
    "Mastodon posts",
    ("orderedItems", "items", "first.orderedItems", ""),
    _is_activity,
    ("content",),
    _activity,
    from_html,
    "post",
)
STATUSES = Platform(
    "Mastodon posts",
    ("statuses", ""),
    lambda record: has(record, "content", "visibility") and has_any(record, "reblog", "spoiler_text", "account"),
    ("content",),
    _status,
    from_html,
    "post",
)
