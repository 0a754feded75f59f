import pytest

OWL, KETTLE = "An owl sat on our aerial.", "The kettle has started to sing."


def srt(*cues):
    return "\n".join(f"{at}\n00:00:{at:02},000 --> 00:00:{at:02},900\n{cue}\n" for at, cue in enumerate(cues, 1))


def vtt(*cues):
    timed = (f"cue-{at}\n00:{at:02}.000 --> 00:{at:02}.900 align:start\n{cue}\n" for at, cue in enumerate(cues))
    return "WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n" + "\nNOTE Check\nthis one.\n\n".join(timed)


@pytest.mark.parametrize(("write", "name"), [(srt, "a.srt"), (vtt, "a.VTT"), (srt, "stdin"), (vtt, "a.txt")])
@pytest.mark.parametrize(
    "cues",
    [
        ["An owl sat", "on our\naerial.", KETTLE],
        ["An owl sat...", "...on our aerial.", KETTLE],
        ["An owl sat", "(wind\nhowls)", "on our aerial.", "♪ ♪", KETTLE],
        [f"- {OWL}\n-[sighs] {KETTLE}"],
        [f">> WREN: {OWL}", f"FINCH (off): {KETTLE}"],
        [f'{{\\an8}}<font color="red">{OWL}</font>', f"<i>{KETTLE}</i>", "Subtitles by Tit Mouse"],
        [
            " \nAn<00:00:01.100><c> owl</c> sat",
            "An owl sat\n ",
            "An owl sat\non our aerial.",
            f"on our aerial.\n{KETTLE}",
        ],
        [f"Wren Hedge: {OWL}", f"Finch: {KETTLE}"],
        ["An owl", "An owl sat on", OWL, KETTLE],
    ],
)
def test_sentences_are_joined_across_cues(text_of, write, name, cues):
    for newline in ("\n", "\r\n"):
        assert text_of(write(*cues).replace("\n", newline), name).paragraphs == [OWL, KETTLE]


def test_a_repeat_or_a_number_may_be_speech(text_of):
    said = [OWL, "No.", "No.", KETTLE, "Ask Mr.", "Finch for", "42", "plums."]
    assert text_of(srt(*said), "a.srt").paragraphs == [*said[:4], "Ask Mr. Finch for 42 plums."]


def test_captions_without_stops_end_with_their_cues(text_of):
    cues = ["so we went out", "so we went out\nit was very cold", "it was very cold\nand nobody came"]
    assert text_of(vtt(*cues), "a.vtt").paragraphs == ["so we went out", "it was very cold", "and nobody came"]


def test_a_voice_is_a_speaker(text_of):
    captions = vtt("<v Wren Hedge>An owl sat", "<v Wren Hedge>on our aerial.</v>", f"<v.loud Finch>{KETTLE}")
    assert text_of(captions, "a.vtt", speaker="wren hedge").paragraphs == [OWL]
