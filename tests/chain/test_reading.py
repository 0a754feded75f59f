"""Text to sentences and items, and back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.chain.model import Chain
from markos.chain.reading import corpus
from markos.chain.reading.settings import Settings
from markos.chain.reading.tokens import _split_parts, is_word, item_of, split_piece, split_text
from markos.chain.writing.spelling import spell
from markos.errors import BadInput, BadRequest, MarkosError
from markos.text.text import Text
from markos.text.words import words


def sentences_of(*paragraphs, lines=False):
    vocabulary, ids = corpus.from_texts([Text("", list(paragraphs), lines)], Settings("char", lines, False), None)
    return "".join(vocabulary.items[each] for each in ids).replace("<s>", "").split("</s>")[:-1]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Amin met Mrs. J. R. Holt at 5 p.m. on Monday.", "They ate fruit, e.g. Bramleys.", "So did I.", "Good."],
        ["“Who rang?” she asked.", "“Oh! nobody.”", "Then he left (twice).", "It cost $4.50."],
        ["'Stop,' said Ada.", "'Why?'", "We sold rope, tar, etc.", "Nobody came... not once."],
        ["is it raining?", "it is.", "take a coat!", "fine"],
        ["The kettle sang .", "Nobody heard it ."],
        ["天黑了。", "他说：“回家吧！”", "我们走了。"],
    ],
)
def test_sentences_are_split(sentences):
    assert sentences_of(("" if "。" in sentences[0] else " ").join(sentences)) == sentences


def test_no_sentence_crosses_a_paragraph_and_no_line_is_split():
    assert sentences_of("No stop here", "", "Nor. Here") == ["No stop here", "Nor.", "Here"]
    assert sentences_of("One. Two.", "Three", lines=True) == ["One. Two.", "Three"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ('"Well," said Mr. Ito--"no."', "“ Well , ” said Mr. Ito -- “ no . ”"),
        ("'Tis the twins' well-known 'secret'", "'Tis the twins' well-known ‘ secret ’"),
        ("see https://example.org/a?b=1, @kim #tides <3 :) 🌊", "see https://example.org/a?b=1 , @kim #tides <3 :) 🌊"),
        ("(one friend(s) paid $4,200.50...)", "( one friend(s) paid $4,200.50 ... )"),
        ("« Oui » „ja“ नमस्ते।", "“ Oui ” “ ja ” नमस्ते ।"),
        ("a <s> b </s>", r"a \<s> b \</s>"),
    ],
)
def test_items_and_their_spelling(text, items):
    assert [item_of(form) for form in split_text(text)] == items.split()
    assert spell(split_text(text)) == text


@given(st.text("ab1 .,!?'\"“”()—-’$", max_size=25))
def test_splitting_loses_nothing_and_counts_words_as_a_person_does(text):
    forms = split_text(text)
    assert "".join(forms).replace("\x1f", "") == text.replace(" ", "")
    assert sum(map(is_word, forms)) == len(words(text))


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("“Come in, said Ada.", "“Come in, said Ada.”"),
        ('Come in," said Ada.', '"Come in," said Ada.'),
        ("Ada (who knew came in.", "Ada (who knew came in)."),
        ("Ada) came” in.", "Ada came in."),
        ("“Ada (who “knew” came.", "“Ada (who knew)” came."),
        ("„Komm, sagte Ada.", "„Komm, sagte Ada.“"),
    ],
)
def test_quotes_and_brackets_are_paired(broken, mended):
    assert spell(split_text(broken)) == mended


def test_case_is_kept_unless_folded():
    text = "The oar sank. Ann lost the oar."
    assert Chain.train(text, 0).top(3) == [(("oar",), 2), (("The",), 1), (("sank",), 1)]
    folded = Chain.train(text, 1, fold_case=True, smoothing="none")
    assert folded.next("THE") == {"oar": 1}
    assert folded.next() == {"the": 0.5, "ann": 0.5}


def test_either_apostrophe_finds_a_word(chain):
    assert chain.next("didn't", smoothing="none") == {"answer": 1}


def test_vocab_keeps_the_commonest_words_and_all_punctuation():
    chain = Chain.train("Tar tar tar rope, rope oar.", 1, vocab=2, smoothing="none")
    assert set(chain.vocabulary) == {"tar", "rope", ",", "."}
    assert chain.next("rope") == {",": 0.5, "<unk>": 0.5}
    assert chain.next("anchor") == {"tar": 0.5, ".": 0.5}


def test_sequences_keep_their_types():
    chain = Chain.train([[60, "rest", 0.5], (60, "60")], 1, smoothing="none")
    assert chain.next([60]) == {"rest": 0.5, "60": 0.5}
    assert chain.generate(start=[60, "rest"]) == [60, "rest", 0.5]
    assert Chain.train([1, 2, 3], 1).generate() == [1, 2, 3]


@pytest.mark.parametrize("source", [[[None]], [[float("nan")]], [["</s>"]], ["text", 3], b"bytes", None])
def test_bad_sources(source):
    with pytest.raises(BadRequest):
        Chain.train(source, 0)


@pytest.mark.parametrize("source", ["", [], [[]], [Text("", [])], [Text("", ["a \x02 b"])]])
def test_nothing_to_learn_from(source):
    with pytest.raises(BadInput):
        Chain.train(source, 0)


def test_too_many_ngrams_are_refused(harbour, monkeypatch):
    monkeypatch.setattr("markos.chain.counting.counts.MOST_NODES", 500)
    with pytest.raises(BadInput, match="lower --order"):
        Chain.train(harbour, 9)


def test_an_order_longer_than_every_sentence():
    assert Chain.train("one two three", 3).order == 3
    with pytest.raises(BadInput, match="--order 4 is longer than every sentence: the longest has 3"):
        Chain.train("one two three", 4)


@given(st.text(max_size=40) | st.text("aB .!“”'(\n。", max_size=40), st.integers(0, 3), st.booleans(), st.booleans())
def test_any_text_gives_a_result_or_a_markos_error(text, order, by_char, lines):
    try:
        chain = Chain.train(text, order, level="char" if by_char else "word", lines=lines)
        assert chain.score(text).log10 < 0
        assert chain.generate(seed=1, max_copy="off", max_chars=200)
    except MarkosError:
        pass


@given(st.sampled_from(["a", "J", "I", "Mr", "etc", "sailors", "3", "é"]), st.text(',;:.!?"”’)', max_size=4))
def test_the_quick_way_to_split_a_piece_agrees_with_the_thorough_one(word, marks):
    assert split_piece(word + marks) == _split_parts(word + marks)
