"""Many more sentences than a text needs, laid out as arrays, so that a scene can weigh them all at each step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markos.corpus.arrays import Floats
from markos.generate.search import Search
from markos.grammar.derivation import Derivation
from markos.language.english import lexicon, meanings
from markos.language.script import Cues, Presence
from markos.prose.draft import SceneDraft, draft_of
from markos.prose.profile import TextProfile
from markos.prose.speech import within_speeches
from markos.prose.supply import LineSupply, Offer
from markos.prose.wear import PHRASES, Wear, phrase_slots, word_slot
from markos.syntax.punctuation import is_question
from markos.text.copy_limit import ID_BYTES

_THINGS, _WORDS, _DIMENSIONS = 5, 10, 96  # that are kept of a sentence
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})

ROW = np.dtype(
    [
        ("draft", object),
        ("is_used", bool),
        ("failures", np.int32),  # to find a place in a scene
        ("appeal", np.float32),
        ("relevance", np.float32),  # to --about
        ("length", np.int32),
        ("pattern", np.int32),  # its number in the source
        ("voice", np.int8),
        ("is_question", bool),
        ("roles", np.int8, len(Presence)),
        *((name, np.float32 if name == "strays" else np.int8) for name in Cues._fields),
        ("things", np.int32, _THINGS),  # slots
        ("meanings", np.int32, _THINGS),
        ("weights", np.float32, _THINGS),
        ("words", np.int32, _WORDS),  # the slots of all its content words
        ("phrases", np.int32, PHRASES),
        ("topic", np.float32, _DIMENSIONS),
    ]
)
Rows = NDArray[Any]  # of ROW

# Sentences to start with: the fewest, and the most in all, for each word asked for, and for each word of the source.
_FEWEST, _MOST, _A_WORD_ASKED, _A_WORD_KNOWN = 1000, 4500, 6, 0.25
_MOST_WHEN_SCARCE = 1500
_DRAWN, _DRAWN_WHEN_SCARCE = 3, 2  # for each that is used
_FOR_LONE_WORD = 1.2
_LARGEST = 6000


class Pool:
    def __init__(self, search: Search, profile: TextProfile, wear: Wear, total_words: int) -> None:
        self._search, self._profile, self._wear = search, profile, wear
        self._supply = LineSupply(search, wear, wants_people=profile.has_story)
        self.subject = search.subject
        corpus = search.grammars.corpus
        self._is_within_speech = within_speeches(corpus)
        self._rows: Rows = np.zeros(0, ROW)
        self._usual_topic: Floats | None = None
        most = min(_MOST, _A_WORD_KNOWN * len(corpus.spelling)) if self._supply.has_plenty else _MOST_WHEN_SCARCE
        self._first = int(max(min(most, _FEWEST + _A_WORD_ASKED * total_words), _FEWEST))

    def refill(self) -> Rows:
        """The sentences that aren't used yet, with new ones for those that are. Raises the search's shortfall."""
        supply, is_used = self._supply, self._rows["is_used"]
        wanted = int(is_used.sum()) * (_DRAWN if supply.has_plenty else _DRAWN_WHEN_SCARCE) or self._first
        rows = np.concatenate([self._rows[~is_used], self._rows_of(supply.take(wanted))])
        if len(rows) > _LARGEST and not supply.shortfall:
            costs = rows["strays"] - rows["appeal"] - 2 * rows["relevance"] + self._wear.of_phrases(rows["phrases"])
            kept, dropped = np.split(rows[np.argsort(costs, kind="stable")], [_MOST])
            supply.set_aside([Offer(row["draft"].line.draw, row["appeal"]) for row in dropped])
            rows = kept.copy()
        if not len(rows) and supply.shortfall:
            raise supply.shortfall
        self._rows = rows
        return rows

    def _rows_of(self, offers: list[Offer]) -> Rows:
        rows = np.array(list(map(self._row, offers)), ROW)
        if len(rows):
            rows["phrases"] = phrase_slots([offer.draw.packed for offer in offers])
            # What all of a text's sentences share says nothing of which go together.
            self._usual_topic = rows["topic"].mean(axis=0) if self._usual_topic is None else self._usual_topic
            rows["topic"] -= self._usual_topic * rows["topic"].any(axis=1, keepdims=True)
        return rows

    def _row(self, offer: Offer) -> tuple[object, ...]:
        draw, whole = offer.draw, self._search.line(offer.draw)
        pattern = whole.derivation.pattern.sentence.number
        line = self._search.line(draw)
        line.tree = whole.tree  # thousands of derivations would keep the garbage collector busy
        draft = draft_of(line, self._profile, is_within_speech=bool(self._is_within_speech[pattern]))
        roles, things, cues = draft.script
        things, content = sorted(things, key=lambda thing: -thing.weight), _content_of(draft)
        parts = [role.part for role in roles]
        appeal = offer.appeal - _FOR_LONE_WORD * (1 - self._supply.daring) * _lone_words(whole.derivation)
        return (
            *(draft, False, 0, appeal, self.subject.relevance(draw.folded()) if self.subject else 0),
            *(len(draw.packed) // ID_BYTES, pattern, draft.voice, is_question(line), [*map(parts.count, Presence)]),
            *cues._replace(strays=cues.strays + sum(thing.weight for thing in things[_THINGS:])),
            _padded([word_slot(thing.noun) for thing in things], _THINGS),
            _padded([self._meaning(thing.noun) for thing in things], _THINGS),
            _padded([thing.weight for thing in things], _THINGS),
            _padded(list(map(word_slot, content)), _WORDS),
            0,
            meanings.topic_of(list(map(self._meaning, content))),
        )

    def _meaning(self, word: str) -> int:
        return meanings.meaning(word) if self._profile.census else meanings.UNKNOWN


def _lone_words(derivation: Derivation) -> int:
    """How many adjectives, adverbs and verbs were swapped on their own, which makes for *a spacious contempt*."""
    count = 0
    for (sentence, nodes), donor, _ in derivation.grafts:
        if donor:
            count += _lone_words(donor) + (len(nodes) == 1 and sentence.tree[nodes[0]].upos in ("ADJ", "ADV", "VERB"))
    return count


def _content_of(draft: SceneDraft) -> list[str]:
    """The words that say what it is about, whoever is cast in it."""
    sentence = draft.sentence
    cast = {node for role in draft.script.roles for mention in role.mentions for node in mention.nodes}
    return [
        form
        for node, form in enumerate(sentence.forms)
        if sentence.words[node].upos in _CONTENT and node not in cast and form not in lexicon.EMPTY_WORDS
    ]


def _padded(values: Sequence[float], size: int) -> list[float]:
    return [*values, *[0] * size][:size]
