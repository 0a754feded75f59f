"""A grammar of the sentences that suit a poem's theme, in which its subject can go wherever a phrase like it stands."""

from collections.abc import Sequence

import numpy as np

from markos.corpus.corpus import Corpus
from markos.generate.charting import by_word
from markos.generate.focus import sample_for, scope_for, sentence_stretches, site_stretches
from markos.generate.grammars import Grammars
from markos.generate.request import Request
from markos.generate.widening import Width
from markos.grammar.grammar import Grammar
from markos.language.english import sounds
from markos.verse.theme import Theme
from markos.verse.voice import OUT_OF_VOICE

_USUAL_SYLLABLES = 16
_FOR_CHARM, _FOR_COST, _LUCK = 12, 4, 0.5  # in the log odds of taking a sentence; the first two are for its mean word
_FEW = 0.2  # of the sentences


def themed_corpus(
    grammars: Grammars, request: Request, theme: Theme, width: Width, needed: Sequence[frozenset[str]], seed: int
) -> Corpus:
    """Its sentences have words from each `needed` choice."""
    corpus = grammars.corpus
    if len(corpus.spelling) > width.most_words:
        sentences, costs = sentence_stretches(corpus), theme.costs(grammars.glossary)
        worth = (_FOR_CHARM * sentences.total(theme.charm) - _FOR_COST * sentences.sum(costs)) / (sentences.length + 4)
        liking = np.exp(worth.clip(-20, 20) + np.random.default_rng(seed).normal(0, _LUCK, len(worth)))
        aim = request._replace(one_of=theme.core, metre=sounds.ANY * _USUAL_SYLLABLES)
        corpus = sample_for(corpus, grammars.mixture, aim, width.most_words, liking, needed)
    return corpus


def themed_grammar(grammars: Grammars, corpus: Corpus, request: Request, theme: Theme) -> Grammar:
    """Phrases with a word that was asked for count as a text of their own, so each site gets the best of them."""
    scope, sites = scope_for(corpus, grammars.mixture, request), site_stretches(corpus)
    is_asked = by_word(grammars.vocabulary, theme.asked.__contains__)
    has_asked = sentence_stretches(corpus).total(is_asked) > 0
    sentence = np.searchsorted(np.asarray(corpus.first), np.asarray(corpus.sites.start), "right") - 1
    is_in_the_way = has_asked[sentence] & (sites.total(is_asked) == 0) & (has_asked.mean() < _FEW)
    is_in_voice = sites.sum(theme.costs(grammars.glossary.of_part(corpus))) < OUT_OF_VOICE
    may_be_donor = scope.may_be_donor & is_in_voice & ~is_in_the_way
    scope = scope._replace(texts=2 * scope.texts + has_asked, may_be_donor=may_be_donor)
    return grammars.built_on(corpus, request.style, scope)
