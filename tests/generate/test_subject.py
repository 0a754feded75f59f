"""--about."""

import pytest
import trees

import markos
from markos.generate.subject import Subject
from markos.text.words import fold, words


def held(line):
    return set(words(fold(line)))


@pytest.mark.parametrize(
    ("message", "word"),
    [
        ("moon", "moon"),
        ("Two BOATS!", "boat"),
        ("I am painting", "painted"),
        ("@sailor Good morning, is that the lamp? https://rope.example/bell", "lamp"),
        ("#TheMoon", "moon"),
        ("🔔", "bell"),
    ],
)
def test_a_reply_has_the_subject_in_some_form(harbour, caplog, message, word):
    lines = harbour.sentences(8, about=message, seed=1)
    assert all(word in held(line) for line in lines)
    assert not caplog.records


@pytest.mark.parametrize(("message", "word"), [("ships", "boat"), ("my physician", "doctor"), ("a lettre", "letter")])
def test_the_nearest_word_stands_in_and_a_notice_says_so_once(harbour, caplog, message, word):
    assert any(word in held(line) for line in harbour.sentences(5, about=message, seed=1))
    (notice,) = caplog.records
    assert notice.name == "markos"
    assert word in notice.getMessage()


@pytest.mark.parametrize("message", ["hi!", "@someone", "qzxvk", "?", "12345", "moon " * 10_000])
def test_no_message_makes_it_fail(harbour, message):
    assert harbour.sentence(about=message, seed=1)


def test_constraints_hold_and_come_first(harbour, caplog):
    for line in harbour.sentences(5, about="boats", words=9, include="widow", avoid="old", start="the", seed=1):
        assert len(words(line)) == 9
        assert {"boat", "widow"} <= held(line)
        assert "old" not in held(line)
    assert not caplog.records
    assert "boat" not in held(harbour.sentence(about="boat", avoid="boat", seed=1))
    assert caplog.records


def test_a_subject_loses_no_sentence():
    text = trees.prose(5)
    assert sorted(trees.everything(text, about="rope", words=5)) == sorted(trees.everything(text, words=5))
    with pytest.raises(markos.Impossible, match="--words 99"):
        trees.model(text).sentence(about="rope", words=99)


def test_more_of_the_subject_is_more_relevant(harbour):
    subject = Subject(harbour._grammars.glossary, "the moon over the boat")
    scores = [subject.relevance(text.split()) for text in ("the the", "a moon", "a moon a boat")]
    assert 0 == scores[0] < scores[1] < scores[2]


def test_another_language_matches_by_stem(caplog):
    clause = "Le/DT/det/{0} {0}/NN/nsubj/{1} {1}/VBD le/DT/det/{2} {2}/NN/obj/{1} ."
    rows = [("chat", "voit", "jardin"), ("chien", "aime", "théâtre"), ("roi", "quitte", "port")]
    model = trees.model([clause.format(*row) for row in rows], lang="fr")
    assert "théâtre" in model.sentence(about="Le theatres, alors ?", max_copy="off", seed=1)
    assert not caplog.records
