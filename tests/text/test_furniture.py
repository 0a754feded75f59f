"""Scripts, lyrics, lists and numbered text, and the prose and verse that only look like them."""

import textwrap

import pytest

OWL, KETTLE, PLUMS, ICE = SAID = [
    "An owl sat on our aerial.",
    "The kettle has started to sing.",
    "We picked all the plums.",
    "There is ice on the pond.",
]
SONG = ["I drove the long way round", "The radio was gone", "Hold the porch light on", "Hold it till the dawn"]
HEADLINES = [
    "Owl Delays Morning Trains",
    "Mayor Opens Plum Festival",
    "Pond Freezes in May",
    "Is This the Last Kettle?",
]
STORY = " ".join(SAID * 3)


def turns(shape, gap="\n\n", names=("WREN", "OLD FINCH")):
    return gap.join(shape.format(names[at % 2], line) for at, line in enumerate(SAID))


@pytest.mark.parametrize(
    "script",
    [
        turns("{}: {}"),
        turns("{}: {}", "\n", ("Wren", "Mrs. Finch")),
        turns("{}:\n{}"),
        turns("{}.\n{}"),
        turns("{}. {}"),
        turns("{} (crossly): (Sits down.) {} [Exit.]"),
        turns("[00:01:15] {}: {}", "\n"),
        turns("Enter TIT with a ladder.\n\n{}.\n[_Aside._] {}\n\n[They fight, and\nthe ladder falls.]"),
        "THE LADDER\n\nACT I\n\nSCENE I. A garden.\n\n" + turns("{}.\n{}") + "\n\nExeunt.\n\nTHE END",
        "FADE IN:\n\nINT. KITCHEN - DAY\n\n" + turns("     {} (V.O.)\n   (quietly)\n  {}\n\nA door slams."),
    ],
)
def test_a_script_gives_its_speeches(text_of, script):
    assert text_of(script).paragraphs == SAID
    assert text_of(script, speaker="wren").paragraphs == [OWL, PLUMS]


def test_a_speech_keeps_its_own_brackets_and_paragraphs(text_of):
    speech = "The pond (the one by the mill) froze."
    assert text_of(turns("{}: {}") + f"\n\n{speech}", speaker="Old Finch").paragraphs == [KETTLE, ICE, speech]


@pytest.mark.parametrize(
    "paragraphs",
    [
        [f"Monday: {OWL}", f"Tuesday: {KETTLE}", f"Monday: {PLUMS}", f"Tuesday: {ICE}"],
        [f"Owl: {OWL}", f"Kettle: {KETTLE}", f"Plum: {PLUMS}", f"Ice: {ICE}"],
        [f"Wren said: {OWL}", f"Finch said: {KETTLE}", f"Wren said: {PLUMS}", f"Finch said: {ICE}"],
        [f"Wren: {OWL}", f"Finch: {KETTLE}", f"Wren: {PLUMS}", *[STORY] * 8],
        [f"9:15 {OWL}", f"9:30 {KETTLE}", f"11:45 {PLUMS}", f"12:00 {ICE}"],
        [f"1 May. {OWL}", f"2 May. {KETTLE}", f"3 May. {PLUMS}"],
        ["March 4 was wet.", "March 5 was dry.", "It held. 1 came. 2 came. 3 came. 4 came."],
        ["1 egg is plenty.", "2 pears are too many.", "3 plums will do."],
        ["He wrote [sic] twice [the italics are mine].", "It was built [1887] of stone.", "[She never replied.]"],
        ["Set a[1] to b[2], and then a[i] to c[3].", "The chorus [all of them] sang."],
        ["2.1 million came.", "2.2 million left.", "2.3 million stayed."],
    ],
)
def test_a_texts_own_labels_and_brackets_stay(text_of, paragraphs):
    assert text_of("\n\n".join(paragraphs)).paragraphs == paragraphs


