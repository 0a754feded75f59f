"""Frames without the words that are withheld."""

from collections import Counter, defaultdict

import numpy as np

from markos.corpus.arrays import ranges
from markos.corpus.corpus import Corpus
from markos.corpus.frames import Frames
from markos.text.withheld.guard import Guard, kinds_in, label
from markos.text.words import fold


def masked_frames(frames: Frames, corpus: Corpus, guard: Guard) -> Frames:
    labels = _labels(corpus, guard)

    def masked(item: str) -> str:
        form, slash, tag = item[1:].rpartition("/") if item[0] + item[-1] == "()" else (item, "", "")
        if not slash:
            return labels.get(fold(item), item)
        return f"({labels.get(fold(form), form)}/{tag}"

    merged: dict[str, Counter[str]] = defaultdict(Counter)
    for placeholder, counts in frames.items():
        for frame, count in counts.items():
            merged[masked(placeholder)][" ".join(map(masked, frame.split()))] += count
    return {placeholder: dict(counts) for placeholder, counts in merged.items()}


def _labels(corpus: Corpus, guard: Guard) -> dict[str, str]:
    """For each folded form that the text has only inside what is withheld."""
    table, entry, rows = corpus.withheld, np.asarray(corpus.entry), corpus.withheld.barred_by(guard)
    if not rows:
        return {}
    row, tokens = ranges(np.asarray(table.start)[rows], np.asarray(table.stop)[rows])
    kinds = dict(zip(entry[tokens].tolist(), np.asarray(table.kind)[rows][row].tolist(), strict=True))
    elsewhere = np.unique(np.delete(entry, np.append(tokens, np.asarray(corpus.first)[:-1])))
    open_forms = {fold(corpus.word(each).form) for each in elsewhere.tolist()}
    forms = ((fold(corpus.word(each).form), kind) for each, kind in kinds.items())
    return {piece: label(kinds_in(kind)[0]) for form, kind in forms if form not in open_forms for piece in form.split()}
