"""Making a corpus follow the counts of frames in db.json, which a user may have edited."""

from collections.abc import Sequence

import numpy as np

from markos.corpus.corpus import Corpus
from markos.corpus.frames import Frames, count_frames, frames_in
from markos.errors import BadModel
from markos.syntax.tree import Tree


def is_edited(corpus: Corpus) -> bool:
    return bool((np.asarray(corpus.frame_weight) != 1).any())


def with_counts(corpus: Corpus, trees: Sequence[Tree], frames: Frames, name: str) -> Corpus:
    """Weigh each token by how much likelier `frames` make its frame than the corpus's own `trees` do.

    A sentence's opening token has the weight of ROOT's frame. `name` is the model's, for a message.
    """
    counted = count_frames(trees)
    weights = np.ones(len(corpus.entry), np.float32)
    edited = [key for key in {**frames, **counted} if frames.get(key) != counted.get(key)]
    ratios = {key: _ratios(key, frames.get(key, {}), counted.get(key, {}), name) for key in edited}
    for sentence, tree in enumerate(trees if ratios else ()):
        root, *words = (ratios[key][frame] if key in ratios else 1 for key, frame in frames_in(tree))
        opening = corpus.first[sentence]
        first_word = opening + 1 + int(corpus.quotes_before[sentence])
        weights[opening], weights[first_word : first_word + len(words)] = root, words
    return corpus._replace(frame_weight=weights)


def _ratios(placeholder: str, given: dict[str, int], counted: dict[str, int], name: str) -> dict[str, float]:
    if unknown := [frame for frame, count in given.items() if count and frame not in counted]:
        raise BadModel(
            f"{name} has the frame {unknown[0]!r} under {placeholder!r}, but none of its sentences does, so markos "
            "can't spell it. Remove it, and add a sentence that has it with `markos train --add`."
        )
    scale = sum(counted.values()) / (sum(given.values()) or 1)
    return {frame: scale * given.get(frame, 0) / count for frame, count in counted.items()}
