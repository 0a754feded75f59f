"""Whatever a file holds, reading it gives clean prose or a MarkosError, and soon."""

import contextlib
import time
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.errors import MarkosError
from markos.text.reading import as_texts, read_bytes
from markos.text.text import Text

NAMES = ["a.txt", "a.md", "a.html", "a.epub", "a.csv", "a.jsonl", "a.conllu", "stdin"]
FRAGMENTS = [
    *' \n\r\t\0\x1b\xad\u0301_-*,;"[]{}<>#1I',
    *["\n\n", "-\n", "word", "It rained.", "TITLE", "Chapter 1", "CONTENTS", "\nPage 2\n", "\n- ", "[Illustration]"],
    *["[Illustration: ", "*** START OF THE PROJECT GUTENBERG EBOOK ***", "*** END OF THE PROJECT GUTENBERG EBOOK ***"],
    *["<p>", "</p>", "<br>", "<h1>", "<ul>", "</ul>", "&#0;", '{"a": "', '"}', "\\ud800", "[9:05] Jo: ", "# text = "],
]
TEXTS = st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)


def assert_clean(text: Text) -> None:
    for paragraph in text.paragraphs:
        assert paragraph
        assert paragraph == " ".join(paragraph.split()) == unicodedata.normalize("NFC", paragraph)
        assert {"Cc", "Cs"}.isdisjoint(map(unicodedata.category, paragraph))


@pytest.mark.parametrize("name", NAMES)
@given(data=st.binary() | TEXTS.map(str.encode), lines=st.booleans(), column=st.sampled_from([None, "word"]))
def test_any_file(name: str, data: bytes, lines: bool, column: str | None) -> None:
    with contextlib.suppress(MarkosError):
        assert_clean(read_bytes(data, name, lines=lines, column=column))


@given(strings=st.lists(TEXTS, max_size=3), lines=st.booleans())
def test_any_strings(strings: list[str], lines: bool) -> None:
    with contextlib.suppress(MarkosError):
        assert_clean(as_texts(strings, lines=lines)[0])


@pytest.mark.parametrize(
    "unit", [" ", "\n ", "a", " _a", "* ", "A ", "[Illustration: ", "Chapter 1\n", "ab-\n", "\u0301\u0316"]
)
def test_repetition_takes_no_long_time(unit: str) -> None:
    start = time.process_time()
    as_texts(f"It began.\n\n{unit * (200_000 // len(unit))}x\n\nIt ended.")
    assert time.process_time() - start < 3
