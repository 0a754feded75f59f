"""Choosing the part of a corpus that a grammar uses, and how much each text counts."""

from collections.abc import Sequence

import numpy as np

from markos.corpus.arrays import Floats, starts_of, sums_by
from markos.corpus.corpus import Corpus
from markos.corpus.splicing import select
from markos.generate.charting import by_word
from markos.generate.demands import Stretches
from markos.generate.mixture import Mixture
from markos.generate.request import Request
from markos.graft.scope import Scope
from markos.language.english import sounds

_SENTENCES_A_WORD = 80
_WORDS_A_SYLLABLE = 0.8
_LENGTH_GAP = 3  # words from the wanted length, at which a sentence is half as likely to be taken
_FOR_QUESTION = 100


def scope_for(corpus: Corpus, mixture: Mixture, request: Request | None = None) -> Scope:
    scope = Scope.whole(corpus)
    if mixture.is_mixed:
        texts, shares = np.array(mixture.models)[np.asarray(corpus.source)], np.array(mixture.shares)
        sizes = np.maximum(sums_by(texts, scope.patterns, len(shares)), 1)
        patterns, donors = scope.patterns * (shares / sizes)[texts], scope.donors * (shares / shares.max())[texts]
        scope = scope._replace(patterns=patterns, donors=donors, texts=texts)
    if request:  # phrases that break it would only crowd out the donors that keep it
        forbidden = by_word(corpus.vocabulary(), request.forbids)
        scope = scope._replace(may_be_donor=site_stretches(corpus).total(forbidden) == 0)
    return scope


def site_stretches(corpus: Corpus) -> Stretches:
    word_at, sites = np.asarray(corpus.word_at), corpus.sites
    first, end = (word_at[starts_of(np.asarray(tokens))] for tokens in (sites.start, sites.stop))
    return Stretches(np.asarray(corpus.spelling), first, end)


def sentence_stretches(corpus: Corpus) -> Stretches:
    bounds = np.asarray(corpus.word_at)[starts_of(np.asarray(corpus.first))]
    return Stretches(np.asarray(corpus.spelling), bounds[:-1], bounds[1:])


def sample_for(
    corpus: Corpus,
    mixture: Mixture,
    request: Request,
    most_words: int,
    liking: Floats | float = 1.0,
    needed: Sequence[frozenset[str]] = (),
) -> Corpus:
    """The sentences that hold the request's words or a `needed` choice, and a fixed sample of the others.

    `liking` multiplies each sentence's odds.
    """
    scope = scope_for(corpus, mixture)
    vocabulary, sentences = corpus.vocabulary(), sentence_stretches(corpus)
    lengths = sentences.length
    usual = np.mean(request.words) if request.words else len(request.metre) * _WORDS_A_SYLLABLE or np.median(lengths)
    # An exponential race: sentences near the wanted length tend to come first, and each mixed text has its share.
    rank = np.random.default_rng(0).exponential(size=len(lengths)) / liking
    if request.constraints():
        rank *= 1 + np.abs(lengths - usual) / _LENGTH_GAP
    forbidden = by_word(vocabulary, request.forbids)
    rank *= (1 + sentences.total(forbidden)) ** 2
    rank *= np.bincount(scope.texts)[scope.texts] / np.maximum(scope.donors, 1e-9)
    if request.question:
        rank /= np.where(np.asarray(corpus.is_question), _FOR_QUESTION, 1)

    wanted = [
        by_word(vocabulary, word.__eq__) for word in {*request.included, *request.first_words, *request.last_words}
    ]
    wanted += [by_word(vocabulary, choice.__contains__) for choice in (request.one_of, *needed) if choice]
    holders = [sentences.total(choice) > 0 for choice in wanted]
    holders += [
        sentences.hold([by_word(vocabulary, word.__eq__) for word in each]) for each in request.include if each[1:]
    ]
    if request.rhyme:
        wanted.append(by_word(vocabulary, lambda word: sounds.rhymes(word, request.rhyme)))
        holders.append(sentences.total(wanted[-1]) > 0)
    holders += [choice[sentences.word(edge)] for choice in wanted for edge in (0, -1)]
    order = np.argsort(rank)
    for holds in holders:
        rank[order[holds[order]][:_SENTENCES_A_WORD]] = 0
    order = np.argsort(rank, kind="stable")
    chosen = rank == 0
    chosen[order[lengths[order].cumsum() <= most_words]] = True
    return select(corpus, np.flatnonzero(chosen))
