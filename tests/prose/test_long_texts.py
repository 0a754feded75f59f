"""What `paragraphs` and `book` promise."""

import re
from collections import Counter
from itertools import pairwise

import pytest
import trees
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import markos
from markos.prose.gate import Runs, spelling_of
from markos.prose.markdown import escaped
from markos.text.copy_limit import allowed_run
from markos.text.words import words

CAST = {"Ada": "she", "Hugh": "he", "Kit": "they"}


def lines_of(paragraphs):
    return [line for paragraph in paragraphs for line in paragraph]


def runs(spelled, length):
    return list(zip(*(spelled[at:] for at in range(length)), strict=False))


@pytest.fixture(scope="module")
def book(sample):
    return sample.book(3000, chapters=3, cast=CAST, seed=1)


@pytest.fixture(scope="module")
def scenes(book):
    return [scene for chapter in book.chapters for scene in chapter.scenes]


def test_a_book_has_its_length_and_titled_chapters(book, scenes):
    headings = re.findall(r"^(#+) (.+)$", book, re.MULTILINE)
    assert [level for level, _ in headings] == ["#", "##", "##", "##"]
    assert len({chapter.title for chapter in book.chapters}) == 3
    assert len(words(re.sub(r"^#.*", "", book, flags=re.MULTILINE))) == 3000
    assert all(800 < len(words(" ".join(lines_of(each.paragraphs)))) < 1200 for each in book.chapters)


def test_a_book_repeats_neither_itself_nor_its_source(sample, scenes):
    lines = [line for scene in scenes for line in lines_of(scene)]
    source = f" {' '.join(spelling_of(' '.join(tree.text for tree in sample.trees)))} "
    assert len(set(lines)) == len(lines)
    assert max(Counter(runs(spelling_of(" ".join(lines)), 6)).values()) <= 2
    for spelled in map(spelling_of, lines):
        assert not any(f" {' '.join(run)} " in source for run in runs(spelled, allowed_run(len(spelled)) + 1))


def test_only_the_cast_appear_and_each_is_named_before_a_pronoun(book, scenes):
    assert all(name in book for name in CAST)
    assert not re.search("Martha|Nora|Felix|Barnaby|Tobias|Osgood", book)
    for scene in scenes:
        text = " ".join(lines_of(scene))
        for name, pronouns in (("Ada", "she"), ("Hugh", "he|him")):
            assert all(name in text[: found.start()] for found in re.finditer(rf"(?i)\b({pronouns})\b", text))


def test_a_speech_has_a_paragraph_to_itself(scenes):
    paragraphs = [paragraph for scene in scenes for paragraph in scene]
    spoken = [paragraph for paragraph in paragraphs if any("“" in line for line in paragraph)]
    assert 0 < len(spoken) < len(paragraphs)
    assert all(len(paragraph) <= 2 and all("“" in line for line in paragraph) for paragraph in spoken)


def test_speakers_take_turns(scenes):
    def speaker(paragraph):
        return next(iter(re.findall(r"” (?:said|asked|replied|cried) (Ada|Hugh|Kit)\.$", paragraph[0])), None)

    pairs = [pair for scene in scenes for pair in pairwise(map(speaker, scene)) if all(pair)]
    assert pairs
    assert all(one != other for one, other in pairs)


def test_narration_keeps_one_tense_and_narrator(scenes):
    narrated = [word for scene in scenes for line in lines_of(scene) if "“" not in line for word in line.tree]
    assert not [word.form for word in narrated if word.xpos in ("VBZ", "VBP") or word.form == "I"]


def test_every_line_has_a_tree_and_can_be_regrown(scenes):
    lines = lines_of(scenes[0])
    assert all(line.tree.is_sound() and line.tree.text == line.steps[-1] == line for line in lines)
    line = max((each for each in lines if "Ada" in each), key=len)
    assert line.regrow(line.tree.root, seed=1) != line


@pytest.mark.parametrize("total", [9, 23, 64, 400])
def test_a_text_has_exactly_its_length_and_a_seed_repeats_it(harbour, total):
    text = harbour.text(total, seed=total)
    assert len(words(text)) == total
    assert text == harbour.text(total, seed=total)


