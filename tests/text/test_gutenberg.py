import html

import pytest

from markos.text.reading import as_texts, read_bytes

STORY = ["The lamp went out at nine, and the cat went in.", "Nobody could sleep."]
BOOK = """The Project Gutenberg eBook of The Lamp, by Ada Quill

You may give this file to anyone.

***START OF THE PROJECT GUTENBERG EBOOK THE
LAMP***

Produced by two patient volunteers.

THE LAMP,

being a true account of a dark night.

CONTENTS

Chapter I. It goes out    1

CHAPTER I

The lamp went out at nine,[1] and the cat went in.

[Footnote 1: Some say ten.]

Nobody could sleep.

Transcriber's note: a comma was moved.

End of the Project Gutenberg EBook of The Lamp

*** END OF THE PROJECT GUTENBERG EBOOK THE LAMP ***

The licence goes on for many pages. Write in to hear about new eBooks.
"""
BLOCKS = BOOK.split("\n\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lamp.txt", BOOK),
        ("lamp.md", BOOK),
        ("lamp.html", "".join(f"<p>{html.escape(block)}</p>" for block in BLOCKS)),
        ("lamp.html", "".join(f"<pre>{block}</pre>" if "***" in block else f"<p>{block}</p>" for block in BLOCKS)),
    ],
    ids=["text", "markdown", "html", "html with preformatted markers"],
)
def test_only_the_story_is_left(name: str, content: str) -> None:
    assert read_bytes(content.encode(), name).paragraphs == STORY


def test_joined_files_keep_every_story() -> None:
    joined = f"My own note comes first.\n{BOOK}{BOOK}\nMy own note comes last."
    assert as_texts(joined)[0].paragraphs == ["My own note comes first.", *STORY, *STORY, "My own note comes last."]


def test_a_licence_is_cut_from_rows_too() -> None:
    assert as_texts([BLOCKS[0], BLOCKS[2], *STORY, *BLOCKS[-2:]])[0].paragraphs == STORY


def test_italics_may_cover_part_of_a_word() -> None:
    assert as_texts(BOOK.replace("Nobody", "_No_body"))[0].paragraphs == STORY


@pytest.mark.parametrize(
    "header",
    [
        "**The Project Gutenberg Etext of The Lamp**\n\nKeep this.\n\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN*END*",
        "Copyright laws are changing.\n\nProject Gutenberg's The Lamp\n\n*END THE SMALL PRINT! FOR PUBLIC DOMAIN*END*",
        "This is the 9th Etext.\n\nKeep this.\n\n*SMALL PRINT! Ver.04.29.93 FOR COPYRIGHT PROTECTED ETEXTS*END*",
        "The Project Gutenberg Etext of The Lamp\n\nThis etext was prepared by two patient volunteers.",
    ],
)
@pytest.mark.parametrize("sign_off", ["End of this Etext of The Lamp", "**END OF PROJECT GUTENBERG ETEXT**\n\nAdieu."])
def test_older_headers_go(header: str, sign_off: str) -> None:
    restriction = "<<THIS ELECTRONIC VERSION IS\nFOR YOUR OWN USE.>>"
    assert as_texts("\n\n".join([header, STORY[0], restriction, STORY[1], sign_off]))[0].paragraphs == STORY


def test_a_numbered_note_goes_with_its_mark() -> None:
    book = BOOK.replace("[Footnote 1: Some say ten.]", "FOOTNOTES:\n\n[1] Some say\nten.")
    assert as_texts(book)[0].paragraphs == STORY
