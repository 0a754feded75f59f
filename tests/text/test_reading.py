"""Paths, streams, encodings and refusals."""

import io
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

import markos
from markos.errors import BadInput, BadRequest
from markos.text import limits, sources
from markos.text.limits import MAX_FILE_BYTES
from markos.text.reading import as_texts, read, read_bytes, read_list
from markos.text.text import Text

PARAGRAPHS = ["Chloé’s fiancé paid £3 for the purée.", "“That’s dear,” she said — and ate it."]
TREEBANK = (
    "# text = Il rit.\n1\tIl\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n\n"
    "1-2\tAu\t_\t_\t_\t_\t_\t_\t_\t_\n1\tÀ\t_\tADP\t_\t_\t3\tcase\t_\t_\n2\tle\t_\tDET\t_\t_\t3\tdet\t_\t_\n"
    "3\tlit\t_\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n4\t.\t_\tPUNCT\t_\t_\t3\tpunct\t_\t_\n"
)


def pipe(monkeypatch: pytest.MonkeyPatch, data: bytes) -> None:
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends_make_no_difference(encoding: str, newline: str) -> None:
    data = (newline * 2).join(PARAGRAPHS).encode(encoding)
    assert read_bytes(data, "a.txt").paragraphs == read_bytes(data, "a.txt", encoding=encoding).paragraphs == PARAGRAPHS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding: str) -> None:
    data = ("The tram was late again.\n\n" * 12_000 + PARAGRAPHS[0]).encode(encoding)
    assert read_bytes(data, "a.txt").paragraphs[-1] == PARAGRAPHS[0]


def test_a_named_encoding_is_obeyed_and_checked() -> None:
    assert read_bytes("Un café.".encode("cp850"), "a.txt", encoding="cp850").paragraphs == ["Un café."]
    with pytest.raises(BadInput, match=r"a\.txt is not in utf-8"):
        read_bytes(b"Un caf\xe9.", "a.txt", encoding="utf-8")
    with pytest.raises(BadRequest, match="Unknown encoding 'hex'"):
        read_bytes(b"Tea.", "a.txt", encoding="hex")


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("It rained all day.", None),
        ("<!DOCTYPE html><h1>Wet</h1><p>It rained all day.", None),
        ('{"note": "It rained all day."}', None),
        ("id,note\n1,It rained all day.", "note"),
    ],
)
def test_standard_input_is_recognised(monkeypatch: pytest.MonkeyPatch, content: str, column: str | None) -> None:
    pipe(monkeypatch, content.encode("utf-16"))
    assert read(column=column) == [Text("stdin", ["It rained all day."])]


def test_a_treebank_keeps_its_content(monkeypatch: pytest.MonkeyPatch) -> None:
    pipe(monkeypatch, TREEBANK.replace("\n", "\r\n").encode())
    assert read("-") == [Text("stdin", ["Il rit.", "Au lit."], lines=True, conllu=TREEBANK)]


