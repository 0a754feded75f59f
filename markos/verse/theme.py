"""What holds a poem together: its subject and its voice."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats
from markos.generate.charting import by_word
from markos.generate.glossary import Glossary
from markos.generate.request import Request
from markos.generate.subject import Subject
from markos.language.english import meanings, sounds
from markos.verse.diction import IMAGES
from markos.verse.voice import Voice

_ENOUGH_USES = 40  # of a word that is to be a subject
_DULL, _VIVID = 0.4, 0.8  # cosines with the nearest image
_FOR_VIVID, _FOR_NEAR, MOST_CHARM = 0.35, 4.0, 4.0  # merits: see `judging`


class Theme(NamedTuple):
    subject: Subject
    is_given: bool
    core: frozenset[str]  # the words that name the subject
    asked: frozenset[str]  # those, and the included words
    voice: Voice
    charm: Floats  # by word: its worth for being vivid, and for going with the subject

    @classmethod
    def of(cls, glossary: Glossary, request: Request, random: Random) -> Theme:
        """The subject is what `--about` says, or else the included words, or else a vivid noun of the text."""

        def subject_of(message: str) -> Subject:
            return Subject(glossary, message, lambda word: request.forbids(word) or not sounds.stresses(word))

        vividness = _vividness(glossary)
        about = request.preference("about")
        subject = subject_of(about or " ".join(request.included))
        if not subject.words:
            if about:
                subject.tell(())
            about, subject = None, subject_of(_vivid_noun(glossary, vividness, request, random))
        core = next(iter(subject.circles()), frozenset[str]())
        is_core = by_word(glossary.words, core.__contains__)
        charm = _FOR_VIVID * vividness + _FOR_NEAR * np.minimum(subject.nearness, 1)
        voice = Voice.chosen(glossary, is_core, random)
        return cls(subject, bool(about), core, core | {*request.included}, voice, np.where(is_core, 0, charm))

    def costs(self, glossary: Glossary) -> Floats:
        """By word of the glossary's running text: how badly it would suit."""
        return self.voice.costs(glossary, self.asked)


def _vividness(glossary: Glossary) -> Floats:
    images = meanings.vectors()[sorted(map(meanings.meaning, IMAGES))]
    likeness = np.interp((glossary.vectors @ images.T).max(axis=1), [_DULL, _VIVID], [0, 1])
    return np.asarray(likeness * glossary.is_content * (glossary.names < 0.5))


def _vivid_noun(glossary: Glossary, vividness: Floats, request: Request, random: Random) -> str:
    weights = (0.02 + vividness) ** 3 * np.minimum(glossary.counts, _ENOUGH_USES) ** 2 * (glossary.nouns > 0.7)
    nouns = {glossary.words[at]: weights[at] for at in np.flatnonzero(weights * glossary.is_content)}
    counted = (word for word in nouns if sounds.stresses(word) and not sounds.is_ambiguous(word))
    usable = [word for word in counted if not request.forbids(word) and "'" not in word]
    return random.choices(usable, [nouns[word] for word in usable])[0] if usable else ""
