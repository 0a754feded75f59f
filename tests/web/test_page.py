"""The page, in a real browser."""

import re
import shlex
import threading
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import markos
from markos.cli.main import markos as command_line
from markos.text.words import words
from markos.web import training
from markos.web.app import Playground

STORY = Path(__file__).parents[2] / "sample.txt"
WORDS = "#sentence [role=button]"
PINS = "#sentence [aria-pressed=true]"


@pytest.fixture
def page(visit, playground):
    page = visit(playground)
    expect(page.locator("#chain li")).to_have_count(4)
    return page


def generate(page, **fields):
    """The texts of the results. Every draw is seeded."""
    for name, value in {"seed": 1, **fields}.items():
        page.fill(f"[name={name}]", str(value))
    page.click("#generate")
    expect(page.locator("#studio")).to_have_attribute("aria-busy", "false")
    return page.locator("#results li > div").all_inner_texts()


def sentence(page):
    expect(page.locator("#bench")).not_to_have_attribute("aria-busy", "true")
    return page.locator("#sentence").text_content().strip()


def printed_by_command(page):
    return CliRunner().invoke(command_line, shlex.split(page.text_content("#command"))[1:]).stdout


def drop(page, name, content):
    files = page.evaluate_handle(
        "([name, text]) => { const held = new DataTransfer(); held.items.add(new File([text], name)); return held; }",
        [name, content.decode()],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def test_train_on_a_pasted_text_and_download_its_model(visit, tmp_path):
    page = visit(Playground())
    page.fill("#text", "\n\n".join(STORY.read_text("utf-8").split("\n\n")[:40]))
    page.get_by_role("button", name="Train").click()
    expect(page.locator("#model-summary")).to_contain_text("pasted.txt", timeout=120_000)
    written = generate(page, count=2)
    assert len(written) == 2

    with page.expect_download() as download:
        page.click("#download-model")
    assert download.value.suggested_filename in page.text_content("#command")
    download.value.save_as(tmp_path / "new.json")
    assert markos.load(tmp_path / "new.json").sentences(2, seed=1) == written


def test_the_bar_follows_training_which_can_be_cancelled(page, monkeypatch):
    may_go_on = threading.Event()

    def slow_train(text, progress):
        progress(250, 1000)
        may_go_on.wait(30)
        progress(500, 1000)

    monkeypatch.setattr(training, "train", slow_train)
    drop(page, "note.txt", b"The kettle sang all night.")
    expect(page.locator("#progress")).to_have_js_property("position", 0.25)
    page.reload()
    expect(page.locator("#progress-text")).to_have_text("Parsed 250 of 1,000 words")
    with page.expect_response("**/cancel"):
        page.click("#cancel")
    may_go_on.set()
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#model-summary")).to_contain_text("village.conllu")


def test_a_text_that_cannot_be_read_shows_why(page):
    drop(page, "blank.txt", b"")
    expect(page.locator("#learn-error")).to_contain_text("blank.txt is empty")


def test_constraints_hold_and_the_command_repeats_them(page):
    page.fill("[name=wild]", "0.25")
    written = generate(page, words="9-10", include="lantern, near", avoid="miller, o'clock", start="The", count=3)
    assert len(written) == 3
    for each in written:
        assert len(words(each)) in (9, 10)
        assert {"lantern", "near"} <= set(words(each))
        assert "miller" not in each
    assert set(page.locator(PINS).all_inner_texts()) == {"lantern", "near"}
    assert printed_by_command(page).splitlines() == written

    expect(page.locator("#chain-note")).to_contain_text("can’t follow --wild, --include")
    assert {len(words(each)) for each in page.locator("#chain p").all_inner_texts()} in ({9}, {10}, {9, 10})


def test_a_refusal_shows_its_reason(page):
    assert generate(page, include="zeppelin") == []
    expect(page.locator("#refusal")).to_contain_text("zeppelin")
    generate(page, include="", words="many")
    expect(page.locator("#refusal")).to_contain_text("'many'")
    page.click("#clear")
    assert generate(page)
    expect(page.locator("#refusal")).to_be_empty()


def test_a_poem_keeps_its_lines(page):
    page.select_option("[name=form]", "haiku")
    expect(page.locator("[name=words]")).to_be_disabled()
    [poem] = generate(page)
    assert len(poem.splitlines()) == 3
    assert printed_by_command(page).strip() == poem
    expect(page.locator("#serial")).to_be_hidden()


def test_regrow_pin_and_undo(page):
    first = generate(page, words=11)[0]
    assert sentence(page) == first
    # "The" can't change alone, so the phrase around it does.
    page.locator(WORDS).first.click()
    second = sentence(page)
    assert second != first

    pinned = words(second)[-1]
    page.locator(WORDS).last.click(modifiers=["Shift"])
    page.get_by_label("Pin", exact=True).check()
    verb = page.locator("#arcs .arc", has_text="root").get_attribute("data-node")
    page.click(f"#sentence .word[data-node='{verb}']")
    pins = [words(second)[int(verb)], pinned]
    page.get_by_label("Regrow", exact=True).check()
    versions = [second]
    for _ in range(3):
        page.locator(PINS).first.click()
        versions.append(sentence(page))
        assert page.locator(PINS).all_inner_texts() == pins
    assert all(before != after for before, after in pairwise(versions))

    for earlier in [*reversed(versions[:-1]), second, second, first]:
        page.click("#undo")
        assert sentence(page) == earlier
    expect(page.locator(PINS)).to_have_count(0)
    expect(page.locator("#undo")).to_be_disabled()


def test_the_keyboard_does_it_all(page):
    page.fill("[name=seed]", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#command")).to_contain_text(re.compile(r"--seed 2$"))
    first = sentence(page)
    page.focus("#clear")
    for key in ["Tab", "End", "p", "Home", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert sentence(page) != first
    assert page.locator(PINS).all_inner_texts() == words(first)[-1:]
    page.keyboard.press("u")
    assert sentence(page) == first
    page.focus("#arcs-tab")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#sources")).to_be_visible()


def test_arcs_unfolding_and_sources_explain_the_sentence(page, model):
    generate(page)
    line = model.sentence(seed=1)
    assert page.locator("#arcs .arc text").all_text_contents() == [word.relation for word in line.tree]

    page.click("#sources-tab")
    assert set(page.locator("#sources blockquote").all_inner_texts()) == {each.sentence for each in line.sources}
    assert page.locator("#sources mark").count() >= 2

    page.clock.install()
    page.click("#unfolding-tab")
    page.fill("#step", "0")
    expect(page.locator("#stage")).to_have_text("(ROOT)")
    page.fill("#step", "2")
    expect(page.locator("#stage")).to_have_text(line.steps[2])
    page.click("#play")
    page.clock.run_for(60_000)
    expect(page.locator("#stage")).to_have_text(line)


def test_favourites_last_and_can_be_taken_away(page):
    written = generate(page)
    page.click("#bench-favourite button")
    page.locator("#results .star").nth(2).click()
    page.reload()
    kept = f"{written[0]}\n\n{written[2]}\n"
    page.click("#copy-favourites")
    expect(page.locator("#copy-favourites")).to_have_text("Copied")
    assert page.evaluate("() => navigator.clipboard.readText()") == kept
    with page.expect_download() as download:
        page.click("#download-favourites")
    assert download.value.path().read_text("utf-8") == kept
    page.locator("#favourites .star").first.click()
    expect(page.locator("#favourites li")).to_have_text([written[2]])


def test_markup_stays_text(page, marked_up_treebank):
    drop(page, "<b>bold.conllu", marked_up_treebank)
    expect(page.locator("#model-summary")).to_contain_text("<b>bold.conllu")
    generate(page, count=20, max_copy="off")
    page.click("#bench-favourite button")
    page.click("#unfolding-tab")
    page.fill("#step", page.get_attribute("#step", "max"))
    for place in ["#sentence", "#arcs", "#stage", "#sources", "#results", "#chain", "#favourites"]:
        expect(page.locator(place)).to_contain_text(re.compile("<script>|<img|<b>&amp;"))
    expect(page.locator("body script, body img, body b")).to_have_count(0)


def test_a_narrow_dark_screen(visit, playground):
    page = visit(playground, viewport={"width": 340, "height": 700}, color_scheme="dark")
    expect(page.locator("#chain li")).to_have_count(4)
    page.click("#constraints summary")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 340
    paper = page.evaluate("() => getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", paper))) < 64
