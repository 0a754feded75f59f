"""Twitter and X: tweets.js, tweet.js, the monthly scripts and tweets.csv of older archives, and the API's JSON."""

import re
from collections.abc import Iterable, Iterator

from markos.text.formats.records import Document, Record
from markos.text.message import DELETED, PRIVATE, REPLACED, REPOST, Message
from markos.text.platforms.markup import from_entities
from markos.text.platforms.platform import Platform, has, has_any, items, part, string
from markos.text.sources import FileOrigin

_RETWEET = re.compile(r"(?:^|(?<=\s))[\"“]?\b(?:RT|MT):? @\w+")
_SHORT_LINK = re.compile(r" ?(?:https?://t\.co|pic\.(?:twitter|x)\.com)/\w+(?=\s*(?:$|https?://t\.co/))", re.MULTILINE)
_OPENING_MENTIONS = re.compile(r"(?:@\w+\s+)*")
_CUT_SHORT = re.compile(r"…(?:\s+https?://t\.co/\w+)*\s*$")
_COMPARED = 60  # characters by which a long post is matched with its shortened copy


def _tweet(record: Record) -> Record:
    return part(record, "tweet") or record


def _is_tweet(record: Record) -> bool:
    tweet = _tweet(record)
    signs = ("id_str", "retweet_count", "retweeted_status_id", "in_reply_to_status_id", "edit_history_tweet_ids")
    return "full_text" in tweet or ("text" in tweet and (tweet is not record or has_any(tweet, *signs)))


def _message(record: Record) -> Message:
    tweet = _tweet(record)
    text = string(part(tweet, "extended_tweet"), "full_text") or string(tweet, "full_text", "text")
    user = part(tweet, "user")
    if "trusted_friends" in string(tweet, "limited_actions") or user.get("protected") is True:
        return Message(left_out=PRIVATE)
    if tweet.get("deleted_at"):
        return Message(left_out=DELETED)
    if _was_edited(tweet):
        return Message(left_out=REPLACED)
    if tweet.get("retweeted_status") or tweet.get("retweeted_status_id"):
        return Message(left_out=REPOST)
    if "T" in text and "@" in text and (quoted := _RETWEET.search(text)):
        text = text[: quoted.start()]  # the user's own comment may stand before it
        if not text.strip():
            return Message(left_out=REPOST)
    return Message(text, string(user, "screen_name"))


def _was_edited(tweet: Record) -> bool:
    """An archive has every version of an edited post."""
    edits = part(tweet, "edit_info")
    versions = items(part(edits, "initial") or part(part(edits, "edit"), "editControlInitial"), "editTweetIds")
    return len(versions) > 1 and versions[-1] != _id(tweet)


def _id(tweet: Record) -> str:
    return string(tweet, "id_str", "id")


def _complete(records: Iterable[Record], origin: FileOrigin) -> Iterator[Record]:
    """Posts to a Circle are listed in a file of their own, and so is the whole text of long posts."""
    circle = {_id(_tweet(record)) for record in _beside(origin, "twitter-circle-tweet.js")} - {""}
    is_protected = not origin.named and _is_protected(origin)
    notes = (part(record, "noteTweet") for record in _beside(origin, "note-tweet.js"))
    long_posts = {_opening(text): text for note in notes if (text := string(part(note, "core"), "text"))}
    for record in records:
        tweet = _tweet(record)
        if is_protected or (circle and _id(tweet) in circle):
            record["visibility"] = "private"
        elif long_posts and _CUT_SHORT.search(text := string(tweet, "full_text")):
            tweet["full_text"] = long_posts.get(_opening(from_entities(text)), text)
        yield record


def _is_protected(origin: FileOrigin) -> bool:
    """Whether only followers can see the account."""
    changes = [part(record, "protectedHistory") for record in _beside(origin, "protected-history.js")]
    latest = max(changes, key=lambda change: string(change, "protectedAt"), default={})
    return string(latest, "action").lower() == "protect"


def _beside(origin: FileOrigin, name: str) -> Iterable[Record]:
    data = origin.neighbour(name)
    return Document(data, name).records("") if data else []


def _opening(text: str) -> str:
    return _OPENING_MENTIONS.sub("", text, count=1)[:_COMPARED]


def _to_plain(text: str) -> str:
    """A link at the end stands for a picture or a quoted post."""
    return _SHORT_LINK.sub("", from_entities(text))


TWEETS = Platform(
    "Twitter posts",
    ("", "data", "tweets"),
    _is_tweet,
    ("full_text", "text"),
    _message,
    _to_plain,
    "post",
    False,
    _complete,
)
DIRECT_MESSAGES = Platform(
    "Twitter direct messages",
    ("dmConversation.messages.messageCreate",),
    lambda record: has(record, "text"),
    ("text",),
    lambda record: Message(string(record, "text"), string(record, "senderId")),
    _to_plain,
    is_private=True,
)


def is_public_script(variable: str) -> bool:
    """Whether a script that assigns to `variable` holds an archive's public posts."""
    return bool(re.fullmatch(r"window\.YTD\.tweets?\.part[0-9]+|Grailbird\.data\.tweets_[0-9_]+", variable))
