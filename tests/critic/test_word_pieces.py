import pytest

from markos.critic.word_pieces import WordPieces

VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "un", "unbind", "##bind", "##ing", "##i", "cafe", "'", "s", "!"]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("", ""),
        ("Unbinding!", "unbind ##ing !"),
        ("CAFÉ's cafe\u0301", "cafe ' s cafe"),
        ("unbindx ing", "[UNK] [UNK]"),
        ("cafe☕\ufe0f", "cafe [UNK]"),
    ],
)
def test_words_split_into_their_longest_known_pieces(text, pieces, tmp_path):
    (tmp_path / "vocab.txt").write_text("\n".join(VOCABULARY))
    found = WordPieces(tmp_path / "vocab.txt")(text)
    assert [VOCABULARY[token] for token in found] == ["[CLS]", *pieces.split(), "[SEP]"]
