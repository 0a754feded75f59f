"""Saving, loading and exporting."""

import contextlib
import csv
import random
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.chain.model import Chain
from markos.errors import BadModel, Impossible, MarkosError
from markos.text.text import Text

TREE_MODEL = b'{"format":"markos","version":1}'
HOSTILE = "=SUM(A1) +1 -2 @me 007 1/2 TRUE MARCH1 'tis a,b say\"so café"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("chains")


@pytest.fixture(scope="module")
def saved(data):
    return (data / "version-1.bin").read_bytes()


def behaviour(chain):
    return repr(chain), chain.vocabulary, chain.next(), chain.top(50, length=chain.order + 1), chain.generate(seed=1)


def use(chain):
    for smoothing in ("none", "kneser-ney", "good-turing", "witten-bell"):
        with contextlib.suppress(MarkosError):
            chain.score("Ann rows.", smoothing=smoothing), chain.next("rows", smoothing=smoothing)
    for options in ({}, {"words": 3}, {"max_chars": 20, "smoothing": "kneser-ney"}):
        with contextlib.suppress(MarkosError):
            chain.generate(seed=1, **options)
    with contextlib.suppress(MarkosError):
        chain.compare(Chain.mix([chain, chain])), list(chain.arpa())


def test_the_first_format_always_opens(data):
    chain = Chain.load(data / "version-1.bin")  # order 1, from: Ann rows home. Bo rows away.
    assert chain.next("rows", smoothing="none") == {"home": 0.5, "away": 0.5}
    assert set(chain.sentences(2)) == {"Ann rows away.", "Bo rows home."}


@pytest.mark.parametrize(
    "make",
    [
        lambda text: Chain.train(text, 2),
        lambda text: Chain.train(text, 0, k="auto", multiplier=2),
        lambda text: Chain.train(text, 1, vocab=30, fold_case=True, smoothing="good-turing"),
        lambda text: Chain.train(text, 4, level="char"),
        lambda text: Chain.train([Text("", [HOSTILE, "x -2 y", "y x"], True)], 1),
        lambda text: Chain.train([[1, "1", -2.5, "", "a\nb", 1e300, 1], [1, 1]], 2),
        lambda text: Chain.mix([Chain.train(text, 2), Chain.train("The tern left the wall.", 3)], [2, 0.7]),
    ],
)
def test_the_file_and_the_tables_load_back_as_the_same_chain(make, harbour, tmp_path):
    chain = make(harbour)
    chain.save(tmp_path / "saved")
    chain.export_csv(tmp_path / "tables")
    assert behaviour(Chain.load(tmp_path / "saved")) == behaviour(chain)
    assert behaviour(Chain.load(tmp_path / "tables")) == behaviour(chain)


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    Chain.train([Text("", [HOSTILE], True)], 1).export_csv(tmp_path)
    with (tmp_path / "words.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row["word"] for row in csv.DictReader(file)]
    assert cells[3:] == [*("'" + word for word in HOSTILE.split()[:-3]), "a,b", 'say"so', "café"]


def test_edited_counts_take_effect(tmp_path):
    Chain.train(["a", "b"], 1, lines=True, smoothing="none").export_csv(tmp_path)
    counts = tmp_path / "counts.csv"
    assert counts.read_text().split() == ["context_1,next,count", "1,3,1", "1,4,1", "3,2,1", "4,2,1"]
    counts.write_text(counts.read_text().replace("1,3,1", "1,3,3"))
    assert Chain.load(tmp_path).next() == {"a": 0.75, "b": 0.25}


def test_an_export_overwrites_only_an_export(chain, tmp_path):
    chain.export_csv(tmp_path / "ours")
    chain.export_csv(tmp_path / "ours")
    (tmp_path / "words.csv").write_text("mine")
    with pytest.raises(BadModel, match="won't be overwritten"):
        chain.export_csv(tmp_path)
    assert (tmp_path / "words.csv").read_text() == "mine"


def test_saving_keeps_the_previous_chain_and_its_privacy(chain, saved, tmp_path):
    path = tmp_path / "chain.bin"
    path.write_bytes(saved)
    path.chmod(0o600)
    previous = chain.save(path)
    assert (previous.name, previous.read_bytes()) == ("chain.bin.previous", saved)
    assert {each.stat().st_mode & 0o777 for each in tmp_path.iterdir()} == {0o600}
    assert Chain.load(path).vocabulary == chain.vocabulary


@pytest.mark.parametrize("name", ["chain.bin", "chain.bin.previous"])
@pytest.mark.parametrize(("content", "called"), [(TREE_MODEL, "a tree model"), (b"my diary", "isn't a markos chain")])
def test_nothing_but_a_chain_is_overwritten(chain, saved, tmp_path, name, content, called):
    (tmp_path / "chain.bin").write_bytes(saved)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadModel, match=called):
        chain.save(tmp_path / "chain.bin")
    assert (tmp_path / name).read_bytes() == content


