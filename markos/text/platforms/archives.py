"""Which files of a folder or a zip are read. A service's archive gives its posts or chats, and nothing else."""

import posixpath
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from markos.text.sources import Entry


class Layout(NamedTuple):
    """Patterns of paths from the archive's top, in any letter case."""

    kind: str
    sign: str  # a file that shows a folder to be such an archive
    wanted: tuple[str, ...]  # the files to read: those that fit the first pattern that any fit
    opening: bytes = b""  # what the sign must hold, if its name is a common one


_TWEETS = r"tweets?(?:-part\d+)?\.js"
_TWITTER_OWN = r"(?:account|manifest|like|contact|follower|profile|direct-messages?[\w-]*)\.js"
_REDDIT_HEADER = rb"\A[^\n]*(?:permalink[^\n]*(?:subreddit|thread_id)|channel_url)"
_META_CHAT = r"(?:inbox|archived_threads|e2ee_cutover)/[^/]+/message_\d+"
_LAYOUTS = (
    Layout("Twitter", rf"data/(?:{_TWEETS}|{_TWITTER_OWN})", (rf"data/{_TWEETS}",), rb"window\.(?:YTD|__THAR)"),
    Layout("Twitter", _TWITTER_OWN, (_TWEETS,), rb"window\.(?:YTD|__THAR)"),
    Layout("Twitter", r"data/js/(?:tweets/[\d_]+|tweet_index)\.js", (r"data/js/tweets/[\d_]+\.js", r"tweets\.csv")),
    Layout("Mastodon", r"(?:actor|likes|bookmarks)\.json", (r"outbox\.json",), rb"activitystreams|Person|Collection"),
    Layout("Mastodon", r"media_attachments/.*", (r"outbox\.json",)),
    Layout(
        "Reddit",
        r"(?:comments|posts|messages|messages_archive|chat_history|(?:comment|post|message)_headers)\.csv",
        (r"(?:comments|posts)\.csv",),
        _REDDIT_HEADER,
    ),
    Layout(
        "Discord",
        r"messages/c?\d+/(?:channel\.json|messages\.(?:json|csv))",
        (r"messages/c?\d+/messages\.(?:json|csv)",),
    ),
    Layout(
        "Messenger",
        rf"(?:your_\w+/)?messages/{_META_CHAT}\.(?:json|html)",
        (rf"(?:your_\w+/)?messages/{_META_CHAT}\.json", rf"(?:your_\w+/)?messages/{_META_CHAT}\.html"),
    ),
    Layout("Telegram", r"result\.json", (r"result\.json",), rb'"(?:personal_information|chats|about|messages)"\s*:'),
    Layout("Telegram", r"export_results\.html", (r"chats/[^/]+/messages\d*\.html",)),
    Layout("Telegram", r"messages\.html", (r"messages\d*\.html",), rb"<title>Exported Data"),
    Layout("WhatsApp", r"_chat\.txt", (r"_chat\.txt",)),
)
# In a zip, which holds one download, a file of messages is sign enough.
_ZIP_LAYOUTS = (
    Layout("Twitter", _TWEETS, (_TWEETS,)),
    Layout("Twitter", r"tweets\.csv", (r"tweets\.csv",), rb"retweeted_status"),
    Layout("Mastodon", r"outbox\.json", (r"outbox\.json",)),
    Layout("WhatsApp", r"[^/]*WhatsApp[^/]*\.txt", (r"[^/]*WhatsApp[^/]*\.txt",)),
)
# Whatever service they come from.
_PRIVATE_PATH = re.compile(
    r"(?:^|/)(?:(?:direct|private)[-_ ]?messages?[\w-]*|dms?|contacts?|connections|address[-_ ]?book|passwords?)"
    r"(?:/|\.(?:csv|tsv|jsonl?|js|txt|html)$)",
    re.IGNORECASE,
)


class Archive(NamedTuple):
    kind: str
    top: str  # its folder, with a closing slash unless it is the top itself
    wanted: list[Entry]
    others: int


def separate(entries: list[Entry], *, zipped: bool) -> tuple[list[Archive], list[Entry]]:
    """The archives among `entries`, and the files that belong to none."""
    found: dict[str, list[Layout]] = {}
    for layout in _LAYOUTS + _ZIP_LAYOUTS * zipped:
        for top in dict.fromkeys(_tops(layout, entries)):
            found.setdefault(top, []).append(layout)
    archives, claimed = [], set()
    for top in sorted(found, key=len, reverse=True):
        if any(top == f"{outer}data/" for outer in found):  # a part of the same archive
            continue
        inside = [entry for entry in entries if entry.path.startswith(top) and entry.path not in claimed]
        claimed |= {entry.path for entry in inside}
        by_kind = {layout.kind: layout for layout in reversed(found[top])}
        wanted = [(kind, _wanted(layout, top, inside)) for kind, layout in by_kind.items()]
        others = len(inside) - sum(len(files) for _, files in wanted)
        archives += [Archive(kind, top, files, others) for kind, files in wanted]
    return sorted(archives, key=lambda archive: archive.top), [entry for entry in entries if entry.path not in claimed]


def is_private(entry: Entry) -> bool:
    return bool(_PRIVATE_PATH.search(entry.path))


def is_chain_table(entry: Entry, paths: Container[str]) -> bool:
    """Whether it is a part of a model that `markos chain export` wrote."""
    folder, name = posixpath.split(entry.path)
    return name in ("words.csv", "counts.csv", "source.csv") and posixpath.join(folder, "chain.json") in paths


def _tops(layout: Layout, entries: list[Entry]) -> Iterator[str]:
    sign = re.compile(rf"((?:[^/]*/)*?)(?:{layout.sign})", re.IGNORECASE)
    for entry in entries:
        match = sign.fullmatch(entry.path)
        if match and (not layout.opening or re.search(layout.opening, entry.head().replace(b"\0", b""), re.IGNORECASE)):
            yield match[1]


def _wanted(layout: Layout, top: str, entries: list[Entry]) -> list[Entry]:
    for pattern in layout.wanted:
        if files := [entry for entry in entries if re.fullmatch(pattern, entry.path[len(top) :], re.IGNORECASE)]:
            return files
    return []
