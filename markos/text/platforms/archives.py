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
    owned: str  # the rest of the archive, as opposed to what its user has put beside it
    opening: bytes = b""  # what the sign must hold, if its name is a common one


_TWEETS = r"tweets?(?:-part\d+)?\.js"
_TWITTER_OWN = r"(?:account|manifest|like|contact|follower|profile|direct-messages?[\w-]*)\.js"
_TWITTER_ALL = r"(?:data|assets|css|img|js|lib|\w+_media)/.*|[^/]*\.(?:js|html)|README\.txt|tweets\.csv"
_TWITTER_OPENING = rb"window\.(?:YTD|__THAR)"
_MASTODON_ALL = r"(?:actor|likes|bookmarks)\.json|[^/]*\.csv|media_attachments/.*"
_META_CHAT = r"(?:your_\w+/)?messages/(?:inbox|archived_threads|e2ee_cutover)/[^/]+/message_\d+"
_DISCORD_CHANNEL = r"messages/c?\d+/messages\.(?:json|csv)"
_TELEGRAM_ALL = (
    r"(?:chats|contacts|css|files|images|js|lists|photos|stickers|stories|\w+_(?:files|messages|pictures))/.*"
)
_WHATSAPP = r"(?:_chat|[^/]*WhatsApp)[^/]*\.txt"
_LAYOUTS = (
    Layout("Twitter", rf"data/(?:{_TWEETS}|{_TWITTER_OWN})", (rf"data/{_TWEETS}",), _TWITTER_ALL, _TWITTER_OPENING),
    Layout("Twitter", _TWITTER_OWN, (_TWEETS,), _TWITTER_ALL, _TWITTER_OPENING),
    Layout(
        "Twitter", r"data/js/(?:tweets/.*|tweet_index)\.js", (r"data/js/tweets/.*\.js", r"tweets\.csv"), _TWITTER_ALL
    ),
    Layout(
        "Reddit",
        r"(?:comments|posts|messages|messages_archive|chat_history|(?:comment|post|message)_headers)\.csv",
        (r"(?:comments|posts)\.csv",),
        r"[^/]*\.csv",
        rb'(?m)(?:^|[,;\t"])(?:subreddit|thread_id|channel_url)[,;\t"\r\n]',
    ),
    Layout("Mastodon", r"(?:actor|likes|bookmarks)\.json", (r"outbox\.json",), _MASTODON_ALL, rb"Person|Collection"),
    Layout("Mastodon", r"media_attachments/.*", (r"outbox\.json",), _MASTODON_ALL),
    Layout("Telegram", r"result\.json", (r"result\.json",), _TELEGRAM_ALL, rb'"(?:chats|about|messages)"\s*:'),
    Layout("Telegram", r"export_results\.html", (r"chats/[^/]+/messages\d*\.html",), rf"{_TELEGRAM_ALL}|export_.*"),
    Layout("Telegram", r"messages\.html", (r"messages\d*\.html",), _TELEGRAM_ALL, rb"<title>Exported Data"),
    Layout("Discord", _DISCORD_CHANNEL, (_DISCORD_CHANNEL,), ".*"),
    Layout("Messenger", rf"{_META_CHAT}\.(?:json|html)", (rf"{_META_CHAT}\.json", rf"{_META_CHAT}\.html"), ".*"),
    Layout("Messenger", r"message_\d+\.json", (r"message_\d+\.json",), r"(?:audio|files|gifs|photos|videos)/.*"),
)
# Attachments lie beside the chat. In a zip that has only one chat, they may have any name.
_WHATSAPP_FOLDER = Layout("WhatsApp", r"_chat\.txt", (r"_chat\.txt",), r"\d{8}-[^/]*")
_WHATSAPP_ZIP = Layout("WhatsApp", _WHATSAPP, (_WHATSAPP,), "[^/]*")
# Whatever service they come from.
_PRIVATE_PATH = re.compile(
    r"(?:(?:direct|private)[-_ ]?messages?[\w-]*|(?:^|/)(?:dms?|contacts?|connections|address[-_ ]?book|passwords?))"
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
    is_one_chat = zipped and len(list(_tops(_WHATSAPP_ZIP, entries))) == 1
    archives, loose = [], {entry.path: entry for entry in entries}
    for layout in (*_LAYOUTS, _WHATSAPP_ZIP if is_one_chat else _WHATSAPP_FOLDER):
        owned = re.compile("|".join([layout.owned, *layout.wanted]), re.IGNORECASE)
        for top in dict.fromkeys(_tops(layout, list(loose.values()))):
            paths = [path for path in loose if path.startswith(top) and owned.fullmatch(path, len(top))]
            inside = [loose.pop(path) for path in paths]
            wanted = _wanted(layout, top, inside)
            archives.append(Archive(layout.kind, top, wanted, len(inside) - len(wanted)))
    return archives, list(loose.values())


def is_private(entry: Entry, paths: Container[str]) -> bool:
    """By its name, or because it holds messages and its neighbours hold posts."""
    folder, name = posixpath.split(entry.path)
    has_posts_beside = any(posixpath.join(folder, each) in paths for each in ("posts.csv", "comments.csv"))
    return bool(_PRIVATE_PATH.search(entry.path) or (has_posts_beside and re.match(r"(?i)messages|chat_history", name)))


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
