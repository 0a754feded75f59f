"""What a model holds, and what it left out."""

from typing import Any

import numpy as np

from markos.corpus.arrays import starts_of
from markos.corpus.corpus import Corpus, Flaw
from markos.corpus.frames import ROOT as ROOT_PLACEHOLDER
from markos.corpus.frames import Frames
from markos.corpus.screening import LONGEST_PATTERN
from markos.grammar.rules import ROOT, Rules
from markos.store.default_rules import sampled_sentences
from markos.text.withheld.guard import BITS
from markos.text.words import fold

_REASONS = {
    Flaw.NONE: "no safe places for enough grafts",
    Flaw.FRAGMENT: "a fragment, with no main clause",
    Flaw.HEADING: "a heading, or not punctuated as a sentence",
    Flaw.BRACKET: "brackets or quotes that don't pair up",
    Flaw.TOO_LONG: f"more than {LONGEST_PATTERN} tokens",
    Flaw.DOUBTFUL: "the parser was unsure of it",
}
_NOT_SAMPLED = "not in the sample of so long a text, and used only when a request calls for it"


def summary(corpus: Corpus, rules: Rules, frames: Frames) -> dict[str, Any]:
    word_at, source, spelling = np.asarray(corpus.word_at), np.asarray(corpus.source), np.asarray(corpus.spelling)
    start, stop = np.asarray(rules.start), np.asarray(rules.stop)
    openings = starts_of(np.asarray(corpus.first))
    lengths = np.diff(word_at[openings])
    is_left_out = np.ones(len(source), bool)
    is_left_out[np.searchsorted(openings, start[rules.of(ROOT)], "right") - 1] = False
    sampled = sampled_sentences(corpus)
    flaws = np.bincount(np.asarray(corpus.flaw)[sampled[is_left_out[sampled]]], minlength=len(Flaw))
    left_out = {_REASONS[flaw]: int(flaws[flaw]) for flaw in Flaw}
    left_out[_NOT_SAMPLED] = int(is_left_out.sum() - flaws.sum())
    opened, closed = (np.bincount(word_at[points], minlength=len(spelling) + 1) for points in (start, stop))
    in_a_rule = (opened - closed).cumsum()[:-1] > 0
    kinds = np.asarray(corpus.withheld.kind)
    return {
        "languages": list(dict.fromkeys(corpus.langs)),
        "sources": [
            {"name": name, "sentences": int(sentences), "words": int(words)}
            for name, sentences, words in zip(
                corpus.names, np.bincount(source), np.bincount(source, lengths), strict=True
            )
        ],
        "sentences": len(source),
        "words": len(spelling),
        "distinct_words": len(corpus.vocabulary()),
        "distinct_words_in_use": len(np.unique(spelling[in_a_rule])),
        "frames": sum(len(counts) for placeholder, counts in frames.items() if placeholder != ROOT_PLACEHOLDER),
        "left_out": {reason: count for reason, count in left_out.items() if count},
        "withheld": {kind: int(count) for kind, bit in BITS.items() if (count := (kinds == bit).sum())},
    }


def frames_of(word: str, frames: Frames) -> Frames:
    """The frames of a word, whatever its case, under each of its tags."""
    return {key: counts for key, counts in frames.items() if word and fold(key[1:].rpartition("/")[0]) == fold(word)}
