"""The frames in db.json drive the classic model."""

import json
from collections import Counter

import pytest
from trees import model

import markos

TEXT = [
    "The/DT/det/dog dog/NN/nsubj/sleeps sleeps/VBZ .",
    "Our/PRP$/nmod:poss/dog dog/NN/nsubj/barks barks/VBZ .",
    "Our/PRP$/nmod:poss/dog dog/NN/nsubj/barks barks/VBZ loudly/RB/advmod/barks .",
]


@pytest.fixture
def edited(tmp_path):
    def edit(changes):
        path = tmp_path / "db.json"
        model(TEXT).save(path)
        content = json.loads(path.read_text())
        content["frames"]["counts"] |= changes
        path.write_text(json.dumps(content))
        return markos.load(path)

    return edit


def shares(loaded):
    counts = Counter(loaded.sentence(classic=True, max_copy="off", seed=seed) for seed in range(1200))
    return {text: count / 1200 for text, count in counts.items()}


def expected(the, sleeps, loudly):
    subjects = {"The dog": the, "Our dog": 1 - the}
    verbs = {"sleeps": sleeps, "barks loudly": (1 - sleeps) * loudly, "barks": (1 - sleeps) * (1 - loudly)}
    chances = {f"{subject} {verb}.": one * other for subject, one in subjects.items() for verb, other in verbs.items()}
    return pytest.approx({text: chance for text, chance in chances.items() if chance}, abs=0.04)


@pytest.mark.parametrize(
    ("changes", "chances"),
    [
        ({}, (1 / 3, 1 / 3, 1 / 2)),
        ({"(dog/NN)": {"(the/DT) dog": 9, "(our/PRP$) dog": 1}}, (0.9, 1 / 3, 1 / 2)),
        ({"(dog/NN)": {"(our/PRP$) dog": 2}}, (0, 1 / 3, 1 / 2)),
        ({"(ROOT)": {"(sleeps/VBZ)": 4, "(barks/VBZ)": 1}}, (1 / 3, 0.8, 1 / 2)),
        ({"(barks/VBZ)": {"(dog/NN) barks (./.)": 10, "(dog/NN) barks (loudly/RB) (./.)": 90}}, (1 / 3, 1 / 3, 0.9)),
        ({"(loudly/RB)": {"loudly": 50}}, (1 / 3, 1 / 3, 1 / 2)),
        ({"(loudly/RB)": {}}, (1 / 3, 1 / 3, 0)),
        ({"(sleeps/VBZ)": {}}, (1 / 3, 0, 1 / 2)),
    ],
    ids=str,
)
def test_sentences_follow_the_counts(edited, changes, chances):
    assert shares(edited(changes)) == expected(*chances)


def test_with_no_frame_for_a_needed_word_there_is_no_sentence(edited):
    with pytest.raises(markos.Impossible):
        edited({"(dog/NN)": {}}).sentence(classic=True, max_copy="off")


def test_a_frame_that_no_sentence_has_is_refused_by_name(edited):
    with pytest.raises(markos.BadModel, match=r"'\(purple/JJ\) dog' under '\(dog/NN\)'"):
        edited({"(dog/NN)": {"(purple/JJ) dog": 1}})
