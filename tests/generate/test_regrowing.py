"""Regrowing a phrase, choosing among replacements, and varying."""

from random import Random

import pytest

import markos
from markos.language.english import sounds
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.words import fold, words

pytestmark = pytest.mark.usefixtures("brief_picking")


def word_nodes(line):
    return [node for node, word in enumerate(line.tree) if word.upos != "PUNCT"]


def test_replacements_are_new_and_change_the_word_that_was_chosen(harbour):
    for seed, line in enumerate(harbour.sentences(8, seed=1)):
        node = next(at for at, word in enumerate(line.tree) if word.relation == "obj")
        first = line.replacements(node, 3, seed=seed)
        more = line.replacements(node, 3, unlike=first, seed=seed)
        assert len({line, *first, *more}) == 7
        assert first == line.replacements(node, 3, seed=seed)
        assert all(node not in each.kept and line.tree.root in each.kept for each in first)
        form = line.tree[node].form
        assert all(words(each).count(form) < words(line).count(form) for each in first)


def test_a_word_that_cannot_change_alone_takes_a_larger_phrase(harbour):
    line = harbour.sentence(seed=1)
    with pytest.raises(markos.Impossible):
        line.regrow(len(line.tree) - 1)
    assert len(line.replacements(len(line.tree) - 1, 3, seed=1)) == 3


def test_pins_stay_on_their_words_through_many_replacements(harbour):
    for seed, line in enumerate(harbour.sentences(4, words="9-14", seed=2)):
        random = Random(seed)
        pins = random.sample(word_nodes(line), 2)
        expected = [line.origins[pin] for pin in pins]
        for step in range(4):
            line = line.replacements(random.choice(word_nodes(line)), 1, keep=pins, seed=step)[0]
            pins = [line.kept[pin] for pin in pins]
            assert [line.origins[pin] for pin in pins] == expected
            assert line.tree.is_sound()


def test_a_sentence_that_is_all_pinned_says_so(harbour):
    line = harbour.sentence(seed=1)
    with pytest.raises(markos.Impossible, match="Keep fewer"):
        line.replacements(0, keep=word_nodes(line))


@pytest.mark.parametrize("wishes", [{"start": "The"}, {"end": "river"}, {"rhyme": "day"}, {"avoid_letters": "p"}])
def test_the_request_still_holds(sample, wishes):
    for line in sample.sentences(3, seed=1, **wishes):
        for node in (word_nodes(line)[0], line.tree.root, word_nodes(line)[-1]):
            for new in line.replacements(node, 3, seed=1):
                said = words(fold(new))
                assert "start" not in wishes or said[0] == "the"
                assert "end" not in wishes or said[-1] == "river"
                assert "rhyme" not in wishes or sounds.rhymes(said[-1], "day")
                assert "avoid_letters" not in wishes or "p" not in fold(new)


def test_a_pronoun_that_no_site_holds_gives_way_to_one_that_agrees(sample):
    tree = Tree(
        [
            Word("I", "PRON", "PRP", "Case=Nom|Number=Sing|Person=1|PronType=Prs", 2, "nsubj"),
            Word("was", "AUX", "VBD", "Mood=Ind|Tense=Past|VerbForm=Fin", 2, "cop"),
            Word("purple", "ADJ", "JJ", "Degree=Pos", NO_HEAD, "root", space_after=False),
            Word(".", "PUNCT", ".", "", 2, "punct"),
        ]
    )
    with pytest.raises(markos.Shortfall) as refusal:
        sample.vary(tree, 1000, keep=["was", "purple"], seed=1)
    assert {"He was purple.", "She was purple."} & {*refusal.value.found}
    assert all(fold(words(line)[-3]) in ("i", "he", "she") for line in refusal.value.found)


def test_two_pins_seldom_leave_nothing_to_offer(sample):
    random, refused = Random(0), 0
    for line in sample.sentences(40, seed=3):
        *pins, node = random.sample(word_nodes(line), 3)
        try:
            line.replacements(node, 1, keep=pins, seed=1)
        except markos.Shortfall:
            refused += 1
    assert refused <= 2


def test_each_word_knows_its_place_in_its_source(sample):
    for line in sample.sentences(30, seed=1):
        for node in word_nodes(line):
            origin = line.origins[node]
            assert origin.sentence[slice(*origin.span)].lower() == line.tree[node].spelling.lower()
