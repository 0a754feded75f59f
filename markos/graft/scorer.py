"""The scorer: a graft's score is the sum of its named features, each times its weight in weights.json.

A score is a log weight. `python -m tools.scorer.fit` fits the file's `safe` and `bold` weights. The `universal` ones
serve languages that the critic can't read, and are not fitted. Each set has a section for each kind of site, to which
`any` is added. A feature with no weight counts for nothing.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from markos.corpus.arrays import Floats, Numbers, SiteRows, running_total
from markos.graft.features import FEATURES, Pairs
from markos.graft.phrases import Phrases
from markos.grammar.style import Style
from markos.language.site import Link, SiteKind, Traits

WEIGHTS = Path(__file__).with_name("weights.json")
Weights = Mapping[str, Mapping[str, float]]  # by section, then by feature

# The features of one phrase, which a graft has twice: as `site.NAME` and as `donor.NAME`.
PHRASE_FEATURES = ("bias", "words", "rare_words", *Traits._fields)
LINKS_OUTSIDE = "links_outside"  # the strength of the links in the rest of the pattern
GRAFT_FEATURES = (
    *FEATURES,
    LINKS_OUTSIDE,
    *(f"{role}.{name}" for role in ("site", "donor") for name in PHRASE_FEATURES),
)
PATTERN_FEATURES = ("words", "rare_words", "is_excerpt", "is_question", "is_speech", "joins_clauses")
LINK_NAMES = tuple(link.name.lower() for link in Link)
_AT_ONCE = 50_000  # sites, to bound the memory


def phrase_features(phrases: Phrases, sites: SiteRows) -> Floats:
    """Shape (sites, PHRASE_FEATURES)."""
    columns = [np.ones(len(sites)), phrases.length[sites], phrases.rare_words(sites), phrases.traits[sites]]
    return np.column_stack(columns).astype(np.float32)


class Scorer:
    def __init__(self, weights: Weights) -> None:
        known = dict.fromkeys(["any", *(kind.name.lower() for kind in SiteKind)], GRAFT_FEATURES)
        known |= {"link": LINK_NAMES, "pattern": PATTERN_FEATURES}
        for section, named in weights.items():
            if unknown := named.keys() - {*known.get(section, ())}:
                raise ValueError(f"The scorer has no feature {min(unknown)!r} under {section!r}.")
        self._weights = weights

    def weight(self, kind: SiteKind, feature: str) -> float:
        return sum(self._weights.get(section, {}).get(feature, 0.0) for section in ("any", kind.name.lower()))

    def as_site(self, phrases: Phrases) -> Floats:
        """By site: the part of a score that is the same whichever donor comes."""
        return self._alone(phrases, "site")

    def as_donor(self, phrases: Phrases) -> Floats:
        """By site: the part of a score that is the same wherever the phrase goes."""
        return self._alone(phrases, "donor")

    def together(self, pairs: Pairs, kind: SiteKind) -> Floats:
        """Shape (sites, donors): the part of a score that depends on both."""
        scores = np.zeros((len(pairs.sites), len(pairs.donors)), np.float32)
        for name, feature in FEATURES.items():
            if weight := self.weight(kind, name):
                scores += np.float32(weight) * feature(pairs)
        return scores

    def as_pattern(self, features: Mapping[str, Numbers]) -> Floats:
        """By pattern: a sentence's score before its grafts'."""
        weights = self._weights.get("pattern", {})
        return np.asarray(sum(weights.get(name, 0.0) * features[name] for name in PATTERN_FEATURES))

    def for_links_outside(self, phrases: Phrases) -> Floats:
        """By site."""
        return np.asarray(np.array([self.weight(kind, LINKS_OUTSIDE) for kind in SiteKind])[phrases.kind])

    def links_before(self, phrases: Phrases) -> Floats:
        """By point: the strength of all links so far."""
        links, strengths = phrases.corpus.links, np.array([self._weights.get("link", {}).get(n, 0) for n in LINK_NAMES])
        by_token = np.bincount(np.asarray(links.start), strengths[np.asarray(links.kind)], len(phrases.corpus.entry))
        return running_total(by_token).repeat(2)[1:]  # a token's end has the same total as the next one's start

    def _alone(self, phrases: Phrases, role: str) -> Floats:
        scores = np.zeros(len(phrases), np.float32)
        for kind in SiteKind:
            sites = np.flatnonzero(phrases.kind == kind)
            weights = np.array([self.weight(kind, f"{role}.{name}") for name in PHRASE_FEATURES], np.float32)
            for part in np.array_split(sites, len(sites) // _AT_ONCE + 1):
                scores[part] = np.einsum("sf,f->s", phrase_features(phrases, part), weights)
        return scores


@cache
def saved_weights(name: str) -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_text("utf-8"))[name]
    return weights


def scorer_for(phrases: Phrases, style: Style) -> Scorer:
    return Scorer(saved_weights("universal" if not phrases.has_critic else "bold" if style.is_bold else "safe"))
