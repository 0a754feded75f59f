"""CSV, TSV and JSON Lines."""

import pytest

from markos.errors import BadInput
from markos.text.reading import read_bytes

NOTES = ['The soup was cold, and I said "no".', "we walked home in the rain"]
QUOTED = '"The soup was cold, and I said ""no""."'
ROWS = f"1,{QUOTED}\n2,{NOTES[1]}\n"


def cells(content: str, name: str = "notes.csv", column: str | None = None) -> list[str]:
    return read_bytes(content.encode(), name, column=column).paragraphs


@pytest.mark.parametrize("column", [None, "NOTE"])
@pytest.mark.parametrize(
    "table",
    [
        f"id,Note\n{ROWS}",
        f",Note\n{ROWS}",
        f"id;Note\r\n1;{QUOTED}\r\n\r\n;\r\n2;{NOTES[1]}",
        f"id\tNote\r1\t{NOTES[0]}\r2\t{NOTES[1]}\r",
        f"sep=,\nid, Note \n{ROWS}",
        f"Notes from the trip, as typed up in May\n\nid,Note\n{ROWS}",
        f"My notes\nid,Note\n{ROWS}",
        f"Note,\n,\nid,Note\n{ROWS}",
        f"Author,Jo\nPlace,Leeds\n\nid,Note\n{ROWS}",
        f"id,Note\n1,{NOTES[0]}\n2,{NOTES[1]}\n",
        f"Note\n{QUOTED}\n{NOTES[1]}\n",
        f"Note\n{NOTES[0]}\n{NOTES[1]}\n",
        f"# Source: my diary\nMy trip\n\nNote\n{QUOTED}\n{NOTES[1]}\n",
        f"```csv\nid,Note\n{ROWS}```\n",
        f'id,Note\n1,{QUOTED}\n2,"we walked home\nin the rain"\n',
    ],
)
def test_layouts_make_no_difference(table: str, column: str | None) -> None:
    assert cells(table, column=column) == NOTES


def test_a_table_needs_no_header() -> None:
    assert cells(ROWS) == cells(ROWS, column="2") == NOTES


def test_dialogue_keeps_its_quotes_in_a_table_that_does_not_quote() -> None:
    assert cells('id\tline\n1\t"Go," she said.\n2\tI went.\n', "a.tsv") == ['"Go," she said.', "I went."]


def test_a_cell_may_be_very_long() -> None:
    assert len(cells("note\n" + "It rained. " * 20_000)[0]) > 200_000


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,title,body\n1,A cold supper,The soup was cold.\n"),
        ("a.jsonl", '{"id": 1, "title": "A cold supper", "body": "The soup was cold."}'),
    ],
)
def test_candidates_are_listed(name: str, content: str) -> None:
    with pytest.raises(BadInput, match=r"'title', 'body'.*--column"):
        cells(content, name)
    with pytest.raises(BadInput, match=r"no column 'A cold supper'.*'title', 'body'"):
        cells(content, name, "A cold supper")
    assert cells(content, name, "Body") == ["The soup was cold."]


@pytest.mark.parametrize("column", [None, "Text", "post.text"])
@pytest.mark.parametrize("shape", ["{}\n\n{}\n{}\n", "[{},\n{}, {}]"])
def test_records(shape: str, column: str | None) -> None:
    records = [
        '{"by": "jo", "post": {"text": "the caf\\u00e9 is shut"}}',
        '{"post": null}',
        '{"post": {"Text": "oh no"}}',
    ]
    assert cells(shape.format(*records), "a.JSONL", column) == ["the café is shut", "oh no"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"a": "It rained."}\n{"a": oops}\n'),
        ("a.csv", 'id,note\n1,"It rained all day.\n2,It stopped at six.\n'),
        ("a.csv", "note,id\nIt rained, and then it stopped.,1\nWe all went out.,2\nWe all came in.,3\n"),
    ],
)
def test_a_broken_row_is_refused_with_its_line(name: str, content: str) -> None:
    with pytest.raises(BadInput, match=f"{name}, line 2,"):
        cells(content, name)
