"""HTML, Markdown and EPUB."""

import io
import zipfile

import pytest

from markos.errors import BadInput
from markos.text.formats import epub
from markos.text.reading import read_bytes, searching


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


@pytest.mark.parametrize(
    "page",
    [
        '<p>The fête<a epub:type="noteref" href="#n">1</a> began.</p><aside epub:type="footnote">A note.</aside>',
        '<p>The fête began.<sup><a href="notes.html#n">12</a></sup></p><ol role="doc-endnotes"><li>A note.</ol>',
        '<p>The fête<sup>3</sup> began.<a href="#n">[*]</a></p><div class="footnote"><p>A note.</p></div>',
        '<p><span class="linenum">5</span><sup>2</sup>The fête began.</p><ol><li id="footnote-1">A note.</ol>',
        "<p>Copyright © 2020 Ada Quill.</p><p>All rights reserved.</p><p>The fête began.</p>",
        '<div class="stanza"><div>The fête</div> <p>began.<span class="lnum">5</span></p></div>',
    ],
)
def test_notes_and_numbers_go(page: str) -> None:
    assert prose(page, "a.html") == ["The fête began."]


def test_a_power_or_a_linked_number_is_no_note() -> None:
    page = '<p>Its 4 m<sup>2</sup> hold 10<sup>3</sup> bees, as part <a href="#b">2</a> said on the 4<sup>th</sup>.</p>'
    assert prose(page, "a.html") == ["Its 4 m2 hold 103 bees, as part 2 said on the 4th."]


@pytest.mark.parametrize(
    "page",
    [
        '<body epub:type="frontmatter copyright-page"><p>We own this.</p></body>',
        '<body><section epub:type="endnotes"><p>A note.</p></section></body>',
    ],
)
def test_a_page_round_the_book_goes(page: str) -> None:
    assert read_bytes(make_epub({"book/a.xhtml": page}), "a.epub").paragraphs == ["The fête began."]


def test_an_item_outside_the_reading_order_goes() -> None:
    package = """<package><manifest><item id="a" href="a.xhtml"/><item id="n" href="nav.xhtml"/></manifest>
        <spine><itemref idref="n" linear="no"/><itemref idref="a" linear="yes"/></spine></package>"""
    assert read_bytes(make_epub({"book/index.opf": package}), "a.epub").paragraphs == ["The guests went home."]


def test_a_marked_up_play_has_speakers() -> None:
    page = """<table><tr><td epub:type="z3998:persona">Wren</td><td><p>Come in.</p><p>Sit down.</p></td></tr>
        <tr><td></td><td><i epub:type="z3998:stage-direction">Enter <b epub:type="z3998:persona">Tit</b>.</i></td></tr>
        </table><p><span class="speaker">Finch:</span> I will stand.</p>"""
    assert prose(page, "a.html") == ["Come in.", "Sit down.", "I will stand."]
    assert read_bytes(page.encode(), "a.html", speaker="finch").paragraphs == ["I will stand."]


@pytest.mark.parametrize(
    ("declared", "encoding", "sentence"),
    [
        ("iso-8859-2", "iso-8859-2", "Łódź śpi."),
        ("macintosh", "mac-roman", "Un café."),
        ("koi8-r", "koi8-r", "Да."),
        ("iso-8859-1", "cp1252", "It’s a café."),
        ("iso-8859-1", "utf-8", "It’s a café."),
        ("utf-8", "cp1252", "It’s a café."),
        ("no-such-thing", "utf-8", "It’s a café."),
    ],
)
def test_a_pages_charset_is_used(declared: str, encoding: str, sentence: str) -> None:
    page = f'<html><meta http-equiv="Content-Type" content="text/html; charset={declared}"><p>{sentence}'
    assert read_bytes(page.encode(encoding), "a.html").paragraphs == [sentence]


@pytest.mark.parametrize("name", ["a.DOCX", "stdin"])
def test_a_word_document_gives_its_prose(text_of, zip_of, name) -> None:
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = """<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>How it began.</w:t></w:r></w:p>
        <w:p><w:r><w:t>The f</w:t></w:r><w:r><w:t xml:space="preserve">ête </w:t></w:r>
        <w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins><w:r><w:t>began.</w:t></w:r></w:ins>
        <w:r><w:footnoteReference w:id="1"/></w:r></w:p>"""
    note = '<w:footnote w:id="1"><w:p><w:r><w:t>It was late.</w:t></w:r></w:p></w:footnote>'
    files = {
        "[Content_Types].xml": "<Types/>",
        "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        "word/footnotes.xml": f"<w:footnotes {space}>{note}</w:footnotes>",
    }
    assert text_of(zip_of(files), name).paragraphs == ["The fête began."]
    for broken in ({"word/document.xml": "<w:doc"}, {"word/document.xml": f"<w:document {space}/>"}, {"a": "b"}):
        with pytest.raises(BadInput, match="is not a Word document"):
            text_of(zip_of(broken), "a.docx")


def test_books_in_a_zip_share_one_limit(text_of, zip_of, monkeypatch) -> None:
    monkeypatch.setattr(searching, "MAX_UNPACKED_BYTES", 50)
    assert text_of(zip_of({"a.epub": make_epub()}), "a.zip").paragraphs == ["The fête began.", "The guests went home."]
    with pytest.raises(BadInput, match="too large when unpacked"):
        text_of(zip_of({"a.epub": make_epub(), "b.epub": make_epub()}), "a.zip")
