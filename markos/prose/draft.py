"""A generated sentence, read for the part that it could play in a scene."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from markos.generate.line import Line
from markos.language.english.story.cues import cues_of, things_of
from markos.language.english.story.mentions import Parsed, roles_of
from markos.language.script import Cues, Role, Script, Thing
from markos.prose.profile import TextProfile
from markos.prose.speech import Quotation, quotations, spoken_nodes
from markos.syntax.punctuation import end_mark, is_punctuation
from markos.syntax.tree import Tree

_NOUNS = ("NOUN", "PROPN")
_GARBLED = 6.0  # strays, for a speech whose marks or speaker can't be made out


class Speaking(IntEnum):
    NARRATION = 0
    SPEECH = 1  # that anyone could say
    TAGGED = 2  # the sentence says who speaks: the role that comes first
    OWN_SPEECH = 3  # it says that the narrator does


class SceneDraft(NamedTuple):
    line: Line
    sentence: Parsed
    script: Script
    voice: Speaking
    quoted: Sequence[Quotation]  # none for a speech that still needs its marks


def draft_of(line: Line, profile: TextProfile, *, is_within_speech: bool) -> SceneDraft:
    """`is_within_speech` is of the source sentence that is its pattern."""
    tree = line.tree
    found = quotations(tree)
    quoted = found or []
    sentence = Parsed(tree, spoken_nodes(tree, quoted))
    if found == [] and profile.speech and end_mark(line) == tree[-1].form:
        is_speech = is_within_speech or profile.sounds_spoken(sentence)
        sentence.spoken = [is_speech] * len(tree)
    script = _script(sentence, profile)
    voice, roles = _voice(sentence, script.roles)
    is_mere_quotation = bool(quoted) and not _opens_speech(tree, quoted[0].opening)
    if found is None or is_mere_quotation or (voice is None and profile.census):
        script = script._replace(cues=script.cues._replace(strays=script.cues.strays + _GARBLED))
    return SceneDraft(line, sentence, script._replace(roles=roles), Speaking.TAGGED if voice is None else voice, quoted)


def _opens_speech(tree: Tree, mark: int) -> bool:
    """As opposed to *she was known as ‘Sissy’*."""
    return (mark == 0 or is_punctuation(tree[mark - 1])) and not tree[mark + 1].form[0].islower()


def _script(sentence: Parsed, profile: TextProfile) -> Script:
    if profile.census is None:
        nouns = (form for word, form in zip(sentence.words, sentence.forms, strict=True) if word.upos in _NOUNS)
        return Script((), [Thing(noun, 1) for noun in nouns], Cues())
    roles = roles_of(sentence, profile.census.names.mentions(sentence))
    return Script(roles, things_of(sentence, roles, profile.census), cues_of(sentence, roles, profile.census))


def _voice(sentence: Parsed, roles: Sequence[Role]) -> tuple[Speaking | None, Sequence[Role]]:
    """None if it is unclear who speaks. The speaker's role is put first."""
    if not any(sentence.spoken):
        return Speaking.NARRATION, roles
    if all(sentence.spoken):
        return Speaking.SPEECH, roles
    subjects = (at for at, word in enumerate(sentence.words) if word.relation == "nsubj" and not sentence.spoken[at])
    subject = next(subjects, None)
    if subject is not None and sentence.forms[subject] == "i":
        return Speaking.OWN_SPEECH, roles
    for role in roles:
        if any(mention.head == subject for mention in role.mentions):
            return Speaking.TAGGED, [role, *(other for other in roles if other is not role)]
    return None, roles
