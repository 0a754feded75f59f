"""A history that several share, or that a full disk cut short."""

import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import markos
from markos.generate.history import History

pytestmark = pytest.mark.usefixtures("brief_picking")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "said.txt"


def test_its_sentences_are_in_order_whoever_added_them(path):
    path.write_text("First.\r\n\r\nSecond.", "utf-8-sig")
    mine, theirs = History(path), History(path)
    assert theirs.add("Third.")
    assert not mine.add("THIRD!")
    assert mine.add("Fourth.")
    assert mine.sentences == History(path).sentences == ["First.", "Second.", "Third.", "Fourth."]


def test_a_sentence_can_be_asked_for_while_a_stream_has_the_history(harbour, path):
    stream = harbour.stream(3, seed=1, history=path)
    said = [next(stream), harbour.sentence(seed=1, history=path), *stream]
    assert path.read_text("utf-8").splitlines() == said
    assert len(set(said)) == 4


def test_a_long_text_leaves_out_what_was_said_meanwhile(harbour, path):
    _, (taken, *_), *_ = harbour.paragraphs(300, seed=1)
    paragraphs = harbour.paragraphs(300, seed=1, history=path)
    next(paragraphs)
    History(path).add(taken)
    assert taken not in [line for paragraph in paragraphs for line in paragraph]


def test_threads_that_share_a_history_never_say_the_same_thing(harbour, path):
    with ThreadPoolExecutor(4) as pool:
        batches = list(pool.map(lambda _: harbour.sentences(10, seed=1, history=path), range(4)))
    said = [line for batch in batches for line in batch]
    assert len(set(said)) == 40
    assert sorted(path.read_text("utf-8").splitlines()) == sorted(said)


def test_half_a_character_at_the_end_is_dropped(harbour, path):
    path.write_bytes("It was.\nShe said “".encode()[:-1])
    line = harbour.sentence(history=path)
    assert path.read_text("utf-8") == f"It was.\nShe said \n{line}\n"


def test_a_full_disk_leaves_no_part_of_a_sentence(path):
    path.write_text("It was.\n")
    script = "import sys, markos.generate.history as h; h.History(sys.argv[1]).add('\\u201cSo.\\u201d')"
    fill_disk = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))  # noqa: E731
    done = subprocess.run([sys.executable, "-Bc", script, path], preexec_fn=fill_disk, capture_output=True)
    assert b"Can't write" in done.stderr
    assert path.read_text() == "It was.\n"


def test_a_history_that_is_not_utf8_is_refused_and_left_alone(harbour, path):
    path.write_text("Café au lait.\n", "utf-16")
    with pytest.raises(markos.BadInput, match="not UTF-8"):
        harbour.sentence(history=path)
    assert path.read_text("utf-16") == "Café au lait.\n"
