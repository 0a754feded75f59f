"""The words that put a person into a role: names, pronouns, verbs that agree with them, and speech tags."""

import re
from collections.abc import Iterator

from markos.language.english.story.mentions import FORMS, Parsed
from markos.language.script import NARRATOR, Case, Mention, Person, Rewording
from markos.syntax.tree import NO_HEAD, Word

_PLURAL = {"was": "were", "is": "are", "has": "have", "does": "do", "goes": "go"}
_PLURAL |= {"dies": "die", "lies": "lie", "ties": "tie", "unties": "untie", "aches": "ache"}
_TAGS = {"said": ("says", "say"), "asked": ("asks", "ask"), "replied": ("replies", "reply"), "cried": ("cries", "cry")}


def name_words(person: Person, case: Case, apostrophe: str) -> list[Word]:
    *before, last = person.name.split()
    head = len(before)
    words = [
        Word(part, "DET", "DT", "", head, "det") if part == "the" else _noun(part, head, "compound") for part in before
    ]
    if case != Case.POSSESSIVE:
        return [*words, _noun(last, NO_HEAD, "")]
    ending = Word(f"{apostrophe}s", "PART", "POS", "", head, "case", continues=True)
    return [*words, _noun(last, NO_HEAD, "")._replace(space_after=False), ending]


def _noun(form: str, head: int, relation: str) -> Word:
    upos, xpos = ("NOUN", "NN") if form.islower() else ("PROPN", "NNP")
    return Word(form, upos, xpos, "Number=Sing", head, relation)


def pronoun_word(person: Person, case: Case) -> Word:
    form = NARRATOR if person.pronoun == NARRATOR else FORMS[person.pronoun][case]
    return Word(form, "PRON", "PRP$" if case == Case.POSSESSIVE else "PRP", "PronType=Prs", NO_HEAD, "")


def plural_verbs(sentence: Parsed, subject: Mention) -> list[Rewording] | None:
    """What changes when a singular subject becomes *they*, or None if that isn't sure."""
    edits = []
    for node in _finite_verbs(sentence, sentence.words[subject.head].head):
        word, form = sentence.words[node], sentence.forms[node]
        if word.xpos == "VBZ" or form == "was":
            if not (form.isalpha() and form.endswith("s")):
                return None
            plural = _PLURAL.get(form) or re.sub(r"(?<=ss|sh|ch|zz)es$|(?<=[xo])es$|s$", "", re.sub("ies$", "y", form))
            tag = "VBD" if form == "was" else "VBP"
            edits.append(Rewording(range(node, node + 1), [Word(plural, word.upos, tag, "", NO_HEAD, "")]))
    # Where the parse has put a verb under the wrong subject, it would be left in the singular.
    singular = [at for at, word in enumerate(sentence.words) if word.xpos == "VBZ" or sentence.forms[at] == "was"]
    return edits if len(edits) == len(singular) else None


def _finite_verbs(sentence: Parsed, predicate: int) -> Iterator[int]:
    yield predicate
    yield from sentence.below(predicate, "aux", "aux:pass", "cop")
    for joined in sentence.below(predicate, "conj"):
        if not sentence.below(joined, "nsubj", "nsubj:pass", "expl"):
            yield from _finite_verbs(sentence, joined)


def speech_tag(speaker: Person, *, is_named: bool, is_past: bool, end_mark: str, is_answer: bool) -> list[Word]:
    """*said Ada*, or *she asked*."""
    verb = "asked" if end_mark == "?" else "cried" if end_mark == "!" else "replied" if is_answer else "said"
    is_plural = not is_named and speaker.pronoun in ("they", NARRATOR)
    form, tag = (verb, "VBD") if is_past else (_TAGS[verb][is_plural], "VBP" if is_plural else "VBZ")
    saying = Word(form, "VERB", tag, "VerbForm=Fin", NO_HEAD, "parataxis")
    if not is_named:
        return [pronoun_word(speaker, Case.SUBJECT)._replace(head=1, relation="nsubj"), saying]
    *before, last = name_words(speaker, Case.SUBJECT, "")
    return [saying, *(word._replace(head=word.head + 1) for word in before), last._replace(head=0, relation="nsubj")]


def title_case(phrase: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in phrase.split())


def joint_title(hero: Person, title: str) -> str:
    """*Ada and the Long Letter*. `title` starts with an article."""
    return f"{title_case(hero.name)} and {title[0].lower()}{title[1:]}"
