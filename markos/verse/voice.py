"""Who speaks in a poem and in what tense, and how badly each word of a text would suit that."""

from __future__ import annotations

from collections.abc import Collection
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Floats
from markos.generate.focus import sentence_stretches
from markos.generate.glossary import Glossary
from markos.language.english.lexicon import PAST_MODALS, PRONOUNS
from markos.verse.diction import PROSY

_SPEAKERS = (("I", "you"), ("I", "we"), ("she",), ("he",))
_ARCHAIC = {"thyself": "you", "ye": "you"}
_FAMILY = {form: family for family, forms in PRONOUNS.items() for form in forms} | _ARCHAIC
# Merits: see `judging`.
OUT_OF_VOICE = 8.0
_FOR_NAME, _FOR_THEY, _FOR_PROSY = 5.0, 1.5, 2.0
_FOR_WHOLE_TEXT = 0.03  # the weight of a sentence that is not on the subject, since most lines come from those


class Voice(NamedTuple):
    persons: tuple[str, ...]  # the families of pronouns that it uses, beside *it* and *they*
    is_past: bool

    @classmethod
    def chosen(cls, glossary: Glossary, subject: Flags, random: Random) -> Voice:
        """One in which the text says much, and much on the subject, which is given by word."""
        sentences = sentence_stretches(glossary.corpus)
        weights = (_FOR_WHOLE_TEXT + (sentences.total(subject) > 0)) / np.maximum(sentences.length, 10)
        voices = [cls(persons, is_past) for persons in _SPEAKERS for is_past in (False, True)]
        strangers = {voice.persons: sentences.total(voice._strangers(glossary)) for voice in voices[::2]}
        lapses = {voice.is_past: sentences.sum(voice._lapses(glossary)) for voice in voices[:2]}
        support = [weights @ (strangers[persons] + lapses[is_past] == 0) for persons, is_past in voices]
        return random.choices(voices, [(each / (max(support) or 1)) ** 5 + 1e-9 for each in support])[0]

    def costs(self, glossary: Glossary, asked: Collection[str]) -> Floats:
        """By word of the running text. A word that was `asked` for costs nothing."""
        words, spelling = glossary.words, np.asarray(glossary.corpus.spelling)
        by_word = OUT_OF_VOICE * self._strangers(glossary) + _FOR_NAME * (glossary.names > 0.5)
        by_word += [_FOR_PROSY * (word in PROSY) + _FOR_THEY * (_FAMILY.get(word) == "they") for word in words]
        is_charged = np.array([word not in asked for word in words], bool)
        return np.asarray((by_word[spelling] + OUT_OF_VOICE * self._lapses(glossary)) * is_charged[spelling])

    def _strangers(self, glossary: Glossary) -> Flags:
        """By word: the pronouns of other people."""
        own = {*self.persons, "it", "they"}
        return np.array([_FAMILY.get(word.partition("'")[0], "it") not in own for word in glossary.words], bool)

    def _lapses(self, glossary: Glossary) -> Flags:
        """By word of the running text: the verbs in the other tense."""
        spelling = np.asarray(glossary.corpus.spelling)
        if not self.is_past:
            return glossary.places("VBD")
        is_timeless = np.array([word.removesuffix("n't") in (*PAST_MODALS, "must", "ought") for word in glossary.words])
        is_contracted = np.array([_is_present_contraction(word) for word in glossary.words], bool)
        return np.asarray(glossary.places("VBZ", "VBP", "MD") & ~is_timeless[spelling] | is_contracted[spelling])


def _is_present_contraction(word: str) -> bool:
    host, _, clitic = word.partition("'")
    return clitic in ("m", "re", "ve", "ll") or (clitic == "s" and host in (*_FAMILY, "that", "there", "what"))
