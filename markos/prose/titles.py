"""Titles: a short noun phrase of a chapter, on the thing that it has more of than the others do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markos.generate.line import Line
from markos.language.english.story.cues import weight_of
from markos.language.english.story.wording import joint_title, title_case
from markos.prose.cast import STORYTELLER
from markos.prose.gate import spelling_of
from markos.prose.recasting import as_drawn
from markos.prose.writer import SceneWriter
from markos.syntax.tree import Tree
from markos.text.words import fold, words

_FOR_ADJECTIVE, _FOR_SUBJECT = 1.6, 6.0
_ARTICLES = frozenset({"a", "an", "the"})


class NounPhrase(NamedTuple):
    text: str
    noun: str
    merit: float


class Titler:
    def __init__(self, writer: SceneWriter, chapters: Sequence[Sequence[Line]]) -> None:
        self._writer, self._chapters = writer, chapters
        self._phrases = [
            [each for line in lines for each in self._phrases_of(as_drawn(line).tree)] for lines in chapters
        ]
        self._in_book = Counter(each.noun for phrases in self._phrases for each in phrases)
        self._uses: Counter[str] = Counter()  # of nouns, and of whole titles

    def of_book(self) -> str:
        phrases = [each for phrases in self._phrases for each in phrases]
        title = self._best(phrases, [line for lines in self._chapters for line in lines])
        hero = next((each for each in self._writer.cast.people[:1] if each is not STORYTELLER), None)
        joint = joint_title(hero, title) if hero and phrases else title
        return joint if self._is_allowed(joint) else title

    def of_chapter(self, at: int) -> str:
        return self._best(self._phrases[at], self._chapters[at])

    def _best(self, phrases: Sequence[NounPhrase], lines: Sequence[Line]) -> str:
        counts = Counter(each.noun for each in phrases)

        def worth(each: NounPhrase) -> tuple[int, float]:
            typical = counts[each.noun] / self._in_book[each.noun] ** 0.5
            return -self._uses[each.text], each.merit * typical / (1 + 3 * self._uses[each.noun])

        for each in sorted(dict.fromkeys(phrases), key=worth, reverse=True):
            if self._is_allowed(each.text):
                self._uses.update([each.text, each.noun])
                return each.text
        longest = sorted((word for line in lines for word in words(line) if word.isalpha()), key=len, reverse=True)
        return next(filter(self._is_allowed, map(str.capitalize, longest)), "…")

    def _is_allowed(self, title: str) -> bool:
        return self._writer.gate.permits(title) and self._writer.gate.is_new(spelling_of(title))

    def _phrases_of(self, tree: Tree) -> Iterator[NounPhrase]:
        """A noun with the article and adjectives just before it."""
        census, subject = self._writer.profile.census, self._writer.pool.subject
        for node, word in enumerate(tree):
            if word.upos != "NOUN" or not word.form.isalpha() or word.relation in ("compound", "nmod:poss", "flat"):
                continue
            start, noun = node, fold(word.form)
            while start and tree[start - 1].head == node and tree[start - 1].relation in ("det", "amod", "compound"):
                start -= 1
            phrase = Tree(tree.words[start : node + 1])
            if len(phrase) > 3 or not all(each.form == each.spelling and each.form.isalpha() for each in phrase):
                continue
            merit = (_FOR_ADJECTIVE if len(phrase) == 3 else 1) + _FOR_SUBJECT * (
                subject.relevance([noun]) if subject else 0
            )
            if census is None:
                if word.relation == "nsubj":  # any other may be in a case that can't stand alone
                    yield NounPhrase(phrase.text[0].upper() + phrase.text[1:], noun, merit)
            elif fold(phrase[0].form) in _ARTICLES and not census.names.is_person(noun) and weight_of(noun):
                yield NounPhrase(title_case(phrase.text), noun, merit * weight_of(noun))