def test_a_failed_write_leaves_the_old_chain(chain, saved, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "chain.bin").write_bytes(saved)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadModel, match="No space"):
        chain.save(tmp_path / "chain.bin")
    assert [each.read_bytes() for each in tmp_path.iterdir() if each.suffix != ".lock"] == [saved]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda saved: saved[:-9], "is cut short"),
        (lambda saved: saved[:17], "is cut short"),
        (lambda saved: b"", "is empty"),
        (lambda saved: saved[:-1] + b"?", "is damaged"),
        (lambda saved: saved.replace(b"chain 1 ", b"chain 2 "), "newer markos"),
        (lambda saved: b"\x80\x04pickled", "isn't a markos chain"),
        (lambda saved: TREE_MODEL, "is a tree model"),
    ],
)
def test_each_kind_of_bad_file_has_its_own_message(saved, tmp_path, spoil, message):
    (tmp_path / "bad").write_bytes(spoil(saved))
    with pytest.raises(BadModel, match=message):
        Chain.load(tmp_path / "bad")


@given(st.data())
def test_any_change_to_a_file_is_noticed(saved, folder, choose):
    start = choose.draw(st.integers(len(b"markos-chain 1"), len(saved)))
    mutated = saved[:start] + choose.draw(st.binary(max_size=4)) + saved[start + choose.draw(st.integers(0, 400)) :]
    (folder / "mutated").write_bytes(mutated)
    if mutated != saved:
        with pytest.raises(BadModel):
            Chain.load(folder / "mutated")


def test_a_mutated_body_with_a_true_checksum_is_refused_or_works(saved, folder):
    chance, opened = random.Random(1), 0
    body = saved.partition(b"\n")[2]
    for place in range(len(body)):
        for value in (chance.randrange(10), chance.randrange(256)):
            mutated = body[:place] + bytes([value]) + body[place + 1 :]
            (folder / "mutated").write_bytes(b"markos-chain 1 %d %08x\n" % (len(mutated), crc32(mutated)) + mutated)
            try:
                chain = Chain.load(folder / "mutated")
            except BadModel:
                continue
            use(chain)
            opened += 1
    assert 0 < opened < len(body)


@given(st.sampled_from(["words.csv", "counts.csv", "source.csv", "chain.json"]), st.data())
def test_mutated_tables_are_refused_or_work(data, folder, name, choose):
    if not (folder / "tables").exists():
        Chain.load(data / "version-1.bin").export_csv(folder / "tables")
    path = folder / "tables" / name
    whole = path.read_bytes()
    start = choose.draw(st.integers(0, len(whole)))
    patch = choose.draw(st.text('0123456789,-.e"\n', max_size=3)).encode()
    path.write_bytes(whole[:start] + patch + whole[start + choose.draw(st.sampled_from([0, 1, 7, 999])) :])
    with contextlib.suppress(BadModel):
        use(Chain.load(folder / "tables"))
    path.write_bytes(whole)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "witten-bell", "good-turing"])
@pytest.mark.parametrize("how", [{"order": 0}, {"order": 1, "vocab": 20}, {"order": 2}, {"order": 4, "level": "char"}])
def test_kenlm_agrees(harbour, tmp_path, smoothing, how):
    kenlm = pytest.importorskip("kenlm")
    chain = Chain.train(harbour, smoothing=smoothing, **how)
    (tmp_path / "chain.arpa").write_text("".join(chain.arpa()), "utf-8")
    theirs = kenlm.Model(str(tmp_path / "chain.arpa"))
    shuffled = [" ".join(random.Random(seed).sample(harbour.split(), 8)) for seed in range(10)]
    for sentence in ["The ferry left the harbour before dawn.", "The zebra didn't answer", "", *shuffled]:
        ours = chain.score(sentence)
        spaced = " ".join(item.replace(" ", "<space>") for item in ours.items)
        assert theirs.score(spaced) == pytest.approx(ours.log10, abs=0.001)


@pytest.mark.parametrize("smoothing", ["none", "add-k"])
def test_what_does_not_back_off_is_not_written_as_arpa(chain, smoothing):
    with pytest.raises(Impossible, match="can't be written as ARPA"):
        chain.smoothed(smoothing).arpa()
