"""Fit markos/graft/weights.json to the teacher's marks.

    python -m tools.scorer.fit teacher.pt pride.json grimm.json alice.json+pride.json ...

The teacher is from `tools.critic.train_teacher`. Each model is a db.json, or a mix of several. A sentence's mark
is taken to be the sum of its pattern's score and its grafts' scores, so the weights are a ridge regression.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import markos
from markos.corpus.arrays import Floats, Numbers, sums_by
from markos.graft.placement import MOST_LINKS
from markos.graft.scorer import LINK_NAMES, LINKS_OUTSIDE, PATTERN_FEATURES, WEIGHTS
from markos.language.site import SiteKind
from tools.critic.teacher import teacher_marks
from tools.scorer.examples import Examples, examples_from

# What each set of weights is fitted to: so much of sense, striking and grammatical, in standard deviations.
TARGETS = {"safe": (1.0, 0.05, 0.35), "bold": (0.35, 0.45, 0.35)}
_SCALE = 12.0  # log weight for one standard deviation
_RIDGE, _RIDGE_BY_KIND = 150.0, 600.0  # a kind of site departs from the rest only on more evidence
_STRONGEST_LINK = 1.6
_USUAL_SCORE = -2.5  # of a candidate, less its site's part. Loose donors and classic frames are priced against this
# The teacher forgives a pile of small grafts more than readers do. In a blind reading, this gained ten points of sense.
_FOR_ANY_GRAFT = 1.5
_HELD_OUT = 5  # one sentence in so many, to report the fit

Weights = dict[str, dict[str, float]]
Columns = dict[tuple[str, str], Numbers]  # by section and feature: a value for each sentence


def joined(parts: Sequence[Examples]) -> Examples:
    earlier = np.cumsum([0, *(len(part.texts) for part in parts)])
    return Examples(
        [text for part in parts for text in part.texts],
        {name: np.concatenate([part.patterns[name] for part in parts]) for name in PATTERN_FEATURES},
        np.concatenate([part.sentence + before for part, before in zip(parts, earlier, strict=False)]),
        np.concatenate([part.kind for part in parts]),
        {name: np.concatenate([part.grafts[name] for part in parts]) for name in parts[0].grafts},
        np.concatenate([part.links_outside for part in parts]),
    )


def fit(parts: Sequence[Examples], target: Floats) -> Weights:
    """First the strengths of the links, and then all else with those fixed."""
    examples = joined(parts)
    text = np.repeat(np.arange(len(parts)), [len(part.texts) for part in parts])
    # Each text has its own mean mark, which no weight should try to explain.
    common: Columns = {("text", str(each)): 10.0 * (text == each) for each in range(len(parts))}
    common |= {("pattern", name): values for name, values in examples.patterns.items()}
    outside = examples.links_outside * (examples.kind != SiteKind.ASIDE)[:, None]
    links: Columns = {("link", name): _summed(examples, outside[:, at]) for at, name in enumerate(LINK_NAMES)}
    costs = -np.array([*_ridge(common | links | _columns(examples, examples.grafts), target)["link"].values()])
    strengths = costs.clip(0) * _STRONGEST_LINK / costs.max()

    grafts = examples.grafts | {LINKS_OUTSIDE: np.minimum(outside @ strengths, MOST_LINKS)}
    weights = _ridge(common | _columns(examples, grafts), target)
    del weights["text"]
    _settle_biases(weights, examples)
    return weights | {"link": dict(zip(LINK_NAMES, strengths.tolist(), strict=True))}


def _summed(examples: Examples, by_graft: Numbers) -> Floats:
    return sums_by(examples.sentence, by_graft, len(examples.texts))


def _columns(examples: Examples, grafts: dict[str, Floats]) -> Columns:
    sections = {"any": examples.kind >= 0} | {kind.name.lower(): examples.kind == kind for kind in SiteKind}
    return {
        (section, name): _summed(examples, values * applies)
        for section, applies in sections.items()
        for name, values in grafts.items()
        if (values * applies).any()
    }


def _ridge(columns: Columns, target: Floats) -> Weights:
    table = np.column_stack([*columns.values()]).astype(float)
    # A count of words and a cosine differ in size, so each is held back in proportion to its values.
    sizes = np.array([np.mean(column[column != 0] ** 2) if column.any() else 1 for column in table.T])
    by_kind = np.array([section.upper() in SiteKind.__members__ for section, _ in columns])
    penalty = np.diag(np.where(by_kind, _RIDGE_BY_KIND, _RIDGE) * np.sqrt(sizes))

    def solved(rows: Numbers) -> Floats:
        return np.linalg.solve(table[rows].T @ table[rows] + penalty, table[rows].T @ target[rows])

    is_held = np.arange(len(target)) % _HELD_OUT == 0
    correlation = np.corrcoef(table[is_held] @ solved(~is_held), target[is_held])[0, 1]
    print(f"correlation on held-out sentences: {correlation:.2f}")
    weights: Weights = {}
    for (section, name), weight in zip(columns, solved(np.ones(len(target), bool)).tolist(), strict=True):
        weights.setdefault(section, {})[name] = _SCALE * weight
    return weights


def _settle_biases(weights: Weights, examples: Examples) -> None:
    """Only the sum of a site's bias and its donor's can be fitted. Share it so that candidates have the usual score."""
    for kind in SiteKind:
        own, chosen = weights.get(kind.name.lower(), {}), examples.kind == kind
        if "donor.bias" in own:
            usual = sum(
                (weights["any"].get(name, 0) + own.get(name, 0)) * float(values[chosen].mean())
                for name, values in examples.grafts.items()
                if not name.startswith("site.")
            )
            own["donor.bias"] += _USUAL_SCORE - usual
            own["site.bias"] -= _USUAL_SCORE - usual + _FOR_ANY_GRAFT


def write_weights(parts: Sequence[Examples], marks: Floats) -> None:
    standard = (marks - marks.mean(axis=0)) / marks.std(axis=0)
    fitted = {name: fit(parts, standard @ np.array(shares)) for name, shares in TARGETS.items()}
    rounded = {
        name: {
            section: {feature: round(weight, 2) for feature, weight in named.items() if round(weight, 2)}
            for section, named in weights.items()
        }
        for name, weights in fitted.items()
    }
    WEIGHTS.write_text(json.dumps(json.loads(WEIGHTS.read_text("utf-8")) | rounded, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("teacher", type=Path)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--each", type=int, default=1500, help="sentences from each model")
    arguments = parser.parse_args()
    mixes = (markos.mix([markos.load(path) for path in paths.split("+")]) for paths in arguments.models)
    parts = [examples_from(model._grammars, arguments.each) for model in mixes]
    write_weights(parts, teacher_marks(arguments.teacher, joined(parts).texts))


if __name__ == "__main__":
    main()
