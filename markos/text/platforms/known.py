"""Telling which service wrote a file."""

import itertools
from collections.abc import Iterable, Iterator

from markos.text.formats.records import Document, Record
from markos.text.platforms import discord, mastodon, messenger, reddit, telegram, twitter
from markos.text.platforms.platform import Platform

_PLATFORMS = (
    mastodon.OUTBOX,
    mastodon.STATUSES,
    twitter.DIRECT_MESSAGES,
    twitter.TWEETS,
    reddit.POSTS,
    reddit.DIRECT_MESSAGES,
    telegram.EXPORT,
    messenger.EXPORT,
    discord.EXPORT,
    discord.TABLE,
    discord.PACKAGE,
)
_TRIED = 50  # records


def in_document(document: Document) -> tuple[Platform, Iterator[Record]] | None:
    paths = dict.fromkeys(path for platform in _PLATFORMS for path in platform.paths if path)
    samples = {path: list(itertools.islice(document.records(path, _TRIED), _TRIED)) for path in paths}
    samples[""] = list(document.records("", _TRIED)) if document.is_flat else []
    for platform in _PLATFORMS:
        if found := [path for path in platform.paths if any(map(platform.recognises, samples[path]))]:
            return platform, itertools.chain.from_iterable(map(document.records, found))
    return None


def in_table(keys: Iterable[str]) -> Platform | None:
    record = dict.fromkeys(keys, "")
    return next((platform for platform in _PLATFORMS if "" in platform.paths and platform.recognises(record)), None)
