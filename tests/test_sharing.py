"""One model or chain, in several threads or processes."""

import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from trees import FARM, model, prose

import markos
from markos.caching import latest

TEXT = " ".join(tree.text for tree in prose(200))


@pytest.fixture
def _switching_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("_switching_often", "brief_picking")
@pytest.mark.parametrize(
    "make", [lambda: model(prose(200), "sea"), lambda: markos.Chain.train(TEXT)], ids=["tree", "chain"]
)
def test_threads_get_what_each_would_get_alone(make, monkeypatch):
    monkeypatch.setattr("markos.generate.chart._MOST_REMEMBERED", 0)
    monkeypatch.setattr("markos.generate.search._PATIENCE_BEFORE_CHART", 0)
    orders = [{"seed": seed, **wish} for seed in range(4) for wish in ({}, {"words": 12}, {"max_chars": 70})]
    shared, alone = make(), make()
    with ThreadPoolExecutor(len(orders)) as pool:
        written = list(pool.map(lambda order: shared.sentences(40, **order), orders))
    assert written == [alone.sentences(40, **order) for order in orders]


def test_threads_that_want_one_thing_build_it_once():
    built = []
    cached = latest(2, lambda key: (built.append(key), time.sleep(0.01), key)[-1])
    with ThreadPoolExecutor(8) as pool:
        assert "".join(pool.map(cached, "abababab")) == "abababab"
    assert sorted(built) == ["a", "b"]


@pytest.mark.parametrize("kind", ["trained", "loaded", "mixed", "chain"])
def test_a_pickle_writes_the_same_sentences_with_no_files(harbour, tmp_path, kind):
    harbour.save(tmp_path / "db.json")
    original = {
        "trained": lambda: harbour,
        "loaded": lambda: markos.load(tmp_path / "db.json"),
        "mixed": lambda: markos.mix([harbour, model(prose(60, FARM), "farm")], [2, 1]),
        "chain": lambda: markos.Chain.train(TEXT),
    }[kind]()
    expected = original.sentences(5, seed=1, words=12)
    pickled = pickle.dumps(original)
    for file in tmp_path.iterdir():
        file.unlink()
    assert pickle.loads(pickled).sentences(5, seed=1, words=12) == expected
    assert not list(tmp_path.iterdir())


def test_a_pickle_from_another_release_derives_its_tables_again(harbour, monkeypatch):
    pickled = pickle.dumps(harbour)
    monkeypatch.setattr("markos.store.index._code_fingerprint", lambda: b"another")
    monkeypatch.delattr("markos.store.index.unpack_record")
    copy = pickle.loads(pickled)
    assert (copy.trees, copy.sentences(5, seed=1)) == (harbour.trees, harbour.sentences(5, seed=1))
