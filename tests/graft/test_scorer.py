from random import Random

import numpy as np
import pytest
from trees import source

from markos.corpus.layout import lay_out
from markos.generate.sampler import derive, unconstrained
from markos.graft.building import build_rules
from markos.graft.candidates import find_candidates
from markos.graft.explaining import features_of, rows_of
from markos.graft.features import FEATURES, Pairs
from markos.graft.phrases import Phrases
from markos.graft.scope import Scope
from markos.graft.scorer import Scorer, saved_weights
from markos.grammar.rules import ROOT
from markos.grammar.style import Style
from markos.language.site import SiteKind


def saw(subject, thing):
    return f"The/DT/det/{subject} {subject}/NN/nsubj/saw saw/VBD the/DT/det/{thing} {thing}/NN/obj/saw ."


PHRASES = Phrases(lay_out(source([saw("sailor", "boat"), saw("clerk", "grudge"), saw("widow", "ship")])))
BOAT, GRUDGE, SHIP = (
    np.flatnonzero((PHRASES.kind == SiteKind.NOUN_PHRASE) & (PHRASES.sentence == at))[-1:] for at in range(3)
)


def scores(scorer):
    found = find_candidates(PHRASES, scorer, BOAT, np.concatenate([GRUDGE, SHIP]))
    return dict(zip(found.donor, found.score, strict=True))


def test_a_donor_of_like_meaning_scores_better_than_a_nearer_one():
    found = scores(Scorer(saved_weights("safe")))
    assert found[SHIP[0]] > found[GRUDGE[0]] + 0.3


def test_a_score_is_the_sum_of_its_weighted_features():
    scorer = Scorer({"any": {"like_head": 2, "donor.words": -1}, "noun_phrase": {"like_head": 1, "nearness": 5}})
    pair = Pairs(PHRASES, BOAT, SHIP)
    assert scores(scorer)[SHIP[0]] == pytest.approx(
        (3 * FEATURES["like_head"](pair) + 5 * FEATURES["nearness"](pair) - 2).item(), abs=1e-5
    )


def test_no_weight_allows_what_a_rule_forbids():
    assert not len(find_candidates(PHRASES, Scorer({"any": {"donor.bias": 100}}), BOAT, BOAT).site)


def test_a_misspelled_feature_is_named():
    with pytest.raises(ValueError, match="like_haed"):
        Scorer({"any": {"like_haed": 1}})


@pytest.mark.parametrize("weights", ["safe", "bold"])
def test_every_feature_has_a_weight(weights):
    assert FEATURES.keys() <= {name for section in saved_weights(weights).values() for name in section}


def test_the_fitted_weights_graft_liker_phrases_than_a_constant_scorer(sample):
    corpus = sample._grammars.corpus
    phrases = Phrases(corpus)

    def likeness(scorer):
        rules = build_rules(corpus, Style(), Scope.whole(corpus), scorer)
        grammar, expand = sample._grammars.grammar(Style()).using(rules), unconstrained(rules, Random(1))
        grafts = [graft for _ in range(300) for graft in grammar.derivation(derive(expand, ROOT)).grafts]
        rows = np.array([rows_of(phrases, graft) for graft in grafts if graft.donor and not graft.is_excerpt])
        features = features_of(phrases, *rows.T)
        return np.mean(features["like_head"] + features["like_anchor"] + features["like_content"])

    assert likeness(None) > likeness(Scorer({})) + 0.15


def test_the_same_words_in_another_order_are_another_phrase():
    def seen(one, other):
        return f"{saw('clerk', one)[:-1]} of/IN/case/{other} the/DT/det/{other} {other}/NN/nmod/{one} ."

    phrases = Phrases(lay_out(source([seen("friend", "king"), seen("king", "friend"), seen("friend", "king")])))
    first, reversed_, again = phrases.wording[(phrases.length == 5) & (phrases.kind == SiteKind.NOUN_PHRASE)]
    assert first == again != reversed_
