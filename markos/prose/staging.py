"""Giving a sentence's roles to a scene's people, who take turns to speak."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from markos.generate.line import Line
from markos.language.english.story.wording import speech_tag
from markos.language.script import Person, Presence, Rewording, Role
from markos.prose.cast import STORYTELLER, Company
from markos.prose.dialogue import last_mark, requoted, speech_edits
from markos.prose.draft import SceneDraft, Speaking
from markos.prose.naming import Naming
from markos.prose.profile import TextProfile
from markos.prose.recasting import Recast

_FORGOTTEN = 4  # sentences, after which someone is due to act
_TAGGED = 0.6  # of the speeches whose speaker is plain without a tag


class Staged(NamedTuple):
    line: Line
    seen: Sequence[Person] = ()
    named: Sequence[Person] = ()
    has_tag: bool = False


class Staging:
    def __init__(self, company: Company, profile: TextProfile, random: Random) -> None:
        self._company, self._profile, self._random = company, profile, random
        self._naming = Naming(profile.apostrophe)
        self._others = [each for each in company.present if each is not STORYTELLER]
        self._turns = random.randrange(2)
        self._in_a_row = 0  # speeches since the last narration
        self._last = Staged(Line(""))
        self.goes_on = False  # whether the next speech is more of the last one

    @property
    def speaker(self) -> Person | None:
        """Of the next speech."""
        present = self._company.present
        return present[(self._turns - self.goes_on) % 2] if len(present) == 2 else None

    def note(self, staged: Staged, *, is_speech: bool) -> None:
        self._naming.note(staged.seen, staged.named)
        self._turns += is_speech and not self.goes_on
        self._in_a_row = self._in_a_row + (not self.goes_on) if is_speech else 0
        self._last, self.goes_on = staged, False

    def may_go_on(self) -> bool:
        """After a tag, the same speaker can say more in the same paragraph."""
        return self._last.has_tag and self._last.line.endswith(".") and "?" not in self._last.line

    def new_paragraph(self) -> None:
        self._naming.new_paragraph()

    def ways(self, draft: SceneDraft) -> Iterator[Staged]:
        """In which it could be written here, the best first. A request may rule out a pronoun or a tag."""
        people = self._people_for(draft)
        if people is None:
            return
        needed = tuple(self._naming.needs_name(each) or _share_pronoun(each, people[0]) for each in people)
        for are_named in dict.fromkeys([needed, (True,) * len(people)]):
            if worded := self._worded(draft, people, are_named):
                yield from self._marked(draft, people, *worded)

    def _worded(
        self, draft: SceneDraft, people: list[Person], are_named: Sequence[bool]
    ) -> tuple[list[Rewording], list[Person]] | None:
        """The edits that put the people in their roles, and which of them those name."""
        edits, named = [], []
        for role, person, is_named in zip(draft.script.roles, people, are_named, strict=True):
            if (worded := self._naming.edits(draft.sentence, role, person, is_named=is_named)) is None:
                return None
            edits += worded
            named += [person] * (is_named or not all(each.may_be_pronoun for each in role.mentions))
        return edits, named

    def _marked(
        self, draft: SceneDraft, people: list[Person], edits: list[Rewording], named: list[Person]
    ) -> Iterator[Staged]:
        """With the text's own quotation marks, and first with a tag if it needs one."""
        marks, speaker, end = self._profile.marks, self.speaker, last_mark(draft)
        if draft.voice != Speaking.SPEECH or end is None:
            line = Recast.of(draft.line, [*edits, *requoted(draft, marks)])
            yield Staged(line, people, named, has_tag=draft.voice in (Speaking.TAGGED, Speaking.OWN_SPEECH))
            return
        if speaker and self._wants_tag():
            is_named = self._naming.needs_name(speaker) or any(_share_pronoun(speaker, other) for other in people)
            tag = speech_tag(
                speaker,
                is_named=is_named,
                is_past=self._profile.is_past,
                end_mark=draft.sentence.forms[end],
                is_answer=self._in_a_row > 0 and (draft.script.cues.answers or "?" in self._last.line),
            )
            line = Recast.of(draft.line, [*edits, *speech_edits(draft, end, marks, tag)])
            yield Staged(line, [speaker, *people], [*named, *[speaker] * is_named], has_tag=True)
        yield Staged(Recast.of(draft.line, [*edits, *speech_edits(draft, end, marks)]), people, named)

    def _wants_tag(self) -> bool:
        is_plain = self._in_a_row >= 2 and self._last.has_tag
        return not self.goes_on and not (is_plain and self._random.random() > _TAGGED)

    def _people_for(self, draft: SceneDraft) -> list[Person] | None:
        """By role, or None if the scene hasn't the people."""
        roles, speaker = draft.script.roles, self.speaker
        if draft.script.cues.has_both and not self._may_be_they(roles):
            return None
        is_other_speaker = self.goes_on or (speaker is STORYTELLER) != (draft.voice == Speaking.OWN_SPEECH)
        if draft.voice in (Speaking.TAGGED, Speaking.OWN_SPEECH) and speaker and is_other_speaker:
            return None
        listener = next((each for each in self._others if each != speaker), None) if speaker else None
        present = [role for role in roles if role.part == Presence.PRESENT]
        ways = [
            way
            for way in permutations(self._others, len(present))
            if draft.voice != Speaking.TAGGED or not way or way[0] == speaker
        ]
        if not ways:
            return None
        chosen = iter(min(ways, key=lambda way: sum(map(self._misfit, present, way))))
        is_called = listener is not None and not listener.name.startswith("the ")  # no one says *come in, the king*
        offstage = {Presence.ADDRESSED: listener if is_called else None, Presence.ABSENT: self._company.absent}
        people = [next(chosen) if role.part == Presence.PRESENT else offstage.pop(role.part, None) for role in roles]
        return None if None in people else [person for person in people if person]

    def _may_be_they(self, roles: Sequence[Role]) -> bool:
        is_clear = all(self._naming.has_met(each) and each.pronoun != "they" for each in self._others)
        return len(self._others) == 2 and is_clear and not roles

    def _misfit(self, role: Role, person: Person) -> float:
        """A role is better kept for someone of its own gender, unless the other person is being forgotten."""
        is_changed = role.pronoun not in ("", person.pronoun) and person.pronoun != "they"
        unseen = self._naming.unseen_for(person)
        return is_changed - 1.5 * (unseen > _FORGOTTEN) - 0.4 * (unseen == 1) + 0.8 * self._random.random()


def _share_pronoun(one: Person, other: Person) -> bool:
    return one != other and one.pronoun == other.pronoun
