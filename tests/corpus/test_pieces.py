import numpy as np
import trees
from manual import ROOT

import markos
from markos.corpus import pieces
from markos.corpus.layout import lay_out
from markos.corpus.source import Source


def columns(record):
    for name, column in record._asdict().items():
        if hasattr(column, "_asdict"):
            yield from ((f"{name}.{inner}", *rest) for inner, *rest in columns(column))
        else:
            yield name, np.asarray(column).dtype, np.asarray(column).tolist()


def test_a_corpus_made_in_pieces_is_the_same_in_every_column(monkeypatch):
    monkeypatch.setattr(pieces, "SENTENCES_IN_A_PIECE", 37)
    monkeypatch.setattr(pieces, "default_jobs", lambda _: 2)
    story = markos.train((ROOT / "sample.txt").read_text("utf-8")[:9_000], jobs=1).trees
    sources = [Source("story", "en", "1", story), Source("short", "fr", "2", trees.prose(5))]
    for in_pieces, source in zip(pieces.lay_out_all(sources, None), sources, strict=True):
        for made, expected in zip(columns(in_pieces), columns(lay_out(source)), strict=True):
            assert made == expected