def test_a_folder_is_read_in_order_with_skips_told(tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    files = {
        "b.TXT": "Bees hum.",
        "a/z.md": "Ants *march*.",
        "c": "Cats nap.",
        ".git/x.txt": "Hidden.",
        "empty.txt": "",
        "scan.pdf": "%PDF-1.4",
        "db/db.json": '{"format": "markos"}',
        "db/chain.json": "{}",
        "db/words.csv": "word\nbees",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    assert read(tmp_path) == [
        Text(str(tmp_path / "a" / "z.md"), ["Ants march."]),
        Text(str(tmp_path / "b.TXT"), ["Bees hum."]),
        Text(str(tmp_path / "c"), ["Cats nap."]),
    ]
    assert "empty.txt" in caplog.text
    assert "scan.pdf" in caplog.text
    with pytest.raises(BadInput, match="db has no text that markos can read"):
        read(tmp_path / "db")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \n* * *\n", "has no text"),
        ("a.csv", b"id,note\n", "has no text"),
        ("a.txt", bytes(range(256)), "is not a text file"),
        ("a.txt", b"%PDF-1.7\nplain enough", "is a PDF.*pdftotext"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
        ("a.svg", b"<svg><text>Hello there.</text></svg>", "is a picture"),
        ("a.odt", b"PK\x03\x04" + bytes(22) + b"\x11\0\0\0word/document.xml", "is an office document.*txt"),
        ("a.rtf", b"{\\rtf1 Hello there.}", "is an office document"),
        ("a.gz", b"\x1f\x8b\x08\0\0\0", "is an archive"),
        ("a.epub", b"Hello there.", "is damaged"),
        ("a.json", b'{"format":"markos","text":"Hello there."}', "is a markos model"),
        ("a.db", b"markos-chain 1 9 00000000\n", "is a markos model"),
        ("a.md", b"[" * 5000, "is nested too deeply"),
        ("a.html", b"<div>" * 5000 + b"Deep.", "is nested too deeply"),
        ("a.md", b">" * 5000 + b" Deep.", "is nested too deeply"),
        ("a.jsonl", b"[" * 200 + b"]" * 200, "is nested too deeply"),
        ("a.jsonl", b"[" * 100_000, "is nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(name: str, data: bytes, cause: str) -> None:
    with pytest.raises(BadInput, match=f"^{name} {cause}"):
        read_bytes(data, name)


def test_a_missing_file_is_named_printably(tmp_path: Path) -> None:
    with pytest.raises(BadInput, match=r"Can't find .*lo\ufffdst\.txt"):
        read(tmp_path / "lo\x1bst.txt")


def test_too_much_is_refused(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match=r"big\.txt is too large"):
        read(tmp_path / "big.txt")
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 10)
    pipe(monkeypatch, b"It rained all day.")
    with pytest.raises(BadInput, match="stdin is too large"):
        read()


def test_loose_strings_become_one_text_and_stand_alone() -> None:
    given = Text("a.txt", ["Bees hum."])
    source: list[str | Text] = ["the  tram", given, "Mary Ann", "was _so_ late"]
    assert as_texts(iter(source)) == [given, Text("text", ["the tram", "Mary Ann", "was so late"])]
    assert as_texts(given) == [given]
    assert as_texts("one\ntwo", lines=True) == [Text("text", ["one", "two"], lines=True)]


@pytest.mark.parametrize("source", [b"Bees hum.", None, ["Bees hum.", 3]])
def test_other_types_point_to_read(source: Any) -> None:
    with pytest.raises(BadRequest, match=r"markos\.read"):
        as_texts(source)


def test_a_list_is_not_cleaned_as_prose(tmp_path: Path) -> None:
    path = tmp_path / "list.txt"
    path.write_bytes(" CHAPTER I \r\n\r\n_café_\r\n".encode("utf-16"))
    assert read_list(path) == ["CHAPTER I", "_café_"]
    path.write_bytes(b"")
    assert read_list(path) == []


def test_plain_text_imports_no_other_formats_library() -> None:
    script = "import sys; from markos.text.reading import read; read(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], input="Bees hum.", capture_output=True, text=True, check=True)
    assert {"lxml", "mammoth", "markdown_it", "msgspec", "spellchecker"}.isdisjoint(run.stdout.split())


def test_a_files_name_is_refused_and_a_path_is_read(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("posts.txt").write_text("Bees hum.")
    Path("wren").write_text("Ants march.")
    for learn in (as_texts, markos.train, markos.Chain.train):
        for source in ("posts.txt", "wren", ["posts.txt", "wren"], str(tmp_path)):
            with pytest.raises(BadRequest, match=r"names a file.*markos\.read"):
                learn(source)
    assert as_texts(Path("posts.txt")) == as_texts([Path("posts.txt")]) == [Text("posts.txt", ["Bees hum."])]
    assert str(markos.Chain.train(Path("posts.txt"))) == str(markos.Chain.train("Bees hum."))
    assert as_texts(["wren", "finch", "\0.txt", "a" * 5000 + ".txt"])[0].paragraphs[:2] == ["wren", "finch"]


def test_a_zip_of_ordinary_files_is_one_text(text_of, zip_of) -> None:
    inner = zip_of({"c.txt": "Cats nap."})
    text = text_of(zip_of({"b.txt": "Bees hum.", "a/z.md": "Ants *march*.", "more.zip": inner}), "notes.zip")
    assert text == Text("notes.zip", ["Ants march.", "Bees hum."])


def test_a_zip_that_unpacks_too_far_is_refused(text_of, zip_of, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1_000_000)
    half = "Bees hum. " * 60_000
    assert text_of(zip_of({"a.txt": half, "film.mp4": half * 3}), "a.zip").paragraphs
    with pytest.raises(BadInput, match=r"a\.zip is too large when unpacked: the limit is 1 MB"):
        text_of(zip_of({"a.txt": half, "b.txt": half}), "a.zip")


def test_a_damaged_zip_gives_a_result_or_an_error(text_of, zip_of) -> None:
    whole = zip_of({"outbox.json": "{}", "a.txt": "Bees hum."}) + zip_of({"a.txt": "Bees hum."})
    refused = 0
    for at in range(len(whole)):
        try:
            text_of(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :], "a.zip")
        except BadInput:
            refused += 1
    assert refused > 10


def test_the_command_prints_the_text_and_says_what_it_read(tmp_path: Path) -> None:
    (tmp_path / "a.log").write_text("<wren> bees hum\n<finch> ants march\n<tit> cats nap")
    command = [sys.executable, "-m", "markos", "read", tmp_path / "a.log", "--speaker", "wren", "--speaker", "tit"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert run.stdout == "bees hum\n\ncats nap\n\n"
    assert run.stderr.endswith("a.log: IRC log, 2 messages kept. Left out 1: other speakers (1).\n")
