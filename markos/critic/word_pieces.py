"""Text as the tokens of an uncased BERT: WordPiece (Wu et al., 2016).

The `tokenizers` package does the same, but with its dependencies it would take the light install past its 250 MB.
"""

import re
import unicodedata
from pathlib import Path

_WORD = re.compile(r"[^\W_]+|\S")
_UNSEEN = ("Mn", "Cf")  # accents, and invisible joiners
_LONGEST_PIECE = 18


class WordPieces:
    def __init__(self, vocabulary: Path) -> None:
        self._ids = {piece: at for at, piece in enumerate(vocabulary.read_text(encoding="utf-8").split("\n"))}

    def __call__(self, text: str) -> list[int]:
        if not text.isascii():
            text = "".join(c for c in unicodedata.normalize("NFD", text) if unicodedata.category(c) not in _UNSEEN)
        pieces = [piece for word in _WORD.findall(text.lower()) for piece in self._split(word)]
        return [self._ids[piece] for piece in ("[CLS]", *pieces, "[SEP]")]

    def _split(self, word: str) -> list[str]:
        """The longest known piece, again and again. A piece that continues a word starts with ##."""
        pieces: list[str] = []
        while word:
            joint = "##" if pieces else ""
            lengths = range(min(len(word), _LONGEST_PIECE), 0, -1)
            if not (length := next((n for n in lengths if joint + word[:n] in self._ids), 0)):
                return ["[UNK]"]
            pieces.append(joint + word[:length])
            word = word[length:]
        return pieces
