"""Fit the quick critic to the teacher's marks and the labels, by ridge regression.

python -m tools.critic.train_quick CORPORA samples.txt markos/critic/weights
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from markos.critic.quick import SLOTS, UNITS, features, log_odds
from markos.language.english.meanings import VECTORS, vectors
from tools.critic.calibration import calibration
from tools.critic.evaluate import aucs
from tools.critic.labels import TRAINING, read_labels
from tools.critic.teacher import read_marked

Vector = NDArray[np.float64]

# How far each kind of weight may stray from zero, in the order of `features`; then the same for meanings.
_FREEDOM = (1.3, 1.0, 3.0, 3.0)
_MEANING_FREEDOM = 3.0
_STEPS = 60


def _meanings() -> tuple[NDArray[np.int64], Vector]:
    """Slots, and the vector of a word in each. Through these, words that no sample has get a weight too."""
    with np.load(VECTORS) as saved:
        words = saved["words"].tobytes().decode().split()
    rows = {word + ending: row for ending in ("s", "") for row, word in enumerate(words, 1) if word.isascii()}
    slots, starts, _ = features(list(rows))
    return slots[starts + 1, 0], vectors()[list(rows.values())].astype(float)


def _conjugate_gradient(times: Callable[[Vector], Vector], wanted: Vector) -> Vector:
    """The x for which times(x) is `wanted`."""
    x, residual, direction = np.zeros_like(wanted), wanted, wanted
    for _ in range(_STEPS):
        moved, error = times(direction), residual @ residual
        step = error / (direction @ moved)
        x, residual = x + step * direction, residual - step * moved
        direction = residual + (residual @ residual) / error * direction
    return x


def fit_quick(texts: Sequence[str], targets: NDArray[np.float32]) -> NDArray[np.int16]:
    """The table that `quick.log_odds` reads. A weight is the slot's own part plus a linear function of its meaning."""
    slots, starts, lengths = features(texts)
    word_slots, meanings = _meanings()
    variance = np.full(SLOTS, _FREEDOM[1] ** 2)
    for kind in (0, 2, 3):
        variance[slots[:, kind]] = _FREEDOM[kind] ** 2
    counts = np.bincount(slots.ravel(), minlength=SLOTS) / lengths.mean()
    scale = 1 / np.sqrt(counts + 1 / variance)  # evens out common and rare slots, so that few steps are needed
    meaning_scale = 1 / np.sqrt(counts[word_slots] @ meanings**2)
    penalty = np.concatenate([scale**2 / variance, (meaning_scale / _MEANING_FREEDOM) ** 2])

    def table(x: Vector) -> Vector:
        return np.asarray(x[:SLOTS] * scale + np.bincount(word_slots, meanings @ (x[SLOTS:] * meaning_scale), SLOTS))

    def predicted(x: Vector) -> Vector:
        return np.asarray(np.add.reduceat(table(x)[slots.ravel()], starts * slots.shape[1]) / np.sqrt(lengths))

    def gradient(errors: Vector) -> Vector:
        by_slot = np.bincount(slots.ravel(), np.repeat(errors / np.sqrt(lengths), lengths * slots.shape[1]), SLOTS)
        return np.concatenate([by_slot * scale, by_slot[word_slots] @ meanings * meaning_scale])

    def solved(wanted: Vector) -> Vector:
        return table(_conjugate_gradient(lambda x: gradient(predicted(x)) + penalty * x, gradient(wanted)))

    weights = np.stack([solved(column) for column in targets.T.astype(float)], axis=1)
    return np.asarray(np.rint(weights * UNITS).clip(-32767, 32767), np.int16)


@click.command()
@click.argument("corpora", type=Path)
@click.argument("samples", type=Path)
@click.argument("folder", type=Path)
def main(corpora: Path, samples: Path, folder: Path) -> None:
    learning, validation = read_labels(TRAINING, corpora).split()
    texts, targets = read_marked(samples)
    labelled = learning.targets.copy()
    labelled[:, 2] = targets[:, 2].mean() + 4 * (labelled[:, 2] - labelled[:, 2].mean())  # yes or no, as log-odds
    texts, targets = texts + learning.texts, np.concatenate([targets, labelled])
    found = log_odds(fit_quick(texts, targets), validation.texts)
    print(aucs(found, validation))
    slopes, intercepts = calibration(found, validation.is_yes)
    np.save(folder / "quick.npy", fit_quick(texts, targets * slopes + intercepts))


if __name__ == "__main__":
    main()
