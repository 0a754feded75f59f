"""Putting a scene's people into a sentence: a name first, and then pronouns while no one could mistake them."""

from collections.abc import Sequence

from markos.language.english.story.mentions import Parsed
from markos.language.english.story.wording import name_words, plural_verbs, pronoun_word
from markos.language.script import NARRATOR, Case, Mention, Person, Rewording, Role
from markos.syntax.tree import Word

_REMEMBERED = 3  # sentences, for which a pronoun will do after a name
_NEVER = -1000


class Naming:
    """Whom the reader of a scene has in mind."""

    def __init__(self, apostrophe: str) -> None:
        self._apostrophe, self._now = apostrophe, 0
        self._named: dict[Person, int] = {}
        self._seen: dict[Person, int] = {}
        self._meant: dict[str, Person] = {}  # by pronoun

    def unseen_for(self, person: Person) -> int:
        return self._now - self._seen.get(person, _NEVER)

    def has_met(self, person: Person) -> bool:
        return person.pronoun == NARRATOR or person in self._named

    def needs_name(self, person: Person) -> bool:
        is_recent = self._now - self._named.get(person, _NEVER) <= _REMEMBERED
        return person.pronoun != NARRATOR and not (is_recent and self._meant.get(person.pronoun) == person)

    def note(self, seen: Sequence[Person], named: Sequence[Person]) -> None:
        """After each sentence. A pronoun in the next is taken for the first of those `seen` that it suits."""
        self._seen.update(dict.fromkeys(seen, self._now))
        self._named.update(dict.fromkeys(named, self._now))
        self._meant |= {person.pronoun: person for person in reversed(seen)}
        if len(set(seen)) > 1:
            self._meant.pop("they", None)  # it would be taken for both
        self._now += 1

    def new_paragraph(self) -> None:
        self._meant.clear()

    def edits(self, sentence: Parsed, role: Role, person: Person, *, is_named: bool) -> list[Rewording] | None:
        """None if the role can't be worded for this person."""
        named = [each for each in role.mentions if not each.may_be_pronoun]
        if is_named and not named:
            # In *taking her hat, she left*, only the subject can be the name.
            named = [next((each for each in role.mentions if each.case != Case.POSSESSIVE), role.mentions[0])]
            if named[0].case != Case.SUBJECT:
                named = role.mentions[:1]
        if not all(each.may_be_name for each in named):
            return None
        edits = []
        for mention in role.mentions:
            if mention in named:
                words = name_words(person, mention.case, self._apostrophe)
            else:
                words = [pronoun_word(person, mention.case)]
                if person.pronoun == "they" and mention.case == Case.SUBJECT:
                    if (verbs := plural_verbs(sentence, mention)) is None:
                        return None
                    edits += verbs
            edits.append(Rewording(mention.nodes, _capitalised(words) if _opens(sentence, mention) else words))
        return edits if len({edit.nodes for edit in edits}) == len(edits) else None


def _opens(sentence: Parsed, mention: Mention) -> bool:
    """Whether a mention stands where any word would have a capital."""
    start = mention.nodes.start
    if sentence.words[start].upos != "PROPN":
        return sentence.words[start].form[0].isupper()
    marks = ""
    for form in reversed(sentence.forms[:start]):
        if form[-1].isalnum():
            break
        marks += form
    else:
        return True
    is_spoken = sentence.spoken[start]
    starts_speech = is_spoken and start > 0 and not any(sentence.spoken[: start - 1])
    return starts_speech or "." in marks or (is_spoken and ("!" in marks or "?" in marks))


def _capitalised(words: list[Word]) -> list[Word]:
    first, *others = words
    return [first._replace(form=first.form[0].upper() + first.form[1:]), *others]
