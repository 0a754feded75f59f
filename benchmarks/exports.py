"""The time and memory that `markos read` takes over a large export, and over a tenth of it.

The exports are made up, with the fields and the indentation that each service writes.
"""

import json
import os
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.common import MARKOS, row, table

_WORDS = "the a my our owl kettle plum pond ladder sang froze fell picked over under again today café didn’t"
_NAMES = ["Wren", "Finch", "Aunt Tit of the Hedge", "Rook"]
_PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


class Export(NamedTuple):
    file: str
    entry: Callable[[int, str, str], object]  # from a number, a name and a message
    opening: str = ""
    closing: str = ""
    separator: str = ",\n"
    indent: int | None = None


def _tweet(number: int, name: str, text: str) -> object:
    mention = {"name": name, "screen_name": "finch", "indices": ["0", "6"], "id_str": "7", "id": "7"}
    return {
        "tweet": {
            "edit_info": {"initial": {"editTweetIds": [str(number)], "editsRemaining": "5", "isEditEligible": True}},
            "retweeted": False,
            "source": '<a href="https://example.org" rel="nofollow">Chirp</a>',
            "entities": {"hashtags": [], "symbols": [], "user_mentions": [mention], "urls": []},
            "display_text_range": ["0", str(len(text))],
            "id_str": str(number),
            "created_at": "Thu Mar 14 21:05:10 +0000 2024",
            "full_text": f"@finch {text} https://t.co/a1b2c3",
        }
    }


def _toot(number: int, name: str, text: str) -> object:
    common = {"id": f"https://example.org/users/wren/statuses/{number}", "to": [_PUBLIC], "cc": []}
    note = {"type": "Note", "content": f"<p>{text}</p>", "contentMap": {"en": f"<p>{text}</p>"}, "attachment": []}
    return {**common, "type": "Create", "published": "2024-03-14T21:05:10Z", "object": common | note}


def _discord(number: int, name: str, text: str) -> object:
    author = {"id": "7" * 18, "name": name, "discriminator": "0000", "nickname": name, "isBot": False, "roles": []}
    author["avatarUrl"] = f"https://example.org/avatars/{'7' * 18}/{'f' * 32}.png?size=512"
    fields = {"id": str(number), "type": "Default", "timestamp": "2024-03-14T21:05:10.123+00:00", "isPinned": False}
    lists: dict[str, object] = {key: [] for key in ("attachments", "embeds", "stickers", "reactions", "mentions")}
    return {**fields, "content": text, "author": author, **lists}


def _telegram(number: int, name: str, text: str) -> object:
    fields = {"id": number, "type": "message", "date": "2024-03-14T21:05:10", "from": name, "from_id": "user7"}
    return {**fields, "text": text, "text_entities": [{"type": "plain", "text": text}]}


def _messenger(number: int, name: str, text: str) -> object:
    return {"sender_name": name, "timestamp_ms": number, "content": text.encode().decode("latin-1")}


def _reddit(number: int, name: str, text: str) -> object:
    return {"id": str(number), "author": name, "subreddit": "owls", "body": f"&gt; so?\n\n**Yes**, {text}"}


_EXPORTS = {
    "WhatsApp": Export("_chat.txt", lambda _, name, text: f"[14/03/2024, 21:05:10] {name}: {text}", separator="\n"),
    "IRC": Export("owls.log", lambda _, name, text: f"21:05 <{name.split()[0]}> {text}", separator="\n"),
    "Discord CSV": Export(
        "owls.csv",
        lambda _, name, text: f'"{"7" * 18}","{name}","2024-03-14T21:05:10.123+00:00","{text}","",""',
        "AuthorID,Author,Date,Content,Attachments,Reactions\n",
        separator="\n",
    ),
    "Discord JSON": Export("owls.json", _discord, '{"messages": [', "]}", indent=2),
    "Telegram": Export("result.json", _telegram, '{"type": "private_group", "messages": [', "]}", indent=1),
    "Messenger": Export("message_1.json", _messenger, '{"messages": [', "]}", indent=2),
    "Twitter": Export("tweets.js", _tweet, "window.YTD.tweets.part0 = [", "]", indent=2),
    "Mastodon": Export("outbox.json", _toot, '{"orderedItems": [', "]}"),
    "Reddit": Export("comments.jsonl", _reddit, separator="\n"),
    "any CSV": Export(
        "a.csv", lambda number, name, text: f"{number},{name},{text}", "id,author,text\n", separator="\n"
    ),
    "any JSON Lines": Export("a.jsonl", lambda _, name, text: {"author": name, "text": text}, separator="\n"),
}


def _pieces(export: Export, count: int) -> Iterator[str]:
    chance, words = random.Random(0), _WORDS.split()
    yield export.opening
    for number in range(count):
        text = " ".join(chance.choices(words, k=chance.randint(3, 20))) + chance.choice([".", "", "?", " 😂"])
        entry = export.entry(number, chance.choice(_NAMES), text)
        yield export.separator * bool(number)
        yield entry if isinstance(entry, str) else json.dumps(entry, indent=export.indent, ensure_ascii=False)
    yield export.closing


def _read(path: Path, count: int) -> tuple[float, float]:
    """The command's processor seconds and peak megabytes."""
    with subprocess.Popen([*MARKOS, "read", path], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert process.stderr
        report = process.stderr.read().decode()
        usage = os.wait4(process.pid, 0)[2]
    if f", {count:,} " not in report:
        raise click.ClickException(f"Not every message was kept: {report}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


@click.command(help=__doc__)
@click.option("--messages", default=500_000, show_default=True)
@click.option("--only", type=click.Choice(list(_EXPORTS)), multiple=True)
def main(messages: int, only: list[str]) -> None:
    table("export", "file, MB", "CPU seconds", "peak MB", "CPU seconds for a tenth")
    with tempfile.TemporaryDirectory() as folder:
        for name in only or _EXPORTS:
            path = Path(folder, _EXPORTS[name].file)
            runs = []
            for count in (messages // 10, messages):
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(_pieces(_EXPORTS[name], count))
                runs.append(_read(path, count))
            (tenth, _), (seconds, megabytes) = runs
            row(name, f"{path.stat().st_size / 1e6:.0f}", f"{seconds:.1f}", f"{megabytes:.0f}", f"{tenth:.2f}")
            path.unlink()


if __name__ == "__main__":
    main()
