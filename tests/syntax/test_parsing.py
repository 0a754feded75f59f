"""The bundled parser, in this process."""

import io
import logging
import random
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest
import stanza
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root
from udtools import Validator

from markos.errors import BadRequest, ParserUnavailable
from markos.syntax.choice import BUNDLED
from markos.syntax.conllu import write_trees
from markos.syntax.parsing import parse
from markos.syntax.stock.roots import pin_plain_roots
from markos.syntax.tokens import MAX_SENTENCE_TOKENS
from markos.syntax.tree import Tree
from markos.text.text import Text

SENTENCES = [
    "“Who's there?” said he.",
    "Mrs. Abara didn’t answer; the kettle—her mother’s—was boiling.",
    "'The pilots' launch is early,' said Dr. Venn.",
    "It cost $1,250.75 at 4 p.m. on Monday, i.e. far too much.",
    "She waited--nobody came--and then she locked the door.",
    'The porter (a careful man) wrote "no entry" on the gate.',
    "We cannot say whether they'd keep a three-legged stool.",
]


def trees_of(*paragraphs: str, lines: bool = False, parser: str | None = None) -> list[Tree]:
    return parse([Text("text", list(paragraphs), lines)], parser=parser, jobs=1)[0]


def test_the_senate_uses_electronic_voting() -> None:
    (tree,) = trees_of("The Senate uses electronic voting.")
    assert [(word.xpos, word.head, word.relation) for word in tree] == [
        ("DT", 1, "det"),
        ("NNP", 2, "nsubj"),
        ("VBZ", -1, "root"),
        ("JJ", 4, "amod"),
        ("NN", 2, "obj"),
        (".", 2, "punct"),
    ]
    assert (tree[4].upos, tree[4].feats) == ("NOUN", "Number=Sing")
    assert not any(word.doubtful for word in tree)


def test_sentences_are_found_and_keep_their_spelling() -> None:
    assert [tree.text for tree in trees_of(" ".join(SENTENCES))] == SENTENCES


def test_a_contraction_is_two_words_in_the_original_letters() -> None:
    (tree,) = trees_of("The keeper’s dog DIDN’T bark.")
    assert [word.form for word in tree] == ["The", "keeper", "’s", "dog", "DID", "N’T", "bark", "."]
    assert [word.form for word in tree if word.continues] == ["’s", "N’T"]


def test_each_line_is_a_sentence() -> None:
    lines = ["late again. typical", "@bo look https://example.org/x?y=1 😂 #trains <3"]
    first, second = trees_of(*lines, lines=True)
    assert first.text == lines[0]
    assert [word.form for word in second] == lines[1].split()


def test_word_salad_is_doubted() -> None:
    (tree,) = trees_of("of went the under but sing whose lamp to by green if had", lines=True)
    assert sum(word.doubtful for word in tree) >= 3


def test_a_transcript_with_no_punctuation_is_cut_up() -> None:
    transcript = "and then we went down to the river " * 100 + "z" * 3_000
    trees = trees_of(transcript)
    assert max(map(len, trees)) <= MAX_SENTENCE_TOKENS
    assert " ".join(tree.text for tree in trees) == transcript


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=["C", "Z", "M"]) | st.sampled_from(" '._#an"), max_size=22))
def test_any_text_comes_back_letter_for_letter(text: str) -> None:
    clean = " ".join(unicodedata.normalize("NFC", text).split())
    trees = trees_of(clean)
    assert all(tree.is_sound() for tree in trees)
    assert " ".join(tree.text for tree in trees) == clean


def test_the_output_passes_the_ud_validator() -> None:
    content = "".join(write_trees(trees_of(*SENTENCES, "Two of the 3 first-born sons, the 2nd too, ran 😂")))
    state = Validator(lang="en", level=2, output=None).validate_file_handle(io.StringIO(content))
    assert state.passed(), str(state)


def test_parsed_and_plain_texts_keep_their_places() -> None:
    parsed = Text("done", ["Hush"], conllu="1\tHush\t_\tINTJ\t_\t_\t0\troot\t_\t_\n")
    results = parse([Text("a", ["It rained."]), parsed, Text("empty", []), Text("b", ["It rained."])])
    assert [[tree.text for tree in trees] for trees in results] == [["It rained."], ["Hush"], [], ["It rained."]]


