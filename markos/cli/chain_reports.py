"""The `markos chain` commands that report on a chain: next, score, top and compare."""

import json
import math
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click

from markos.chain.formats.storage import DEFAULT_PATH
from markos.chain.model import Chain
from markos.chain.reports.ranking import Difference
from markos.chain.reports.scoring import Score, perplexity
from markos.cli.chain_options import FILE, as_json, db, load, selection, smoothing
from markos.cli.options import notice
from markos.cli.wishing import wish
from markos.errors import Impossible
from markos.generate.wishes import Allow
from markos.text.characters import tidy
from markos.text.sources import STDIN_NAME, stdin_bytes

_SHOWN = 20
_PLAIN_RATIOS = 6  # powers of ten that are written out in full


@click.command("next")
@click.argument("context", nargs=-1)
@db
@click.option("-n", "count", type=click.IntRange(min=1), metavar="N", help="How many.  [default: 20; all in JSON]")
@click.option("--at-start", is_flag=True, help="The context begins a sentence.")
@smoothing()
@wish("allow")
@as_json
def next_item(
    context: tuple[str, ...], count: int | None, at_start: bool, allow: Allow, as_json: bool, **which: Any
) -> None:
    """Show what may follow CONTEXT, and how likely each is.

    </s> is the end of the sentence, and <unk> any unknown item. With no CONTEXT, show how sentences start.

    \b
    Example:
      markos chain next "she was" --smoothing none
    """
    following = load(**which).next(" ".join(context), at_start=at_start, allow=allow)
    shown = dict(islice(following.items(), count or (None if as_json else _SHOWN)))
    if as_json:
        return _echo_json(shown)
    click.echo("\n".join(f"{probability:<10.4g}  {_visible(str(item))}" for item, probability in shown.items()))
    if len(shown) < len(following):
        notice(f"{len(following) - len(shown):,} more share the remaining {1 - sum(shown.values()):.3g}.")


@click.command()
@click.argument("sentences", metavar="[TEXT...]", nargs=-1)
@db
@smoothing()
@as_json
def score(sentences: Sequence[str], as_json: bool, **which: Any) -> None:
    """Give the log probability and perplexity of sentences.

    Each TEXT, or each line of standard input, is one sentence. Its end counts as an item.

    \b
    Example:
      markos chain score "She was happy." "Happy was she."
    """
    chain = load(**which)
    sentences = sentences or _input_lines()
    scores = chain.scores(sentences)
    ranked = sorted(range(len(scores)), key=lambda place: -scores[place].log10)
    margin = scores[ranked[0]].log10 - scores[ranked[1]].log10 if len(scores) > 1 else None
    if as_json:
        _echo_json(_scores_as_json(sentences, scores, ranked[0], margin))
    else:
        rows = (
            f"{each.log10:9.4f}  {each.perplexity:10.2f}  {text}" for text, each in zip(sentences, scores, strict=True)
        )
        click.echo("\n".join([f"{'log10':>9}  perplexity", *rows]))
        if margin is not None and not math.isnan(margin):
            click.echo(_verdict(sentences[ranked[0]], sentences[ranked[1]], margin, len(scores)))
            click.echo(f"Perplexity over all {len(scores):,}: {perplexity(scores):.2f}")
    if unseen := next((each.unseen for each in scores if each.unseen), None):
        raise Impossible(
            f"The source never has “{unseen}”, so without smoothing its probability is 0. Use --smoothing kneser-ney."
        )


def _input_lines() -> list[str]:
    from markos.text.decoding import decode  # slow to import, and only this command needs it

    lines = [] if sys.stdin.isatty() else list(filter(None, tidy(decode(stdin_bytes(), STDIN_NAME)).split("\n")))
    if not lines:
        raise click.UsageError("Give a sentence to score, or lines on standard input.")
    return lines