def test_constraints_hold_of_every_sentence_after_it_is_recast(sample):
    lines = lines_of(sample.paragraphs(400, seed=1, words="8-10", avoid=["said", "Martha"], max_chars=55))
    assert all(8 <= len(words(line)) <= 10 and len(line) <= 55 for line in lines)
    assert not re.search(r"(?i)\b(said|martha)\b", " ".join(lines))
    assert all("Nora" in line for line in lines_of(sample.paragraphs(150, seed=1, include="Nora")))


def test_a_history_holds_what_was_written(harbour, tmp_path):
    first, second = (lines_of(harbour.paragraphs(200, seed=1, history=tmp_path / "said")) for _ in range(2))
    assert (tmp_path / "said").read_text("utf-8").splitlines() == first + second
    assert not set(first) & set(second)


def test_a_subject_makes_its_words_commoner(harbour):
    about, plain = (harbour.text(800, seed=1, about=about).count("lamp") for about in ("lamps", None))
    assert about > 1.5 * plain


def test_another_language_is_arranged_and_left_as_it_is():
    model = trees.model(trees.prose(200), lang="xx")
    book = model.book(300, chapters=2, seed=1)
    lines = [line for chapter in book.chapters for line in lines_of(chapter.paragraphs)]
    assert len(words(" ".join(lines))) == 300
    assert {stretch.source for line in lines for stretch in line.sources} == {"text"}
    assert all(chapter.title.lower() in " ".join(lines).lower() for chapter in book.chapters)
    with pytest.raises(markos.BadRequest, match="English"):
        model.book(300, cast="Ada:she")


def test_a_tiny_text_gives_all_that_it_has_and_says_so():
    prose = [
        f"The/DT/det/{who} {who}/NN/nsubj/{did} {did}/VBD the/DT/det/{what} {what}/NN/obj/{did} ."
        for who, did, what in map(str.split, ["sailor mended net", "clerk found lamp", "pilot sold rope"])
    ]
    with pytest.raises(markos.Shortfall) as refusal:
        trees.model(prose).book(2000, chapters=1, seed=1)
    (book,) = refusal.value.found
    assert len(lines_of(book.chapters[0].paragraphs)) == len(trees.everything(prose)) > 3


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"cast": "Ada"}, "needs he, she or they for 'Ada'"),
        ({"cast": "Ada:it"}, "needs he, she or they"),
        ({"cast": "Ada:she,ada:he"}, "twice"),
        ({"cast": " , "}, "from 1 to"),
        ({"cast": ":she"}, "A name in --cast"),
        ({"cast": 3}, "--cast is names"),
        ({"cast": "Ada:she", "avoid": "ada"}, "avoided"),
        ({"chapters": 0}, "--chapters"),
        ({"chapters": 11}, "at most 10"),
    ],
)
def test_a_bad_order_is_refused(harbour, wishes, message):
    with pytest.raises(markos.BadRequest, match=message):
        harbour.book(1000, **wishes)


def test_the_command_writes_markdown_with_a_name_from_the_text(cli, sample_db):
    done = cli("book", "--db", sample_db, "--total-words", 300, "--cast", "Nora, <b>Tom</b>:he", "--surprise", 0.9)
    assert done.stdout.startswith("# ")
    assert "Nora" in done.stdout
    assert "&lt;b&gt;Tom" in done.stdout
    assert "<" not in done.stdout
    assert done.stderr == ""


@given(st.text("ab1 .)-+*_#>`[]()<&;!~|\\=:", max_size=16).map(str.split).filter(bool).map(" ".join))
def test_markdown_shows_text_as_it_is(text):
    opening, inline, _ = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(escaped(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


@given(st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=5), min_size=1, max_size=8))
def test_runs_are_counted_across_sentences(sentences):
    counter, (*earlier, last) = Runs(3, 100), sentences
    for sentence in earlier:
        counter.add(sentence)
    every = runs(lines_of(sentences), 3)
    assert counter.most_with(last) == max(map(every.count, every[-len(last) :]), default=0)