def test_conllu_needs_no_parser_and_nothing_heavy() -> None:
    script = """
import sys
from markos.syntax.parsing import parse
from markos.text.text import Text
assert parse([Text("x", [], conllu="1\\tChut\\t_\\tINTJ\\t_\\t_\\t0\\troot\\t_\\t_")], lang="fr")[0][0].text == "Chut"
assert not {"stanza", "torch", "numpy", "dask", "distributed"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_loading_a_folder_leaves_the_caller_undisturbed(tmp_path: Path, capfd: pytest.CaptureFixture[str]) -> None:
    def state() -> tuple[object, ...]:
        return (
            random.getstate(),
            torch.get_rng_state().tolist(),
            torch.get_num_threads(),
            logging.getLogger("stanza").level,
        )

    folder = shutil.copytree(BUNDLED, tmp_path / "My Parser")
    before = state()
    assert trees_of(*SENTENCES, parser=str(folder)) == trees_of(*SENTENCES)
    assert state() == before
    assert capfd.readouterr() == ("", "")


def test_the_networks_called_directly_agree_with_stanzas_pipeline():
    story = (Path(__file__).parents[2] / "sample.txt").read_text("utf-8").split("\n\n")[:25]
    paragraphs = [*story, "What?!?! No!!! Übermensch’s cañon, gonna 😂", "of went the under but sing whose lamp to by"]
    direct, stock = trees_of(*paragraphs), trees_of(*paragraphs, parser=str(BUNDLED))
    assert len(direct) > 50
    assert direct == stock


def test_many_tokens_are_analysed_in_groups_with_the_same_result(monkeypatch):
    whole = trees_of(*SENTENCES)
    monkeypatch.setattr("markos.syntax.direct.analyser._TOKENS_AT_ONCE", 25)
    assert trees_of(*SENTENCES) == whole


def test_the_bundled_parser_imports_no_trainer_and_leaves_stanza_whole():
    script = """
import gc, sys
from markos.syntax.parsing import parse
from markos.text.text import Text
assert parse([Text("x", ["Owls don't swim."])])[0][0][2].form == "n't"
assert gc.isenabled() and not {"torch._dynamo", "transformers", "stanza"} & sys.modules.keys()
from stanza.resources.common import sort_processors
assert sort_processors([["pos", "x"], ["tokenize", "x"]])[0][0] == "tokenize"
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_bad_folder_is_one_message(tmp_path: Path) -> None:
    with pytest.raises(ParserUnavailable, match="not a Stanza model folder"):
        trees_of("Hello.", parser=str(tmp_path))
    with pytest.raises(ParserUnavailable, match="no parser for the language 'fr'"):
        parse([Text("x", ["Salut."])], lang="fr", parser=str(BUNDLED))
    folder = shutil.copytree(BUNDLED, tmp_path / "damaged")
    next(folder.glob("en/tokenize/*.pt")).write_bytes(b"not a model")
    with pytest.raises(ParserUnavailable, match="complete Stanza model folder"):
        trees_of("Hello.", parser=str(folder))


def test_senseless_options_are_misuse() -> None:
    with pytest.raises(BadRequest, match="--jobs"):
        parse([Text("x", ["Hello."])], jobs=0)
    with pytest.raises(BadRequest, match="language code"):
        parse([Text("x", ["Hello."])], lang="../en")


def test_a_bare_stanza_pipeline_loads_the_bundled_folder() -> None:
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*") if path.is_file()) <= 25_000_000
    pipeline = stanza.Pipeline("en", dir=str(BUNDLED), download_method=None, verbose=False)
    (sentence,) = pipeline("“Owls don’t swim.”").sentences
    assert [word.deprel for word in sentence.words] == ["punct", "nsubj", "aux", "advmod", "root", "punct", "punct"]


def test_pinning_roots_changes_no_tree() -> None:
    size, generator = 6, np.random.default_rng(0)
    scores = torch.tensor(generator.normal(size=(300, size, size)) - 9 * np.eye(size)).log_softmax(2).numpy()
    pinned = scores.copy()
    pin_plain_roots(None, ([["word"] * (size - 1)] * len(scores),), (0, (pinned, None, None)))
    assert np.isinf(pinned).any()
    for before, after in zip(scores, pinned, strict=True):
        assert chuliu_edmonds_one_root(before).tolist() == chuliu_edmonds_one_root(after).tolist()
