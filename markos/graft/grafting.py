"""What every step of building one grammar works with."""

import numpy as np

from markos.corpus.arrays import Flags, Floats, Integers, SiteRows
from markos.corpus.corpus import Corpus
from markos.corpus.hiding import Hidden
from markos.graft.phrases import Phrases
from markos.graft.placement import Placed, Policy, Slots, Spans, place_grafts
from markos.graft.scope import Scope
from markos.graft.scorer import Scorer, scorer_for
from markos.grammar.builder import RuleBuilder
from markos.grammar.style import Style
from markos.language.site import SiteKind
from markos.text.copy_limit import allowed_run

_LONGEST_DONOR = 24  # words
_UNLIMITED = 10_000


class Grafting:
    def __init__(
        self,
        builder: RuleBuilder,
        corpus: Corpus,
        hidden: Hidden,
        style: Style,
        scope: Scope,
        scorer: Scorer | None = None,
    ) -> None:
        self.builder, self.hidden, self.style, self.scope = builder, hidden, style, scope
        self.phrases = phrases = Phrases(corpus)
        self.scorer = scorer or scorer_for(phrases, style)
        # By site:
        self.symbol: Integers = builder.symbols(len(phrases))
        self.site_score: Floats = self.scorer.as_site(phrases)
        may_be_donor = scope.may_be_donor & hidden.is_clear(phrases.start, phrases.stop)
        self.donor_weight: Floats = scope.donors[phrases.sentence] * may_be_donor
        self.is_swappable: Flags = (phrases.length <= _LONGEST_DONOR) & (phrases.kind != SiteKind.ASIDE)
        self._links_before = self.scorer.links_before(phrases)

    def sites_among(self, chosen: Flags) -> SiteRows:
        return np.flatnonzero(chosen & self.is_swappable & (np.asarray(self.phrases.corpus.sites.is_only_donor) == 0))

    def donors_among(self, chosen: Flags) -> SiteRows:
        return np.flatnonzero(chosen & self.is_swappable & (self.donor_weight > 0) & (self.phrases.length > 0))

    def longest_run(self, lengths: Integers) -> Integers:
        """What the copy limit allows in sentences of these lengths."""
        max_copy = _UNLIMITED if self.style.max_copy == "off" else self.style.max_copy
        distinct, which = np.unique(lengths, return_inverse=True)
        return np.array([min(allowed_run(length, max_copy), _UNLIMITED) for length in distinct.tolist()], int)[which]

    def place(self, spans: Spans, slots: Slots, policy: Policy) -> Placed:
        return place_grafts(self.builder, self.phrases.word_at, self._links_before, self.hidden, spans, slots, policy)
