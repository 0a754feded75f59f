"""Putting people into a sentence, and marking it as speech."""

from random import Random

import pytest
import trees

from markos.generate.line import Line
from markos.grammar.derivation import Derivation, Passage, SourceSentence
from markos.language.english.story.census import Census
from markos.language.english.story.mentions import Names
from markos.language.script import Person
from markos.prose.cast import STORYTELLER, Company
from markos.prose.draft import draft_of
from markos.prose.profile import TextProfile
from markos.prose.recasting import SCENE
from markos.prose.staging import Staging
from markos.syntax.conllu import write_trees

ADA, TOM, KIT, BEA = Person("Ada", "she"), Person("Mr. Gray", "he"), Person("Kit", "they"), Person("Bea", "she")
CENSUS = Census(Names({"jane": "she", "john": "he"}), frozenset(), {}, {})
SURVEY = TextProfile(CENSUS, True, is_past=True, has_narrator=False, speech=0.5, marks=("“", "”"), apostrophe="’")


def draft(notation, profile=SURVEY):
    tree = trees.tree(notation)
    whole = range(len(tree))
    line = Line.derived(Derivation(Passage(SourceSentence(tree, whole, "text", 0), whole), (), [tree.text]), None, None)
    return draft_of(line, profile, is_within_speech=False)


def staged(people, *notations, absent=None, profile=SURVEY):
    """None for a sentence that can't be staged."""
    staging, lines = Staging(Company(people, absent), profile, Random(0)), []
    for each in (draft(notation, profile) for notation in notations):
        way = next(staging.ways(each), None)
        lines.append(way and way.line)
        if way:
            staging.note(way, is_speech=any(each.sentence.spoken))
    return lines


SHOOK = "He/PRP/nsubj/shook shook/VBD his/PRP$/nmod:poss/head head/NN/obj/shook ."
WAITED = "John/NNP/nsubj/waited waited/VBD ."
LATE = "You/PRP/nsubj/late are/VBP/cop/late late/JJ ."


@pytest.mark.parametrize(
    ("person", "notation", "expected"),
    [
        (ADA, SHOOK, "Ada shook her head."),
        (KIT, SHOOK, "Kit shook their head."),
        (Person("the fox", "he"), SHOOK, "The fox shook his head."),
        (TOM, "Her/PRP$/nmod:poss/voice voice/NN/nsubj/rose rose/VBD .", "Mr. Gray’s voice rose."),
        (TOM, "Her/PRP$/nmod:poss/father father/NN/nsubj/hid hid/VBD himself/PRP/obj/hid .", "Mr. Gray hid himself."),
        (ADA, "The/DT/det/man old/JJ/amod/man man/NN/nsubj/hid hid/VBD himself/PRP/obj/hid .", "Ada hid herself."),
        (
            ADA,
            "Taking/VBG/advcl/left his/PRP$/nmod:poss/hat hat/NN/obj/Taking , he/PRP/nsubj/left left/VBD .",
            "Taking her hat, Ada left.",
        ),
    ],
)
def test_a_person_is_named_first_and_then_has_their_own_pronouns(person, notation, expected):
    assert staged([person], notation) == [expected]


def test_a_name_gives_way_to_a_pronoun_and_comes_back_before_it_is_forgotten():
    assert staged([ADA], *[WAITED] * 5) == ["Ada waited.", *["She waited."] * 3, "Ada waited."]


def test_an_object_is_someone_other_than_its_subject():
    notation = "She/PRP/nsubj/saw saw/VBD her/PRP/obj/saw ."
    assert staged([ADA], notation) == [None]
    assert staged([ADA, BEA], notation)[0] in ("Ada saw Bea.", "Bea saw Ada.")


def test_a_subject_is_not_the_object_of_its_own_participle():
    notation = "Seeing/VBG/advcl/left John/NNP/obj/Seeing , he/PRP/nsubj/left left/VBD ."
    assert staged([ADA, TOM], notation)[0] in ("Seeing Ada, Mr. Gray left.", "Seeing Mr. Gray, Ada left.")


def test_a_name_whose_case_the_parse_may_have_wrong_stays_a_name():
    found = "I/PRP/nsubj/found found/VBD John/NNP/nsubj/lying lying/VBG/ccomp/found there/RB/advmod/lying ."
    profile = SURVEY._replace(has_narrator=True)
    assert staged([STORYTELLER, TOM], WAITED, found, profile=profile)[1] == "I found Mr. Gray lying there."


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("He/PRP/nsubj/late was/VBD/cop/late late/JJ .", "They were late."),
        ("He/PRP/nsubj/tries tries/VBZ and/CC/cc/pushes pushes/VBZ/conj/tries .", "They try and push."),
        ("He/PRP/nsubj/gone has/VBZ/aux/gone gone/VBN .", "They have gone."),
    ],
)
def test_verbs_agree_with_they(notation, expected):
    assert staged([KIT], WAITED, notation) == ["Kit waited.", expected]


def test_speakers_take_turns_and_are_named_by_tags():
    question = "Do/VBP/aux/hear you/PRP/nsubj/hear hear/VB me/PRP/obj/hear ?"
    first, second = staged([ADA, TOM], question, LATE)
    turns = [("Ada", "Mr. Gray"), ("Mr. Gray", "Ada")]
    assert (first, second) in [(f"“Do you hear me?” asked {a}.", f"“You are late,” replied {b}.") for a, b in turns]


def test_a_speech_calls_the_listener_and_talks_of_someone_absent():
    notation = "“ Jane/NNP/vocative/late , he/PRP/nsubj/late is/VBZ/cop/late late/JJ . ”"
    assert staged([ADA, TOM], notation, absent=BEA)[0] in (
        "“Ada, Bea is late,” said Mr. Gray.",
        "“Mr. Gray, Bea is late,” said Ada.",
    )
    assert staged([ADA, TOM], notation) == [None]


@pytest.mark.parametrize("notation", [SHOOK, LATE, "Her/PRP$/nmod:poss/voice voice/NN/nsubj/rose rose/VBD ."])
def test_a_recast_line_has_its_tree_steps_and_sources(notation):
    (line,) = staged([TOM, Person("the old fox", "he")], notation)
    assert line.tree.text == line.steps[-1] == line.derivation.text == line
    assert line.tree.is_sound()
    assert {stretch.source for stretch in line.sources} == {"text", SCENE}
    assert f"# text = {line}" in "".join(write_trees([line.tree]))
