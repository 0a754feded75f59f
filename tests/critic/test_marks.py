"""What both critics promise, whatever their weights."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markos.critic.network import marks
from markos.critic.quick import quick_marks

SENSE, STRIKING, GRAMMATICAL = range(3)
WORDS = "the old moon river sang and a of my bread was never , quietly under Nora's door".split()  # noqa: SIM905
both = pytest.mark.parametrize("critic", [marks, quick_marks])


def jumbles(count):
    chance = random.Random(1)
    return [" ".join(chance.choices(WORDS, k=chance.randint(1, 12))) for _ in range(count)]


@both
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.text(st.characters(), max_size=30), max_size=4))
def test_any_texts_get_three_marks_between_0_and_1(critic, texts):
    found = critic(texts)
    assert (found.shape, found.dtype) == ((len(texts), 3), np.float32)
    assert ((found >= 0) & (found <= 1)).all()


@both
def test_empty_huge_and_broken_texts_are_marked(critic):
    assert critic([]).shape == (0, 3)
    assert np.isfinite(critic(["", " ", "\0", "half \ud83d an emoji", "é" * 10**6, "a, " * 10**6])).all()


@both
def test_marks_do_not_depend_on_the_batch(critic):
    texts = jumbles(60)
    assert np.array_equal(critic(texts), np.concatenate([critic([text]) for text in texts]))


@both
def test_threads_get_the_same_marks(critic):
    texts = jumbles(8)
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(found, critic(texts)) for found in pool.map(critic, [texts] * 4))


@both
def test_the_style_of_quotes_does_not_matter(critic):
    curly, straight = critic(["“It isn’t ‘mine’,” she said.", "\"It isn't 'mine',\" she said."])
    assert np.array_equal(curly, straight)


@both
def test_a_vivid_sentence_is_more_striking_than_a_dull_one(critic):
    vivid, dull = critic(["The moon wept over the bones of the drowned bells.", "He said that he would do so."])
    assert vivid[STRIKING] > 4 * dull[STRIKING]


@pytest.mark.parametrize(
    ("mark", "good", "bad"),
    [
        (SENSE, "She put the kettle on the stove.", "She put the afternoon on the opinion."),
        (SENSE, "The boy opened the gate and ran home.", "The gate opened the gate and drank the gate."),
        (GRAMMATICAL, "They were waiting for him at the mill.", "They was waiting him for at of the mill."),
    ],
)
def test_the_network_prefers_the_sound_sentence(mark, good, bad):
    better, worse = marks([good, bad])[:, mark]
    assert better > worse


def test_marking_needs_no_torch_and_sends_no_telemetry(tmp_path):
    program = (
        "import os, sys, markos; markos.rate(['It rained.']);"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], *{'torch', 'huggingface_hub', 'transformers'} & set(sys.modules))"
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    run = subprocess.run([sys.executable, "-c", program], env=env | {"HOME": str(tmp_path)}, capture_output=True)
    assert (run.stdout.split(), run.stderr) == ([b"1"], b"")
    assert not list(tmp_path.iterdir())