def _scores_as_json(texts: Sequence[str], scores: list[Score], best: int, margin: float | None) -> dict[str, object]:
    rows = [
        {
            "text": text,
            "log10": _finite(each.log10),
            "perplexity": _finite(each.perplexity),
            "items": each.items,
            "unknown": each.unknown,
        }
        for text, each in zip(texts, scores, strict=True)
    ]
    if margin is None:
        return dict(rows[0])
    return {
        "log10": _finite(sum(each.log10 for each in scores)),
        "perplexity": _finite(perplexity(scores)),
        "likeliest": texts[best],
        "margin_log10": _finite(margin),
        "sentences": rows,
    }


def _verdict(best: str, second: str, margin: float, count: int) -> str:
    if not margin:
        return f"“{best}” and “{second}” are equally likely."
    winner = f"“{best}” is the {'likelier' if count == 2 else 'likeliest'}"
    if math.isinf(margin):
        return f"{winner}: “{second}” can't occur."
    times = f"{10**margin:,.2f}" if margin < _PLAIN_RATIOS else f"10^{margin:.1f}"
    return f"{winner}: {times} times as likely as “{second}”"


@click.command()
@db
@selection
@as_json
def top(db: Path, count: int, length: int | None, words_file: str | None, as_json: bool, **which: Any) -> None:
    """List the commonest n-grams, with their counts.

    \b
    Example:
      markos chain top --length 1 -n 100
      markos chain top --length 3 --words-file weather.txt
    """
    chain, words = Chain.load(db), _listed(words_file)
    lengths = range(1, chain.order + 2) if length is None else [length]
    tables = [table for each in lengths if (table := chain.top(count, length=each, words=words, **which))]
    if as_json:
        _echo_json({chain.show(gram): seen for table in tables for gram, seen in table})
    elif tables:
        blocks = ("\n".join(f"{seen:7}  {_visible(chain.show(gram))}" for gram, seen in table) for table in tables)
        click.echo("\n\n".join(blocks))
    else:
        notice("No n-gram fits. List other words, or use a shorter --length.")


@click.command()
@click.argument("paths", metavar="[FIRST SECOND]", nargs=-1, type=FILE)
@click.option("--db", "dbs", type=FILE, multiple=True, metavar="FILE", help="A chain, in place of an argument.")
@selection
@as_json
def compare(
    paths: tuple[Path, ...], dbs: tuple[Path, ...], count: int, words_file: str | None, as_json: bool, **which: Any
) -> None:
    """Say how alike two chains' texts are, and what sets them apart.

    Similarity runs from 0, for no n-gram in common, to 1. Given one chain, compare the default chain with it.

    \b
    Example:
      markos chain compare austen.bin dickens.bin --length 2
    """
    paths = (*dbs, *paths)
    if len(paths) not in (1, 2):
        raise click.UsageError("Give two chains, as arguments or with --db twice.")
    paths = (Path(DEFAULT_PATH), *paths)[-2:]
    first, second = map(Chain.load, paths)
    comparison = first.compare(second, count, words=_listed(words_file), **which)
    sides = comparison.first, comparison.second
    if as_json:
        ours, theirs = ([_difference_as_json(first, each) for each in side] for side in sides)
        return _echo_json({"similarity": comparison.similarity, "first": ours, "second": theirs})
    click.echo(f"Similarity: {comparison.similarity:.3f}")
    for path, side in zip(paths, sides, strict=True):
        if side:
            click.echo(f"\nCommoner in {path}:\n{'first':>7} {'second':>7} {'G²':>8}")
        for gram, (a, b), g2 in side:
            click.echo(f"{a:7.0f} {b:7.0f} {g2:8.1f}  {_visible(first.show(gram))}")


def _difference_as_json(chain: Chain, difference: Difference) -> dict[str, object]:
    return {"ngram": chain.show(difference.gram), "counts": difference.counts, "g2": difference.g2}


def _listed(words_file: str | None) -> list[str] | None:
    if words_file is None:
        return None
    from markos.text.reading import read_list  # slow to import

    return [word for line in read_list(words_file) for word in line.split()]


def _visible(text: str) -> str:
    return text if text == text.strip() else f'"{text}"'


def _finite(number: float) -> float | None:
    """JSON has no infinity."""
    return number if math.isfinite(number) else None


def _echo_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))