@pytest.mark.parametrize(
    "shape", ["[1:{}] {}", "1:{} {}", "Owls 3:{} {}", "01:001:00{} {}", "{} {}", "{}. {}", "[{}] {}", "({}) {}"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_verse_numbers_go(text_of, shape, gap):
    assert text_of(gap.join(shape.format(at, line) for at, line in enumerate(SAID, 1))).paragraphs == SAID


def test_verse_numbers_go_from_inside_a_paragraph(text_of):
    text = f"1:1 {OWL} 1:2 {KETTLE}\n\n1:3 {PLUMS}\n\n1:4 {ICE}"
    assert text_of(text).paragraphs == [f"{OWL} {KETTLE}", PLUMS, ICE]


def test_verse_numbers_go_from_running_text(text_of):
    assert text_of(f"1 {OWL} 2 {KETTLE} 3 {PLUMS} 4 {ICE}").paragraphs == [" ".join(SAID)]


@pytest.mark.parametrize(
    "date", ["{} March 2024\n", "March {}: ", "Friday, March {}th\n\n", "0{}/03/2024 - ", "2024-03-0{} 21:05 "]
)
def test_only_a_diarys_dates_go(text_of, date):
    assert text_of("\n".join(date.format(4 + at // 2) + entry for at, entry in enumerate(SAID))).paragraphs == SAID


def test_a_lyric_sites_words_go(text_of):
    page = ["3 ContributorsPorch Light Lyrics[Verse 1]", *SONG[:2], "You might also like", "[Chorus]", *SONG[2:]]
    assert text_of("\n".join(page) + "12Embed").paragraphs == SONG
    assert text_of("\n".join(f"[00:1{at}.50] {line}" for at, line in enumerate(SONG))).paragraphs == SONG


def test_line_numbers_go(text_of):
    lines = ["The owl is on the aerial again,"] * 14 + [ICE]
    numbered = [f"{line}     {at}" if at % 5 == 0 else line for at, line in enumerate(lines, 1)]
    assert text_of("\n".join(numbered), lines=True).paragraphs == lines


def test_an_encyclopedias_furniture_goes(text_of):
    page = (
        f"{OWL}[1][note 2] {KETTLE}[who?]\n\n=== Early life ===\nWe picked[3] all the plums.[citation needed]\n"
        f"Later years[edit]\n{ICE}[a]\n\n[1] Wren, A. Owls.\n\n== References ==\nFinch, B. Kettles."
    )
    assert text_of(page).paragraphs == [f"{OWL} {KETTLE}", PLUMS, ICE]


@pytest.mark.parametrize(
    "labels", [("[Verse 1: Wren]", "[Pre-Chorus]"), ("(Verse 1)", "(Chorus x2)"), ("Verse 1:", "CHORUS"), ("", "")]
)
def test_lyrics_are_read_by_the_line(text_of, labels):
    text = text_of("\n".join([labels[0], *SONG[:2], "", labels[1], *SONG[2:]]))
    assert (text.paragraphs, text.lines) == (SONG, True)
    assert "--prose" in str(text.report)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(HEADLINES)),
        ("a.txt", "\n\n".join(HEADLINES)),
        ("a.txt", "\n".join(f"- {each}" for each in HEADLINES)),
        ("a.md", "\n".join(f"- {each}" for each in HEADLINES)),
        ("a.csv", "\n".join(["headline", *HEADLINES])),
    ],
)
def test_a_headline_is_one_sentence(text_of, name, content):
    text = text_of(content, name)
    assert (text.paragraphs, text.lines) == (HEADLINES, True)


def test_posts_on_lines_of_their_own_are_not_joined(text_of):
    posts = [OWL, "so tired today", "Good Morning All", f"{PLUMS} {ICE}", "why is it always raining", KETTLE, "WE WON"]
    text = text_of("\n".join(posts))
    assert (text.paragraphs, text.lines) == (posts, False)


@pytest.mark.parametrize("last", ["Good Night 🌙", "So Very Tired"])
def test_short_posts_are_not_headings(text_of, last):
    posts = ["Merry Christmas All", OWL, "WHAT A MATCH", KETTLE, PLUMS, last]
    assert text_of("\n\n".join(posts)).paragraphs == posts


@pytest.mark.parametrize("heading", ["THE THIRD NIGHT", "A Walk to the Mill", "Chapter 2"])
@pytest.mark.parametrize("paragraph", [STORY, " ".join(SAID), " ".join(SAID[:3])])
def test_a_heading_goes_from_a_text_with_a_paragraph_to_a_line(text_of, heading, paragraph):
    text = text_of("\n".join([heading, paragraph, heading, paragraph, paragraph]))
    assert " ".join(text.paragraphs) == " ".join([paragraph] * 3)


@pytest.mark.parametrize("width", [25, 40, 55, 72, 100, 120])
@pytest.mark.parametrize("story", [STORY, STORY[:-10], STORY.lower(), STORY.upper(), STORY.replace(".", ",") + " Yes."])
def test_wrapped_prose_is_not_a_list(text_of, story, width):
    text = text_of(textwrap.fill(story, width))
    assert (text.paragraphs, text.lines) == ([story], False)


def test_punctuated_verse_keeps_its_sentences(text_of):
    stanza = [
        "The owl that sat upon the wire",
        "Has gone to find the mill,",
        "And all the plums we meant to pick",
        "Are hanging still.",
    ]
    assert text_of("\n\n".join(["\n".join(stanza)] * 3)).paragraphs == [" ".join(stanza)] * 3


def test_prose_settles_it(text_of):
    assert text_of("\n".join(SONG), prose=True).paragraphs == [" ".join(SONG)]
    assert text_of(turns("{}: {}"), prose=True).paragraphs[0] == f"WREN: {OWL}"
