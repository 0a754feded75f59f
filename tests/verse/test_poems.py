"""Every form, and every revision, scans and rhymes."""

import functools
import itertools
import pickle
import re

import pytest
import trees
from hypothesis import given, settings
from hypothesis import strategies as st

import markos
from markos.language.english.lexicon import PRONOUNS
from markos.text.words import fold, words


@pytest.fixture(scope="module")
def written(sample):
    return functools.cache(lambda name: sample.poem(name, seed=1, about="river"))


def changed(poem, other):
    return [at for at, pair in enumerate(zip(poem.lines, other.lines, strict=True)) if pair[0] != pair[1]]


def lines_of_sentence(poem, line):
    return [at for at, nodes in enumerate(poem.nodes) if nodes.sentence == poem.nodes[line].sentence]


@pytest.mark.parametrize("name", markos.Form.names())
def test_every_form_and_every_redo_keeps_the_form(written, check, name):
    poem, form, near = written(name), markos.Form.of(name), name == "villanelle"
    check(poem, form, near)
    assert "river" in fold(poem)
    for line in range(0, len(poem.lines), 3):
        redone = poem.redo(line, seed=line)
        check(redone, form, near)
        assert {*poem.copies(line)} <= {*changed(poem, redone)} <= {*poem.copies(line), *lines_of_sentence(poem, line)}


@settings(max_examples=4)
@given(st.lists(st.sampled_from(["5", "4-9", "free", "A 7-10", "R1 8", "", "da DUM 4"]), max_size=4), st.integers(0, 9))
def test_any_form_of_ones_own(sample, check, lines, seed):
    form = markos.Form(["A 8-10", *lines])
    poem = sample.poem(form, seed=seed)
    check(poem, form)
    check(poem.redo(seed % len(poem.lines), seed=seed), form)


def test_a_seed_gives_the_same_poem_and_redo_whatever_came_before(sample, written):
    poem, again = written("limerick"), sample.poem("limerick", seed=1, about="river")
    poem.redo(0, seed=5)
    assert (again, again.redo(4, seed=2)) == (poem, poem.redo(4, seed=2))
    assert pickle.loads(pickle.dumps(poem)) == poem


def test_redoing_again_never_brings_an_earlier_line_back(written):
    poem, seen = written("free"), set()
    for _ in range(4):
        assert poem.lines[0] not in seen
        seen.add(poem.lines[0])
        poem = poem.redo(0, seed=1)


def test_a_locked_line_stays_though_its_sentence_runs_on(sample, check):
    form = markos.Form([3, 4, 3])
    poem = next(each for each in sample.poems(form, 4, seed=1) if len(lines_of_sentence(each, 1)) > 1)
    for line in range(3):
        try:
            redone = poem.redo(line, locked={0, 1, 2} - {line}, seed=1)
        except markos.GaveUp as error:
            redone = str(error)
        assert "Unlock" in redone or changed(poem, redone) == [line]
    with pytest.raises(markos.BadRequest, match="locked"):
        poem.redo(1, locked=[1])


@pytest.mark.parametrize("name", ["tanka", "pantoum", "ballad"])
def test_regrowing_a_phrase_keeps_the_form_and_the_other_lines(written, check, name):
    poem, found = written(name), 0
    for line in range(4):
        at, nodes = poem.nodes[line]
        tree = poem.sentences[at].tree
        assert markos.Tree(tree.words[nodes.start : nodes.stop]).text == poem.lines[line]
        top = max(nodes, key=lambda node: len({*tree.subtree(node)} & {*nodes}))
        alternatives = poem.regrowths(line, top, 3, seed=1)
        assert len(set(alternatives)) == len(alternatives) <= 3
        found += len(alternatives)
        for each in alternatives:
            check(each, markos.Form.of(name))
            assert changed(poem, each) == poem.copies(line)
            assert [sentence.tree.text for sentence in each.sentences] == each.sentences
    assert found >= 3


