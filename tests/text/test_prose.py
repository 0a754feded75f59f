"""Plain text: what is mended, what is left out, and what must stay."""

import unicodedata

import pytest

from markos.text.reading import as_texts

FIRST = "The baker opened her shop before the gulls were awake."
SECOND = "Nobody on the quay had seen the blue boat."


def prose(text: str, *, lines: bool = False) -> list[str]:
    return as_texts(text, lines=lines)[0].paragraphs


@pytest.mark.parametrize(
    ("wrapped", "joined"),
    [
        ("She walked\n  to the pier.", "She walked to the pier."),
        ("He ran to the wind-\nmill.", "He ran to the windmill."),
        ("It was a well-\nbuilt wall.", "It was a well-built wall."),
        ("We left the har-\nbour early.", "We left the harbour early."),
        ("A sea-\nshore is a sea-shore.", "A sea-shore is a sea-shore."),
        ("They met face-\nto-face.", "They met face-to-face."),
        ("It was un-\nEnglish.", "It was un-English."),
        ("Take first-\nand second-class seats.", "Take first- and second-class seats."),
        ("He waited--\nand waited—\nall day.", "He waited--and waited—all day."),
        ("He waited —\nall day.", "He waited — all day."),
        ("A soft hy\xad\nphen van\xadishes.", "A soft hyphen vanishes."),
        ("渡船在中午\n离开了港口。", "渡船在中午离开了港口。"),
        ("The tide came\n\nPage 3 of 9\n\nover the road.", "The tide came over the road."),
        ("You can read it in\nChapter 4.\nIt is short.", "You can read it in Chapter 4. It is short."),
    ],
)
def test_wrapping_is_undone(wrapped: str, joined: str) -> None:
    assert prose(wrapped) == [joined]


@pytest.mark.parametrize(
    "furniture",
    [
        "THE SALT ROAD",
        "A Walk in the Rain",
        "by Ada Quill",
        "XIV",
        "12",
        "IV. The Storm",
        "CHAPTER IX.",
        "Chapter Twenty-One",
        "Book the Second--the Flood",
        "CHAPTER 3\n\nIn which a boat is lost, and\nanother is found",
        "CHAPTER 3\nTHE LOST BOAT.",
        "Chapter 3. In which a boat is lost by a man who ought to\nhave known better.",
        "Chapitre II",
        "第三章 渡船",
        "THE END.",
        "*    *    *",
        "- 14 -",
        "[Illustration]",
        "[Illustration: The baker [left] at work.\n\nShe is smiling.]",
        "CONTENTS\n\nI. The boat is lost\nII. It is found.\nIII. We go home.\n\nA last word    40",
    ],
)
def test_furniture_is_left_out(furniture: str) -> None:
    assert prose(f"{FIRST}\n\n{furniture}\n\n{SECOND}") == [FIRST, SECOND]


@pytest.mark.parametrize(
    "line",
    [
        "GET OFF MY BOAT!",
        "I SAID NO.",
        "“NEVER AGAIN”",
        "Mr. Quill.",
        "Dear Ada,",
        "see you soon",
        "Chapter 4 was the dullest of all.",
        "Book two seats for Friday.",
        "Contents of the jar may settle.",
        "Call load_all_maps or __init__ from _private_name.",
        "Look at https://example.net/_a_/b-_c_?d=_e_ today.",
        "So tired -_- but happy ^_^ and sleepy -_- now.",
        "She typed <b>this</b> and [that] and *those* and [1] and [Picture: a cat].",
        "I found it on Project Gutenberg last night.",
        "The nurse 👩\u200d⚕️ waved.",
    ],
)
def test_the_writers_words_stay(line: str) -> None:
    assert prose(f"{FIRST}\n\n{line}\n\n{SECOND}") == [FIRST, line, SECOND]


def test_headings_need_no_blank_lines() -> None:
    assert prose(f"THE QUAY\n{FIRST}\nChapter 2\n{SECOND}") == [FIRST, SECOND]


def test_italics_lose_their_underscores() -> None:
    assert prose("It was _her_ boat, the _Grey\nGoose_.") == ["It was her boat, the Grey Goose."]


def test_a_note_leaves_no_gap_in_its_sentence() -> None:
    assert prose("She rowed [Pg 9] home [Illustration: oars].") == ["She rowed home."]


def test_characters_get_one_spelling() -> None:
    messy = unicodedata.normalize("NFD", "Chloé\xa0 ate\ta \x1b[1mhot\x1b[0m pie\u200b.\x07\r\n")
    assert prose(messy) == ["Chloé ate a hot pie."]


def test_list_items_and_unwrapped_lines_are_paragraphs() -> None:
    assert prose("- buy more rope\n- paint the\n  shed") == ["buy more rope", "paint the shed"]
    long_line = " ".join([FIRST] * 4)
    assert prose(f"{long_line}\n{long_line}") == [long_line, long_line]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_chat_keeps_every_line(gap: str) -> None:
    chat = ["Good Morning", "WHERE ARE YOU", "on the tram <3", "42", "I", "OK", "ask @_jo_ about tea_time #late"]
    assert prose(gap.join(chat), lines=True) == chat


def test_verse_loses_its_titles_and_keeps_its_lines() -> None:
    stanza = ["The moon is on the water,", "The Boats Are Home", "And all the lamps are low."]
    poem = "\n".join(stanza)
    assert prose(f"Night Song\n\n  I\n\n{poem}\n\n  II\n\n{poem}", lines=True) == stanza * 2


@pytest.mark.parametrize("stamp", ["3/14/24, 9:05\u202fPM - {}: ", "[14.03.24, 21:05:10] {}: ", "[21:05] {}: "])
def test_a_chat_export_gives_its_messages(stamp: str) -> None:
    sent = [("Jo", "tea at 4: yes or no"), ("Max", "<Media omitted>"), ("Max", "YES PLEASE")]
    export = "\n".join(stamp.format(sender) + message for sender, message in sent)
    assert prose(export) == ["tea at 4: yes or no", "YES PLEASE"]
