"""Sentences broken on purpose. markos seldom errs so plainly, so its own would not teach the critic to notice."""

import random
import re
from collections.abc import Iterator, Sequence

_PAIRS = [("was", "were"), ("is", "are"), ("has", "have"), ("he", "him"), ("they", "them"), ("had", "having")]
_WRONG_FORM = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_SMALL_WORDS = ["of", "the", "at", "to", "and", "was", "a", "that", "for"]
_LEAST_WORDS = 6


def _damaged(text: str, chance: random.Random) -> str:
    pieces = re.split(r"([A-Za-z']+)", text)
    words = pieces[1::2]
    first, second = chance.sample(range(1, len(words)), 2)
    inflected = [at for at, word in enumerate(words) if word in _WRONG_FORM]
    kind = chance.random()
    if kind < 0.25 and inflected:
        at = chance.choice(inflected)
        words[at] = _WRONG_FORM[words[at]]
    elif kind < 0.45:
        words[first] += f" {chance.choice(_SMALL_WORDS)}"
        words[second] = chance.choice(_SMALL_WORDS)
    elif kind < 0.9:
        words[first], words[second] = words[second], words[first]
    else:
        chance.shuffle(words)
    pieces[1::2] = words
    return "".join(pieces)


def damaged(texts: Sequence[str]) -> Iterator[str]:
    chance = random.Random(0)
    for text in texts:
        if len(re.findall("[A-Za-z']+", text)) >= _LEAST_WORDS and (broken := _damaged(text, chance)) != text:
            yield broken
