"""How a text tells its story: its people, its narrator and tense, and how it marks speech."""

from collections import Counter
from typing import NamedTuple

from markos.corpus.columns import lines_of
from markos.corpus.corpus import Corpus
from markos.grammar.treebank import Treebank
from markos.language.english.story.census import Census, census_of
from markos.language.english.story.cues import cues_of
from markos.language.english.story.mentions import Parsed
from markos.language.script import Cues
from markos.prose.speech import quotations, spoken_nodes, within_speeches

_STRETCHES, _STRETCH = 40, 100  # the sentences that are read of a long text
_FIRST_PERSON = 0.15  # of narrated sentences
_LEADING, _STORY = 8, 0.025  # people, and the share of all sentences that name one of them as a subject
_DIALOGUE = 0.08  # of all sentences


class TextProfile(NamedTuple):
    census: Census | None  # only English has one
    has_story: bool  # whether the same few people act again and again
    is_past: bool
    has_narrator: bool
    speech: float  # the share of sentences with speech, or 0 if the text has too few to make dialogue of
    marks: tuple[str, str]  # that open and close a speech
    apostrophe: str

    def sounds_spoken(self, sentence: Parsed) -> bool:
        """Whether a sentence with no marks could only be a speech, or a letter."""
        cues = cues_of(sentence, (), self.census) if self.census else Cues()
        is_personal = cues.has_listener or (cues.has_narrator and not self.has_narrator)
        return is_personal or (self.is_past and cues.is_present and cues.has_narrator)


def profile_of(corpus: Corpus) -> TextProfile:
    treebank, within = Treebank(corpus), within_speeches(corpus)
    sentences, marks = [], Counter[tuple[str, str]]()
    for row in _rows(len(corpus.source)):
        tree = treebank.sentence(row).tree
        found = quotations(tree) or []
        marks.update((tree[opening].form, tree[closing].form) for opening, closing in found)
        sentences.append(Parsed(tree, [True] * len(tree) if within[row] else spoken_nodes(tree, found)))
    narrated = [each for each in sentences if not any(each.spoken)]
    speech = 1 - len(narrated) / max(len(sentences), 1)
    apostrophes = Counter(word.form[0] for each in sentences for word in each.words if word.xpos == "POS")
    census = census_of(sentences, dict(line.split("\t") for line in lines_of(corpus.cast)))
    cues = [cues_of(each, (), census) for each in narrated]
    is_english = set(corpus.langs) == {"en"} and any(each.is_past or each.is_present for each in cues)
    return TextProfile(
        census if is_english else None,
        has_story=is_english and sum(list(census.people.values())[:_LEADING]) > _STORY * len(sentences),
        is_past=sum(each.is_past for each in cues) >= sum(each.is_present for each in cues),
        has_narrator=sum(each.has_narrator for each in cues) > _FIRST_PERSON * len(cues),
        speech=speech if speech > _DIALOGUE else 0,
        marks=max(marks, key=marks.__getitem__, default=("“", "”")),
        apostrophe="’" if apostrophes["’"] > apostrophes["'"] else "'",
    )


def _rows(count: int) -> list[int]:
    """In stretches, since a pronoun in the next sentence shows whether a name is a man's or a woman's."""
    step = max(count // _STRETCHES, _STRETCH)
    return [row for start in range(0, count, step) for row in range(start, min(start + _STRETCH, count))]
