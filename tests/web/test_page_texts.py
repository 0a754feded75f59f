"""Giving the page texts, and choosing among their models, in a real browser."""

import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, drop, generate, lines, model_name, printed_by_command, reload, settle, texts

import markos
from markos.web import training
from markos.web.app import Playground

STORY = Path(__file__).parents[2] / "sample.txt"
TABLE = "opening,ending\n" + "".join(
    f"The door opened {n} times that day.,The lamp went out {n} times.\n" for n in range(9)
)
CHAT = "".join(
    f"1/2/24, 10:0{n} - {name}: I am {name} and I have {n} cats\n" for n, name in enumerate(["Ada", "Tom"] * 4)
)


@pytest.fixture
def page(visit, playground):
    return visit(playground)


@pytest.fixture
def learned(monkeypatch, model):
    """The texts that reach training, and their languages. Each gives the same model, with no parser."""
    given = []

    def train(text, lang, progress):
        given.append((" ".join(text.paragraphs), lang))
        return model

    monkeypatch.setattr(training, "train", train)
    return given


def paste(page, text, **fields):
    if page.locator("#learn").is_hidden():
        page.click("#new-text")
    page.fill("#text", text)
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Train").click()
    settle(page)


def test_a_pasted_text_outlasts_a_tiny_one_and_a_restart(visit, folder, tmp_path):
    page = visit(Playground(folder))
    paste(page, "\n\n".join(STORY.read_text("utf-8").split("\n\n")[:40]))
    written = generate(page, count=2)
    assert len(written) == 2
    paste(page, "I like cats")
    expect(page.locator("#learn-error")).to_contain_text("too little text")
    assert generate(page) == written

    page = visit(Playground(folder))
    assert texts(page, "#model option") == ["pasted.txt"]
    assert generate(page, count=2) == written
    with page.expect_download() as download:
        page.click("#download-model")
    download.value.save_as(tmp_path / "new.json")
    assert markos.load(tmp_path / "new.json").sentences(2, seed=1, best_of=10) == written


def test_each_tab_keeps_its_own_model_and_two_can_be_blended(page):
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    before = generate(other)
    page.click("#new-text")
    page.click("#try-sample")
    expect(page).to_have_title("sample.txt · markos")
    reload(other)
    assert (model_name(other), generate(other)) == ("village.conllu", before)

    page.select_option("[name=second_model]", label="village.conllu")
    assert generate(page, count=2) == printed_by_command(page).splitlines()
    assert set(texts(page, "#sources figcaption")) == {"sample.txt", "village.conllu"}

    other.select_option("#model", label="sample.txt")
    settle(other)
    page.click("#remove-model")
    page.click("#really-remove")
    expect(page.locator("#model option")).to_have_text(["village.conllu"])
    reload(other)
    expect(other.locator("#model-gone")).to_contain_text("removed")
    assert model_name(other) == "Choose a text"


def test_the_first_screen_is_one_click_from_sentences(visit, folder):
    page = visit(Playground(folder), viewport=PHONE)
    expect(page.locator("#try-sample")).to_be_in_viewport()
    page.click("#try-sample")
    expect(page.locator("#results li")).to_have_count(3)
    assert lines(page) == texts(page, "#results .passage")[:1]


def test_a_table_offers_its_columns_and_the_form_then_comes_back_clean(page, learned):
    page.click("#new-text")
    page.fill("#text", "An earlier paste.")
    page.check("[name=lines]")
    drop(page, "both.csv", TABLE.encode())
    expect(page.locator("#learn-choices button")).to_have_text(["opening", "ending"])
    expect(page.locator("#learn-error")).not_to_contain_text("--")
    page.fill("#column", "neither")
    page.get_by_role("button", name="Train").click()
    settle(page)
    expect(page.locator("#learn-error")).to_contain_text("both.csv")
    page.get_by_role("button", name="ending").click()
    expect(page).to_have_title("both.csv · markos")

    page.click("#new-text")
    assert page.input_value("#text") == page.input_value("#column") == ""
    expect(page.locator("[name=lines]")).not_to_be_checked()
    paste(page, TABLE, column="opening", lang="French")
    [(endings, _), (openings, lang)] = learned
    assert endings == " ".join(f"The lamp went out {n} times." for n in range(9))
    assert (openings, lang) == (" ".join(f"The door opened {n} times that day." for n in range(9)), "fr")


def test_one_speaker_of_a_chat_can_be_learned(page, learned):
    drop(page, "chat.txt", CHAT.encode())
    page.locator("#report").get_by_role("button", name="Tom").click()
    expect(page).to_have_title("chat.txt (2) · markos")
    assert [("Ada" in text, "Tom" in text) for text, _ in learned] == [(True, True), (False, True)]
    paste(page, CHAT, speaker="Eve")
    expect(page.locator("#learn-choices button")).to_have_text(["Ada", "Tom"])


def test_a_folder_or_an_empty_file_shows_what_to_drop(visit, playground, tmp_path):
    page = visit(playground, viewport=PHONE)
    session = page.context.new_cdp_session(page)
    dragged = {"x": 100, "y": 100, "data": {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, **dragged})
    expect(page.locator("#learn-error")).to_contain_text("That is a folder. Drop one file")
    expect(page.locator("#learn-error")).to_be_in_viewport(ratio=0.99)
    drop(page, "blank.txt", b"")
    expect(page.locator("#learn-error")).to_contain_text("blank.txt is empty")


def test_the_bar_follows_training_which_can_be_cancelled(visit, playground, monkeypatch):
    page, may_go_on = visit(playground, viewport=PHONE), threading.Event()

    def slow_train(text, lang, progress):
        progress(250, 1000)
        may_go_on.wait(600)
        progress(500, 1000)

    monkeypatch.setattr(training, "train", slow_train)
    try:
        drop(page, "note.txt", b"The kettle sang all night.")
        expect(page.locator("#progress")).to_have_js_property("position", 0.25)
        expect(page.locator("#progress")).to_be_in_viewport(ratio=0.99)
        page.reload()
        expect(page.locator("#progress-text")).to_have_text("Parsed 250 of 1,000 words")
        with page.expect_response("**/cancel?*"):
            page.click("#cancel")
    finally:
        may_go_on.set()
    settle(page)
    assert texts(page, "#model option") == ["village.conllu"]
