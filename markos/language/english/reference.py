"""Who a sentence is about: what its pronouns and tenses assume, so that a graft can assume the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from zlib import crc32

from markos.language.english import lexicon
from markos.language.english.meanings import likeness
from markos.language.site import NEGATION, PAST, PRESENT
from markos.syntax.outline import Outline
from markos.syntax.tree import Tree, Word

_FAMILY = {form: family for family, forms in lexicon.PRONOUNS.items() for form in forms}
_MENTIONS = {family: 1 << bit for bit, family in enumerate(lexicon.PRONOUNS) if family != "it"}
# The bits of BINDING name the subject that a possessive or a reflexive points back to.
_SUBJECTS = {family: 1 << bit for bit, family in enumerate(lexicon.PRONOUNS, 10)}
# *Me* needs a subject other than *I*, or it would have to be *myself*.
_OTHER_SUBJECT = {"me": 1 << 17, "us": 1 << 18, "you": 1 << 19}
DATE = 1 << 30  # figures and dates count as one name, since two from different sentences seldom agree
PLACE, SOMEONE = "place", "someone"
PERSONS = frozenset({"I", "we", "you", "he", "she", SOMEONE})


def cast_of(trees: Iterable[Tree]) -> dict[str, str]:
    """Guess from a whole text whether each name is a *he*, a *she*, SOMEONE or a PLACE."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for tree in trees:
        for node, word in enumerate(tree.words):
            if word.upos == "PROPN":
                before = tree[node - 1].form.lower() if node else ""
                if before in lexicon.TITLES or before == "said":
                    votes[word.form.lower()][SOMEONE] += 3
                elif word.relation == "nsubj" and before != "the":
                    votes[word.form.lower()][SOMEONE] += 1
                elif before in ("in", "at", "into", "near", "the"):
                    votes[word.form.lower()][PLACE] += 2
                if word.relation == "nsubj":
                    owners = (later.form for later in tree.words[node : node + 12] if later.form in ("his", "her"))
                    votes[word.form.lower()][_FAMILY.get(next(owners, ""), "")] += 1
    return {name: _verdict(name, count) for name, count in votes.items()}


def _verdict(name: str, votes: Counter[str]) -> str:
    sounds_like_place = likeness(name, lexicon.TYPICAL_PLACES) > likeness(name, lexicon.TYPICAL_NAMES) + 0.15
    if votes[PLACE] * (1 + 3 * sounds_like_place) + 2 * sounds_like_place >= votes[SOMEONE]:
        return PLACE
    sure = (one for one, other in (("he", "she"), ("she", "he")) if votes[one] > 1.5 * votes[other] + 1)
    return next(sure, SOMEONE)


@cache
def _others_than(families: tuple[str, ...]) -> int:
    return sum(bit for form, bit in _OTHER_SUBJECT.items() if families and _FAMILY[form] not in families)


def _name_bit(word: Word, form: str) -> int:
    if form[:1].isdecimal():
        return DATE
    return 1 << crc32(form.encode()) % 30 if word.upos == "PROPN" and form not in lexicon.TITLES else 0


