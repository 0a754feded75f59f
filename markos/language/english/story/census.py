"""Who a text's people are, and its places."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markos.language.english import lexicon
from markos.language.english.story.mentions import FORMS, GENDERED, Names, Parsed
from markos.language.script import Case, Mention, Person
from markos.text.words import fold

_FEWEST = 2  # times that a thing must be seen
_MOST_PEOPLE = 100
_SPEAKING = 0.1  # of a noun's uses as a subject
_SURE = 1.5  # times as many pronouns of one gender as of the other
_FOR_DESCRIPTION = 0.35  # beside a name, since *the girl* is often someone who has one
_NOT_SPEAKERS = frozenset({"voice", "head", "letter", "note", "first", "second", "third", "latter", "former"})
_NOT_SPEAKERS |= lexicon.GRAMMATICAL_NOUNS


class Census(NamedTuple):
    names: Names
    places: frozenset[str]
    people: dict[Person, float]  # with how often each acts, from the one who acts most
    pronouns: dict[str, str]  # by any folded name


def census_of(sentences: Sequence[Parsed], kinds: Mapping[str, str]) -> Census:
    """`kinds` is the corpus's guess at each name."""
    subjects, speaking, located = Counter[str](), Counter[str](), Counter[str]()
    for sentence in sentences:
        for node, (word, form) in enumerate(zip(sentence.words, sentence.forms, strict=True)):
            if word.xpos in ("NN", "NNP") and word.relation == "nsubj":
                subjects[form] += 1
                speaking[form] += sentence.forms[word.head] in ("said", "says", "replied", "asked", "answered", "cried")
            elif word.xpos == "NNP" and word.relation in ("obl", "nmod"):
                located[form] += any(sentence.forms[at] in ("in", "into", "at") for at in sentence.below(node, "case"))
    speakers = {noun for noun, count in speaking.items() if count >= max(_FEWEST, _SPEAKING * subjects[noun])}
    names = Names(kinds, speakers - _NOT_SPEAKERS)
    places = frozenset(name for name, count in located.items() if count > subjects[name] and not names.is_person(name))
    everyone = _people(sentences, names)
    people: dict[Person, float] = {}
    for person, weight in list(everyone.items())[:_MOST_PEOPLE]:
        if not any(_may_be_one(person, other) for other in people):
            people[person] = weight
    pronouns = {name: kind for name, kind in kinds.items() if kind in FORMS}
    pronouns |= {fold(person.name): person.pronoun for person in everyone}
    return Census(names, places - lexicon.TIME_NOUNS, people, pronouns)


def _people(sentences: Sequence[Parsed], names: Names) -> dict[Person, float]:
    acts: Counter[str] = Counter()
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    last: Mention | None = None
    for sentence in sentences:
        for mention in names.mentions(sentence):
            if sentence.spoken[mention.head]:
                continue
            if mention.name:
                last = mention if mention.case == Case.SUBJECT and _stands_alone(sentence, mention) else None
                if last:
                    acts[last.name] += 1
                    votes[last.name][last.pronoun] += 1
            elif last and mention.case != Case.OBJECT:
                votes[last.name][mention.pronoun] += 1
                last = None
    weights = {name: count * (_FOR_DESCRIPTION if name.islower() else 1) for name, count in acts.items()}
    people: dict[Person, float] = {}
    for name in sorted(weights, key=weights.__getitem__, reverse=True):
        person = Person(name, _verdict(votes[name]))
        if acts[name] >= _FEWEST and person.pronoun:
            people[person] = weights[name]
    return people


def _stands_alone(sentence: Parsed, mention: Mention) -> bool:
    """*Her father* and *the first man* need someone else to be known by."""
    words = [sentence.words[node] for node in mention.nodes]
    if not all(word.form[0].isalpha() for word in words):  # such as the label of something withheld
        return False
    is_owned = any(word.relation == "nmod:poss" for word in words)
    return not is_owned and all(
        word.xpos == "NNP" or word.form.lower() not in lexicon.GRAMMATICAL_MODIFIERS for word in words
    )


def _verdict(votes: Counter[str]) -> str:
    return next((one for one, other in (("he", "she"), ("she", "he")) if votes[one] > _SURE * votes[other]), "")


def _may_be_one(one: Person, other: Person) -> bool:
    """As *Darcy* and *Mr. Darcy* are, or *the man* and *the old man*."""
    mine, theirs = (set(each.name.lower().split()) - {"the"} for each in (one, other))
    shared = mine & theirs if mine <= theirs or theirs <= mine else (mine & theirs) - lexicon.TITLES - GENDERED
    return one.pronoun == other.pronoun and bool(shared)
