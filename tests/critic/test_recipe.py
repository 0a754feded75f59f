import json
import random

import numpy as np
import pytest

from markos.critic.quick import log_odds
from tools.critic.damage import damaged
from tools.critic.evaluate import auc
from tools.critic.labels import EVALUATION, TRAINING, public_text, spans_of, spelled
from tools.critic.train_quick import fit_quick


def test_offsets_spell_the_sentence_again(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffThe miller’s cat\r\nslept by the fire.".encode())
    (tmp_path / "b.conllu").write_text("# text = A storm broke over the hill.\n1\tA\n")
    files, sentence = ["a.txt", "b.conllu"], "The miller's cat slept over the hill."
    spans = list(spans_of(sentence, [public_text(tmp_path / name) for name in files]))
    assert [file for file, _, _ in spans] == [0, 1]
    assert spelled({"files": files, "spans": spans}, tmp_path) == sentence


@pytest.mark.parametrize("path", [TRAINING, EVALUATION])
def test_labels_hold_marks_and_offsets_but_no_text(path):
    keys = {frozenset(json.loads(line)) for line in path.read_text().splitlines()}
    assert keys == {frozenset(["files", "spans", "reader", "sense", "striking", "grammatical"])}


def test_auc_counts_a_tie_as_half():
    assert auc(np.array([1, 2, 2, 3]), np.array([False, False, True, True])) == 3.5 / 4


def test_the_quick_critic_learns_words_like_those_that_it_saw():
    chance = random.Random(0)
    beasts, papers = ["wolf", "fox", "lion", "horse"], ["contract", "report", "budget", "treaty"]
    nouns = chance.choices(beasts + papers, k=100)
    targets = np.array([[2 if noun in beasts else -2] * 3 for noun in nouns], np.float32)
    weights = fit_quick([f"I saw the {noun}." for noun in nouns], targets)
    wolf, tiger, agreement = log_odds(weights, [f"I saw the {noun}." for noun in ("wolf", "tiger", "agreement")])[:, 0]
    assert wolf == pytest.approx(2, abs=0.3)
    assert tiger > 0 > agreement


def test_damage_changes_the_words_and_leaves_the_punctuation():
    sentence = '"They were waiting for him, at the mill."'
    broken = list(damaged([sentence, "Too short."] * 50))
    assert len(broken) > 45
    assert all(each != sentence and each[0] + each[-2:] == '"."' for each in broken)
