"""The features of grafts that were made, for fitting the scorer and for `markos.show.reasons`."""

from collections.abc import Iterator

import numpy as np

from markos.corpus.arrays import Floats, SiteRows
from markos.graft.features import FEATURES, Pairs
from markos.graft.phrases import Phrases
from markos.graft.scorer import PHRASE_FEATURES, phrase_features
from markos.grammar.derivation import Graft, Passage
from markos.language.site import SiteKind

NONE = -1  # the donor of an aside that is left out
_AT_ONCE = 64


def rows_of(phrases: Phrases, graft: Graft) -> tuple[int, int]:
    """The site and the donor of a graft that is no excerpt. `phrases` are those of its grammar's corpus."""
    sites = list(_sites_at(phrases, graft.site))
    if graft.donor is None:
        return next(site for site in sites if phrases.kind[site] == SiteKind.ASIDE), NONE
    donors = {phrases.key[donor]: donor for donor in _sites_at(phrases, graft.donor.pattern)}
    return next((site, donors[phrases.key[site]]) for site in sites if phrases.key[site] in donors)


def _sites_at(phrases: Phrases, passage: Passage) -> Iterator[int]:
    sentence = np.searchsorted(np.asarray(phrases.corpus.number), passage.sentence.number)
    start, stop = (phrases.sentence_starts[sentence] + 1 + node for node in (passage.nodes.start, passage.nodes.stop))
    rows = range(*np.searchsorted(phrases.first_token, np.array([start, start + 1], phrases.first_token.dtype)))
    return (row for row in rows if phrases.end_token[row] == stop)


def features_of(phrases: Phrases, sites: SiteRows, donors: SiteRows) -> dict[str, Floats]:
    """By name, the features of each site with its own donor, but for the links, which depend on the pattern."""
    parts = [slice(start, start + _AT_ONCE) for start in range(0, len(sites), _AT_ONCE)]
    blocks = [Pairs(phrases, sites[part], donors[part]) for part in parts]
    found = {
        name: np.concatenate([feature(pairs).diagonal() for pairs in blocks]) for name, feature in FEATURES.items()
    }
    found |= zip((f"donor.{name}" for name in PHRASE_FEATURES), phrase_features(phrases, donors).T, strict=True)
    found = {name: values * (donors != NONE) for name, values in found.items()}
    found |= zip((f"site.{name}" for name in PHRASE_FEATURES), phrase_features(phrases, sites).T, strict=True)
    return found