@pytest.mark.parametrize("line", [3, -4, "1", None])
def test_a_line_that_is_not_there_is_refused(written, line):
    with pytest.raises(markos.BadRequest, match="from 0 to 2"):
        written("haiku").redo(line)


def test_several_poems_share_no_sentence(sample, check):
    poems = sample.poems("haiku", 4, seed=1)
    sentences = [sentence for poem in poems for sentence in poem.sentences]
    assert len(set(sentences)) == len(sentences)
    for poem in poems:
        check(poem, markos.Form([5, 7, 5]))


def test_words_are_included_and_avoided_even_after_a_redo(harbour):
    poem = harbour.poem("tanka", seed=2, include=["moon", "rope"], avoid="old")
    for each in (poem, *(poem.redo(line, seed=1) for line in range(5))):
        assert {"moon", "rope"} <= set(words(each))
        assert "old" not in words(each.lower())


def test_an_acrostic_spells_its_word_even_after_a_redo(sample):
    poem = sample.poem("free", acrostic="Old Rivér", seed=1)
    for each in (poem, poem.redo(1, seed=1)):
        assert ["".join(line[0] for line in stanza) for stanza in each.stanzas] == ["OLD", "RIVER"]


def test_a_poem_that_cannot_be_made_says_so(harbour):
    with pytest.raises(markos.Shortfall, match="scan and rhyme"):
        harbour.poem(markos.Form(["A 1", "A 1"]), seed=1)
    with pytest.raises(markos.Impossible, match="starts with X"):
        harbour.poem("free", acrostic="ox")


def test_the_command_redoes_a_line_of_the_seeds_poem(cli, sample_db):
    first, second = (
        cli("poem", "couplet", "--db", sample_db, "--seed", 3, *more).stdout.splitlines()
        for more in ([], ["--redo", 2])
    )
    assert first[1] != second[1]
    assert len(second) == 2
    assert "--seed" in cli("poem", "couplet", "--db", sample_db, "--redo", 1, status=2).stderr
    assert "--redo" in cli("poem", "couplet", "--db", sample_db, "--seed", 1, "--redo", 3, status=2).stderr


def test_a_poem_has_one_speaker_and_one_tense(written):
    for name in ("haiku", "tanka", "free"):
        poem = written(name)
        said, tags = {*words(fold(poem))}, {word.xpos for sentence in poem.sentences for word in sentence.tree}
        assert sum(not said.isdisjoint(PRONOUNS[person]) for person in ("I", "he", "she")) <= 1, poem
        assert "VBD" not in tags or tags.isdisjoint({"VBZ", "VBP"}), poem


def test_verse_in_gives_clean_new_verse_out(check):
    """Each source line is one sentence or half of one, and starts with a capital. Most end on a comma."""

    def as_verse(tree):
        cased = [word._replace(form="And") if word.form == "and" else word for word in tree]
        return markos.Tree([*cased[:-1], cased[-1]._replace(form=",")])

    source = [as_verse(tree) for tree in trees.prose(300) if tree.text.endswith(".") and "“" not in tree.text]
    lines = {fold(" ".join(words(half))) for tree in source for half in re.split(r" (?=And)", tree.text)}
    form = markos.Form(["6-10"] * 4)
    for poem in trees.model(source).poems(form, 2, seed=1):
        check(poem, form)
        assert not any(re.search("[A-Z]", line[1:]) for line in poem.lines)
        assert lines.isdisjoint(fold(" ".join(words(line))) for line in poem.lines)
        patterns = [sentence.derivation.pattern.sentence.number for sentence in poem.sentences]
        assert all(abs(one - other) > 1 for one, other in itertools.pairwise(patterns))


def test_near_rhymes_come_with_a_notice(caplog):
    words_of = trees.HARBOUR | {"things": "boat rope", "places": "door", "people": "clerk"}
    poem = trees.model(trees.prose(80, words_of)).poem(markos.Form(["A 5-8", "A 5-8"]), seed=1)
    assert {words(line)[-1] for line in poem.lines} == {"boat", "rope"}
    assert "near ones" in caplog.text
