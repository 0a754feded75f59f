"""The ARPA back-off format, which KenLM, SRILM and speech recognizers read."""

from collections.abc import Iterator, Mapping

import numpy as np

from markos.chain.arrays import Floats
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.estimate import Estimate
from markos.chain.reading.vocabulary import START, Item
from markos.errors import Impossible

SPACE = "<space>"
_NEVER = -99.0  # the format's log of zero
_LINES_AT_ONCE = 50_000


def arpa(contents: ChainContents, estimate: Estimate, labels: Mapping[int, str]) -> Iterator[str]:
    """The file, in pieces, with `labels` for withheld items. A refusal comes at once, before any piece."""
    if not estimate.backs_off:
        raise Impossible(
            f"{contents.smoothing.name} smoothing can't be written as ARPA, which describes models that back off to "
            "shorter contexts. Use --smoothing kneser-ney, witten-bell or good-turing."
        )
    names = [_name(item) for item in contents.vocabulary.kept]
    for item, label in labels.items():
        names[item] = f"{label}{item}"
    if len(set(names)) < len(names):
        raise Impossible("Two items would have the same name in ARPA, as 1 and '1' do. Export CSV instead.")
    return _pieces(estimate, names)


def _name(item: Item) -> str:
    """White space separates ARPA's items, so it can't be in one."""
    return "".join(SPACE if each.isspace() else each for each in str(item)) or "<empty>"


def _pieces(estimate: Estimate, names: list[str]) -> Iterator[str]:
    counts = estimate.counts
    seen, rest = _logs(estimate.seen), _logs(estimate.rest)
    seen[1 + START] = _NEVER
    # KenLM reads nothing shorter than bigrams, so order 0 gets an empty section of them.
    levels = counts.levels[1:] + [slice(0, 0)] * (not counts.order)
    yield "\\data\\\n" + "".join(f"ngram {n}={level.stop - level.start}\n" for n, level in enumerate(levels, 1))
    by_id = np.array(names, object)
    for length, level in enumerate(levels, 1):
        yield f"\n\\{length}-grams:\n"
        has_backoff = level.start < counts.contexts
        line = "%.7f\t" + " ".join(["%s"] * length) + "\t%.7f" * has_backoff + "\n"
        for start in range(level.start, level.stop, _LINES_AT_ONCE):
            nodes = np.arange(start, min(start + _LINES_AT_ONCE, level.stop))
            columns = [seen[nodes], by_id[counts.grams(nodes, length)], *([rest[nodes]] if has_backoff else [])]
            yield line * len(nodes) % tuple(np.column_stack(columns).ravel().tolist())
    yield "\n\\end\\\n"


def _logs(probabilities: Floats) -> Floats:
    logs: Floats = np.log10(np.maximum(probabilities, 10**_NEVER))
    return logs