class Reference:
    def __init__(self, outline: Outline, cast: dict[str, str]) -> None:
        self._outline, self._cast = outline, cast
        self._bits = [self._bit(node) for node in range(len(outline.words))]
        self._pronouns: dict[int, tuple[str, ...]] = {}
        self._all = self._union(0, len(self._bits))
        self._name_bits = list(map(_name_bit, outline.words, outline.forms))

    def _bit(self, node: int) -> int:
        word, form = self._outline.words[node], self._outline.forms[node]
        if form in lexicon.NEGATORS:
            return NEGATION
        if word.xpos == "VBD":
            return PAST
        if word.xpos in ("VBZ", "VBP") or (word.xpos == "MD" and form not in lexicon.PAST_MODALS and form != "must"):
            return PRESENT
        return _MENTIONS.get(_FAMILY.get(form, ""), 0)

    def _union(self, start: int, stop: int) -> int:
        return reduce(or_, self._bits[start:stop], 0)

    def is_plural(self, node: int) -> bool:
        outline = self._outline
        others = outline.dependents(node, "conj")
        joined = bool(others) and any(outline.forms[cc] == "and" for each in others for cc in outline.children[each])
        return joined or outline.words[node].xpos in ("NNS", "NNPS") or outline.feature(node, "Number") == "Plur"

    def referent(self, node: int) -> str:
        """The pronoun that would stand for a noun phrase, or SOMEONE or PLACE."""
        outline = self._outline
        form = outline.forms[node]
        if form in _FAMILY:
            return _FAMILY[form]
        if self.is_plural(node):
            return "they"
        parts = [form, *(outline.forms[part] for part in outline.dependents(node, "flat", "compound", "nmod"))]
        for part in parts if outline.upos(node) == "PROPN" else [form]:
            if part in lexicon.MALE or part in lexicon.FEMALE:
                return "he" if part in lexicon.MALE else "she"
        if outline.upos(node) == "PROPN":
            return SOMEONE if form in lexicon.TITLES else self._cast.get(form, PLACE)
        return SOMEONE if self.is_person(node) else "it"

    def is_person(self, node: int) -> bool:
        form = self._outline.forms[node]
        if form in _FAMILY:
            return _FAMILY[form] != "it" and form != "them"
        if self._outline.upos(node) == "PROPN" and not self.is_plural(node):
            return self.referent(node) in PERSONS
        singular = form.removesuffix("s")
        named = self._cast.get(singular, PLACE) != PLACE and self._outline.upos(node) == "PROPN"
        return named or not lexicon.PEOPLE.isdisjoint((form, singular)) or singular.endswith(lexicon.PERSON_ENDINGS)

    def _pronouns_for(self, subject: int) -> tuple[str, ...]:
        if subject not in self._pronouns:
            referent = self.referent(subject)
            self._pronouns[subject] = {SOMEONE: ("he", "she"), PLACE: ("it",)}.get(referent, (referent,))
        return self._pronouns[subject]

    def is_echoed(self, subject: int) -> bool:
        """Whether a later pronoun may point back to this subject."""
        families = self._pronouns_for(subject)
        later = self._outline.forms[self._outline.stops[subject] :]
        return any(_FAMILY.get(form) in families and form != "it" for form in later)

    def is_echo(self, pronoun: int) -> bool:
        """Whether a pronoun may point back to an earlier subject, so that a name in its place would jar."""
        family = _FAMILY.get(self._outline.forms[pronoun])
        relations = self._outline.relations
        return any(relations[node] == "nsubj" and family in self._pronouns_for(node) for node in range(pronoun))

    def needs(self, start: int, stop: int, subject: int | None) -> int:
        """What a stretch assumes. `subject` is that of its clause, where it lies outside the stretch."""
        bits = self._union(start, stop)
        families = () if subject is None else self._pronouns_for(subject)
        for node in range(start, stop):
            form = self._outline.forms[node]
            if family := _FAMILY.get(form):
                owns = self._outline.words[node].xpos == "PRP$" and family in families
                mirrors = form.endswith(("self", "selves")) or self._outline.form(node + 1) == "own"
                if owns or (mirrors and not self._has_subject(start, node, family)):
                    bits |= _SUBJECTS[family]
                if "nsubj" not in self._outline.relations[start : node + 1]:
                    bits |= _OTHER_SUBJECT.get(form, 0)
        return bits

    def _has_subject(self, start: int, stop: int, family: str) -> bool:
        relations = self._outline.relations
        return any(relations[node] == "nsubj" and family in self._pronouns_for(node) for node in range(start, stop))

    def offers(self, start: int, stop: int, subject: int | None) -> int:
        """What the sentence provides for a stretch in this place."""
        bits = self._all & ~NEGATION
        if not self._union(max(start - 6, 0), start) & NEGATION:
            bits |= NEGATION
        if bits & (_MENTIONS["I"] | _MENTIONS["you"] | _MENTIONS["we"]):
            bits |= _MENTIONS["I"] | _MENTIONS["you"]
        families = () if subject is None else self._pronouns_for(subject)
        if len(families) == 1:
            bits |= _SUBJECTS[families[0]] | _MENTIONS.get(families[0], 0)
        return bits | _others_than(families)

    def names(self, start: int, stop: int) -> tuple[int, int]:
        """A bit for each name inside a stretch, and for each outside it, so that a graft doesn't repeat one."""
        bits = self._name_bits
        return reduce(or_, bits[start:stop], 0), reduce(or_, bits[:start] + bits[stop:], 0)
