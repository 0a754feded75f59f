"""The features of a candidate graft that depend on both its site and its donor.

To add one, write a function here, and fit the weights again. To try it first, give it a weight in weights.json, under
`any` in `safe` (the default) and in `bold` (a high --surprise). `markos.show.reasons` shows what it adds to a score.

What depends on one phrase alone is a trait, in `markos.language.site`. What grammar forbids is no feature, but
a rule in `markos.graft.candidates`.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from markos.corpus.arrays import Floats, Integers, Numbers, SiteRows
from markos.graft.phrases import Phrases
from markos.language.site import MENTIONS, TENSES

_NEARBY = 8  # sentences apart, at which nearness is a half
# The cosines of word vectors are stretched so that unrelated words are 0, and synonyms stay below the same word.
_STRETCH, _UNRELATED, _SYNONYM = 1.6, 0.25, 0.8


class Pairs:
    """Some sites, each with each of some donors. A feature is an array of shape (sites, donors)."""

    def __init__(self, phrases: Phrases, sites: SiteRows, donors: SiteRows) -> None:
        self.phrases, self.sites, self.donors = phrases, sites, donors

    def of_site(self, by_phrase: Numbers) -> Numbers:
        return by_phrase[self.sites, None]

    def of_donor(self, by_phrase: Numbers) -> Numbers:
        return by_phrase[None, self.donors]

    def have_same(self, by_phrase: Numbers) -> Numbers:
        return np.asarray(self.of_site(by_phrase) == self.of_donor(by_phrase))

    @cached_property
    def head_likeness(self) -> Floats:
        return self._likeness(self.phrases.head, self.phrases.head_meaning)

    @cached_property
    def anchor_likeness(self) -> Floats:
        return self._likeness(self.phrases.anchor, self.phrases.anchor_meaning)

    def _likeness(self, words: Integers, meanings: Integers) -> Floats:
        vectors = self.phrases.vectors
        cosines = vectors[meanings[self.sites]] @ vectors[meanings[self.donors]].T
        likeness: Floats = np.clip(cosines * _STRETCH - _UNRELATED, 0, _SYNONYM)
        likeness[self.have_same(words)] = 1
        return likeness

    @cached_property
    def contents(self) -> tuple[Floats, Floats]:
        """Of the sites, and of the donors."""
        return self.phrases.contents(self.sites), self.phrases.contents(self.donors)

    @cached_property
    def topics(self) -> tuple[Floats, Floats]:
        return self.phrases.topics(self.sites), self.phrases.topics(self.donors)

    @cached_property
    def nearness(self) -> Floats:
        number = np.asarray(self.phrases.corpus.number)
        here, there = (number[self.phrases.sentence[each]] for each in (self.sites, self.donors))
        return np.asarray(_NEARBY / (_NEARBY + np.abs(here[:, None] - there).astype(np.float32)))

    @cached_property
    def unmet_needs(self) -> Integers:
        """Bits for what the donor assumes and the site's sentence doesn't provide."""
        return np.asarray(self.of_donor(self.phrases.needs) & ~self.of_site(self.phrases.offers))


Feature = Callable[[Pairs], Numbers]
FEATURES: dict[str, Feature] = {}


def feature(function: Feature) -> Feature:
    FEATURES[function.__name__] = function
    return function


@feature
def like_head(pairs: Pairs) -> Numbers:
    """1 if the two phrases have the same head word, less for a like one, and 0 for an unrelated one."""
    return pairs.head_likeness


@feature
def like_anchor(pairs: Pairs) -> Numbers:
    """The same, of the words outside them that they have to suit, such as an object's verb."""
    return pairs.anchor_likeness


@feature
def like_head_and_anchor(pairs: Pairs) -> Numbers:
    return pairs.head_likeness * pairs.anchor_likeness


@feature
def like_content(pairs: Pairs) -> Numbers:
    """How alike the phrases' words are, taken together."""
    return pairs.contents[0] @ pairs.contents[1].T


@feature
def like_topic(pairs: Pairs) -> Numbers:
    """How alike their sentences' words are."""
    return pairs.topics[0] @ pairs.topics[1].T


@feature
def head_suits_anchor(pairs: Pairs) -> Numbers:
    """How near in meaning the donor's head is to the word that it will have to suit."""
    phrases = pairs.phrases
    anchors: Floats = phrases.vectors[phrases.anchor_meaning[pairs.sites]]
    heads: Floats = phrases.vectors[phrases.head_meaning[pairs.donors]]
    return anchors @ heads.T


@feature
def content_suits_topic(pairs: Pairs) -> Numbers:
    """How alike the donor's words are to those of its new sentence."""
    return pairs.topics[0] @ pairs.contents[1].T


@feature
def length_gap(pairs: Pairs) -> Numbers:
    """The logarithm of how many times longer one is."""
    lengths = pairs.phrases.length
    here, there = (np.log(np.maximum(lengths[each], 1).astype(np.float32)) for each in (pairs.sites, pairs.donors))
    return np.asarray(np.abs(here[:, None] - there))


@feature
def nearness(pairs: Pairs) -> Numbers:
    """Near 1 for neighbouring sentences, which are often about the same things."""
    return pairs.nearness


@feature
def far_name(pairs: Pairs) -> Numbers:
    """The donor brings a name from another part of the text."""
    return np.asarray((1 - pairs.nearness) * (pairs.of_donor(pairs.phrases.names) != 0))


@feature
def repeated_name(pairs: Pairs) -> Numbers:
    """The donor brings a name, or a date, that the sentence has already."""
    return np.asarray((pairs.of_donor(pairs.phrases.names) & pairs.of_site(pairs.phrases.other_names)) != 0)


@feature
def new_pronouns(pairs: Pairs) -> Numbers:
    """How many people the donor refers to whom the sentence doesn't."""
    return np.asarray(np.bitwise_count(pairs.unmet_needs & MENTIONS))


@feature
def new_tenses(pairs: Pairs) -> Numbers:
    return np.asarray(np.bitwise_count(pairs.unmet_needs & TENSES))
