"""HTML, Markdown and EPUB."""

import io
import zipfile

import pytest

from markos.errors import BadInput
from markos.text.formats import epub
from markos.text.reading import read_bytes


def prose(content: str, name: str, *, lines: bool = False) -> list[str]:
    return read_bytes(content.encode(), name, lines=lines).paragraphs


def make_epub(extra: dict[str, str] | None = None) -> bytes:
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container xmlns="urn:c"><rootfile full-path="book/index.opf"/></container>',
        "book/index.opf": """<package xmlns="urn:p"><manifest>
            <item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
            <item id="z" href="text/z%20z.xhtml" media-type="application/xhtml+xml"/>
            <item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
            </manifest><spine><itemref idref="nav"/><itemref idref="z"/><itemref idref="a"/></spine></package>""",
        "book/nav.xhtml": "<p>Choose a chapter.</p>",
        "book/a.xhtml": '<p>The guests<span epub:type="pagebreak">7</span> went home.</p>',
        "book/text/z z.xhtml": '<?xml version="1.0"?><html><head><title/><script src="x"/></head>'
        "<body><h1>One</h1><p>The fête began.</p></body></html>",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, content in (files | (extra or {})).items():
            archive.writestr(path, content, zipfile.ZIP_STORED if path == "mimetype" else zipfile.ZIP_DEFLATED)
    return data.getvalue()


def test_html_gives_only_its_prose() -> None:
    page = """<!doctype html><title>My diary.</title><style>p {color: red}</style>
    <body class="sidebar"><header>Welcome, all.</header><nav><p>Go home.</p></nav>
    <h1>A <em>wet</em> day.</h1><!-- Hide this. --><script>say("<p>Boo.</p>")</script>
    <h2>Contents</h2><ol><li>It rains.</li></ol>
    <p>The r<b>ai</b>n &amp; the <a href="w">wind</a>
       came in.<sup class="reference">[2]</sup><p hidden>Secret.<p>Type <code>ls</code> &lt;now&gt;.
    <pre>run(). Then stop.</pre><div class="menu">Pick one.</div><p><a href="n">Next page</a></p>
    <ul><li>We hid.<li>We sang.</ul><footer>All rights kept.</footer></body></html><p>We slept.</p>"""
    assert prose(page, "DIARY.HTML") == [
        "The rain & the wind came in.",
        "Type ls <now>.",
        "We hid.",
        "We sang.",
        "We slept.",
    ]


def test_only_a_br_ends_a_line_of_html() -> None:
    assert prose("<p>the moon\nis up<br>\nthe tide is out</p>", "a.html", lines=True) == [
        "the moon is up",
        "the tide is out",
    ]


def test_markdown_gives_only_its_prose() -> None:
    note = """---
title: It is a title.
---
# It is a heading.

So is this.
-----------

The **old** [dog](http://dog.example) dug ![A hole.](h.png) up my_best_boot.[^1]

```python
print("Not this.")
```

    Nor this.

> [!NOTE]
> He hid it in [[Shed|the shed]].

- [x] We found it.

| Thing |
| --- |
| It was wet. |

<script>alert("Never this.")</script>

[^1]: It was new.
"""
    assert prose(note, "note.Md") == [
        "The old dog dug up my_best_boot.",
        "He hid it in the shed.",
        "We found it.",
        "It was wet.",
    ]


def test_markdown_keeps_its_lines() -> None:
    assert prose("# Song\n\nthe *moon* is up\nthe tide is out", "a.md", lines=True) == [
        "the moon is up",
        "the tide is out",
    ]


@pytest.mark.parametrize("name", ["party.EPUB", "stdin"])
def test_an_epub_is_read_in_spine_order(name: str) -> None:
    assert read_bytes(make_epub(), name).paragraphs == ["The fête began.", "The guests went home."]


def test_a_locked_epub_is_refused() -> None:
    lock = '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'
    with pytest.raises(BadInput, match=r"a\.epub is locked"):
        read_bytes(make_epub({"META-INF/encryption.xml": lock}), "a.epub")


def test_an_epub_that_unpacks_too_far_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(epub, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(BadInput, match=r"a\.epub is too large when unpacked: the limit is 1 MB"):
        read_bytes(make_epub({"book/a.xhtml": "a " * 600_000}), "a.epub")


def test_a_damaged_epub_gives_a_result_or_an_error() -> None:
    whole = make_epub()
    refused = 0
    for at in range(0, len(whole), 3):
        try:
            read_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :], "a.epub")
        except BadInput:
            refused += 1
    assert refused > 100
