from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import model, prose, tree

from markos import Impossible
from markos.corpus.frames import count_frames
from markos.grammar.treebank import Treebank
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.withheld.guard import KINDS

SENATE = "The/DT/det/Senate Senate/NNP/nsubj/uses uses/VBZ electronic/JJ/amod/voting voting/NN/obj/uses ."


def test_the_senate_unfolds_step_for_step():
    assert model([SENATE]).sentence(classic=True, max_copy="off").steps == [
        "(ROOT)",
        "(uses/VBZ)",
        "(Senate/NNP) uses (voting/NN) (./.)",
        "(the/DT) Senate uses (voting/NN) (./.)",
        "the Senate uses (voting/NN) (./.)",
        "the Senate uses (electronic/JJ) voting (./.)",
        "the Senate uses electronic voting (./.)",
        "The Senate uses electronic voting.",
    ]


def test_frames_are_counted_under_their_placeholders():
    frames = count_frames([tree(SENATE)] * 2)
    assert frames["(ROOT)"] == {"(uses/VBZ)": 2}
    assert frames["(Senate/NNP)"] == {"(the/DT) Senate": 2}


def test_adding_frames_is_the_same_as_counting_them_all():
    trees = prose(30)
    assert count_frames(trees[10:], count_frames(trees[:10])) == count_frames(trees)


def test_any_frame_of_a_word_fills_its_classic_placeholder():
    texts = model([SENATE, "Our/PRP$/nmod:poss/Senate Senate/NNP/nsubj/hates hates/VBZ voting/NN/obj/hates ."])
    with pytest.raises(Impossible) as refusal:
        texts.sentences(9, classic=True, max_copy="off")
    choices = product(["The", "Our"], ["Senate uses", "Senate hates"], ["voting.", "electronic voting."])
    assert set(refusal.value.found) == set(map(" ".join, choices))


@st.composite
def any_trees(draw):
    """Any shape, crossing arcs too, with any spacing and case. No two words are alike, so no frame has a rival."""
    count = draw(st.integers(1, 9))
    order = draw(st.permutations(range(count)))
    heads = {order[0]: NO_HEAD} | {node: draw(st.sampled_from(order[:at])) for at, node in enumerate(order) if at}
    words = []
    for node in range(count):
        is_mark = node != order[0] and draw(st.integers(0, 3)) == 0
        stem = draw(
            st.sampled_from([",", "—", "!", "-"] if is_mark else ["ab", "Éa", "McK", "iP", "ß", "İx", "n't", "$4"])
        )
        upos = "PUNCT" if is_mark else draw(st.sampled_from(["NOUN", "PROPN", "VERB", "DET"]))
        form = stem if is_mark else stem + "abcdefghi"[node]
        words.append(Word(form, upos, "", "", heads[node], "dep", node == count - 1 or draw(st.booleans())))
    return Tree(words)


@given(any_trees())
def test_a_sentence_is_rebuilt_from_its_frames_letter_for_letter(given_tree):
    line = model([given_tree]).sentence(classic=True, max_copy="off", allow=KINDS, seed=0)
    assert line == given_tree.text
    assert [word.form for word in line.tree] == [word.form for word in given_tree]
    assert len(line.steps) == len(given_tree) + 2


def test_parsed_sentences_are_rebuilt_letter_for_letter(sample):
    for parsed in sample.trees[:150]:
        corpus = model([parsed])._grammars.corpus
        assert Treebank(corpus).sentence(0).text == parsed.text
        if corpus.flaw[0] == 0 and len({word.form.lower() for word in parsed}) == len(parsed):
            assert model([parsed]).sentence(classic=True, max_copy="off").strip("“”") == parsed.text.strip("“”")


def test_cyclic_frames_neither_hang_nor_overflow():
    nested = "Dogs/NNS " + " ".join(
        f"of/IN/case/w{at} w{at}/NN/nmod/{f'w{at - 1}' if at else 'Dogs'}" for at in range(25)
    )
    words = [word._replace(form="dogs", xpos="NNS") if word.form[0] == "w" else word for word in tree(nested)]
    lines = model([Tree(words)]).sentences(60, classic=True, max_copy="off", seed=1)
    assert max(len(line.tree) for line in lines) > 100
