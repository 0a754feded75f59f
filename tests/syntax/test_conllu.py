import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.errors import BadInput
from markos.syntax.conllu import read_trees, write_trees
from markos.syntax.tree import NO_HEAD, Tree, Word


def block(*rows: str) -> str:
    """CoNLL-U from rows of `ID FORM HEAD [MISC]`."""
    lines = []
    for row in rows:
        number, form, head, misc = [*row.split(), "_"][:4]
        tag, relation = ("_", "_") if head == "_" else ("X", "root" if head == "0" else "dep")
        lines.append("\t".join([number, form, "_", tag, "_", "_", head, relation, "_", misc]))
    return "\n".join(lines) + "\n\n"


FRENCH = block(
    "1 L' 2 SpaceAfter=No", "2 odeur 0", "3-4 du _", "3 de 5", "4 le 5", "5 pain 2 Doubtful=Yes|SpaceAfter=No", "6 . 2"
)
ENGLISH = block("1 Owls 2", "2-3 can't _ SpaceAfter=No", "2 ca 0", "3 n't 2", "4 ! 2")


def test_a_contraction_keeps_its_spelling_and_its_words() -> None:
    (tree,) = read_trees(FRENCH, "fr")
    assert tree.text == "L'odeur du pain."
    assert tree[2] == Word("de", "X", "", "", 4, "dep", space_after=False, written="du")
    assert tree[3] == Word("le", "X", "", "", 4, "dep", continues=True, written="")
    assert [word.form for word in tree if word.doubtful] == ["pain"]


def test_pieces_that_join_up_need_no_other_spelling() -> None:
    (tree,) = read_trees(ENGLISH, "en")
    assert tree.text == "Owls can't!"
    assert [(word.written, word.continues) for word in tree[1:3]] == [(None, False), (None, True)]


def test_chinese_gains_no_spaces() -> None:
    (tree,) = read_trees(block("1 猫 2 SpaceAfter=No", "2 睡觉 0 SpaceAfter=No", "3 。 2 SpaceAfter=No"), "zh")
    assert tree.text == "猫睡觉。"
    assert tree[-1].space_after


def test_empty_nodes_are_passed_over() -> None:
    assert read_trees(block("1 Tea 0", "1.1 is _", "2 too 1"), "x")[0].text == "Tea too"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + ENGLISH,
        ENGLISH.replace("\n", "\r\n"),
        ENGLISH.replace("\n", "\r"),
        ENGLISH.rstrip(),
        "\n \n# note\n" + ENGLISH,
        ENGLISH.replace("Owls", "Ow\x1bls\x00"),
    ],
)
def test_the_way_of_saving_makes_no_difference(saved: str) -> None:
    assert read_trees(saved, "x") == read_trees(ENGLISH, "x")


@pytest.mark.parametrize(
    ("content", "line", "problem"),
    [
        ("1 Owls hoot\n", 1, "10 columns"),
        (block("1 a 0", "3 b 1"), 2, "expected word 2"),
        (block("1 a 0", "2 b 7"), 2, "past the end"),
        (block("1 a 0", "2 b _"), 2, "head should be"),
        (block("1 a 0", "2 b -1"), 2, "head should be"),
        (block("1 a 0", "2 b 0"), 1, "one root"),
        (block("1 a 0", "2 b 3", "3 c 2"), 1, "no cycle"),
        (block("1 a 0", "2-3 bc _", "2 b 1"), 2, "past the end"),
        (block("1-2 ab _", "1 a 0", "2-3 bc _", "2 b 1", "3 c 1"), 3, "range"),
        (block("1.1 a _"), 1, "one root"),
        (block("1 a 0").replace("\ta\t", "\t\t"), 1, "empty"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(content: str, line: int, problem: str) -> None:
    with pytest.raises(BadInput, match=f"owls.conllu, line {line + ENGLISH.count(chr(10))}: .*{problem}"):
        read_trees(ENGLISH + content, "owls.conllu")


@given(st.integers(0, len(FRENCH)), st.integers(0, 5), st.text("0123-._\t\n #é\x00", max_size=4))
def test_a_damaged_file_gives_sound_trees_or_a_message(at: int, lost: int, added: str) -> None:
    with contextlib.suppress(BadInput):
        assert all(tree.is_sound() for tree in read_trees(FRENCH[:at] + added + FRENCH[at + lost :], "x"))


def test_what_is_read_is_written_back() -> None:
    assert list(write_trees(read_trees(FRENCH + ENGLISH, "x"))) == [
        f"# sent_id = 1\n# text = L'odeur du pain.\n{FRENCH}",
        f"# sent_id = 2\n# text = Owls can't!\n{ENGLISH}",
    ]


def test_a_respelled_word_is_written_as_it_is_spelled() -> None:
    tree = Tree([Word("a", "DET", "", "", 1, "det", written="An"), Word("owl", "NOUN", "", "", NO_HEAD, "root")])
    assert read_trees("".join(write_trees([tree])), "x")[0].text == "An owl"


def test_only_a_whole_mark_counts():
    rows = [
        "1\tGo\t_\tVERB\t_\t_\t0\troot\t_\tCorrectSpaceAfter=No|NotDoubtful=Yes",
        "2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\tCorrectSpaceAfter=No",
        "2\tdo\t_\tAUX\t_\t_\t1\taux\t_\t_",
        "3\tn't\t_\tPART\t_\t_\t1\tadvmod\t_\t_",
        "4\tstay\t_\tVERB\t_\t_\t1\tconj\t_\tCorrectSpaceAfter=Yes|SpaceAfter=No ",
        "5\t!\t_\tPUNCT\t_\t_\t1\tpunct\t_\t_",
    ]
    (tree,) = read_trees("\n".join(rows), "marks")
    assert tree.text == "Go don't stay!"
    assert not tree[0].doubtful
