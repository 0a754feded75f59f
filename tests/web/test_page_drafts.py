"""Revising, and never losing the work, in a real browser."""

import pytest
from playwright.sync_api import expect
from web.browsing import PINS, WORDS, generate, lines, printed_by_command, regrow, reload, settle, texts

from markos.language.english import sounds
from markos.text.words import fold, words
from markos.verse.form import Form
from markos.web.app import Playground


@pytest.fixture
def page(visit, playground):
    return visit(playground)


def clipboard(page):
    return page.evaluate("() => navigator.clipboard.readText()")


def test_a_click_offers_new_phrases_and_pins_hold(page):
    first = generate(page, words=11, start="The")[0]
    page.locator(WORDS).last.click(modifiers=["Shift"])
    page.get_by_label("Pin", exact=True).check()
    page.locator(WORDS).nth(3).click()
    page.get_by_label("Regrow", exact=True).check()
    pins, seen = texts(page, PINS), [first]
    assert pins == [words(first)[3], words(first)[-1]]
    for _ in range(3):
        offered = regrow(page, page.locator(PINS).first)
        assert len(offered) >= 3
        assert lines(page) == offered[:1]
        assert texts(page, PINS) == pins
        seen += offered
    assert len(set(seen)) == len(seen)
    assert all(each.startswith("The ") for each in seen)

    page.locator(WORDS).first.click()
    expect(page.locator("#choices-title")).to_contain_text("Nothing else fits at “The” alone")
    assert page.locator("#lines .word.taken").count() > 0
    page.click("#keep-phrase")
    for _ in range(5):
        page.click("#undo")
    assert (lines(page), texts(page, PINS)) == ([first], [])
    expect(page.locator("#undo")).to_be_disabled()


def test_the_keyboard_does_it_all(page):
    page.fill("[name=seed]", "2")
    page.keyboard.press("Enter")
    [first] = lines(page)
    page.focus("#clear")
    for key in ["Tab", "End", "p", "Home", "ArrowRight", "Enter", "m", "1", "u", "Enter", "ArrowDown"]:
        page.keyboard.press(key)
        settle(page)
    second = texts(page, ".option")[1]
    page.keyboard.press("Enter")
    assert (lines(page), texts(page, PINS)) == ([second], words(first)[-1:])
    for key, expected in [("u", first), ("Shift+U", second), ("Enter", second), ("Escape", second), ("s", second)]:
        page.keyboard.press(key)
        assert lines(page) == [expected]
    assert texts(page, "#favourites p") == [second]
    page.focus("#arcs-tab")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#sources")).to_be_visible()


def test_work_outlasts_a_refusal_a_reload_a_generate_and_a_restart(page, visit, folder, db):
    first = generate(page, words=11)[0]
    page.locator(WORDS).last.click(modifiers=["Shift"])
    edited = regrow(page, page.locator(WORDS).first)[0]
    work = ([edited], words(first)[-1:])

    results = generate(page, include="zeppelin")
    expect(page.locator("#refusal")).to_contain_text("zeppelin")
    assert (lines(page), texts(page, PINS)) == work
    reload(page)
    assert (lines(page), texts(page, PINS)) == work
    assert texts(page, "#results .passage") == results
    assert (page.input_value("[name=include]"), page.input_value("[name=words]")) == ("zeppelin", "11")

    generate(page, include="", seed=2)
    page.get_by_role("button", name="Delete the draft").click()
    expect(page.locator("#drafts li")).to_have_count(0)
    page.get_by_role("button", name="Bring back").click()
    settle(page)
    for tab in (page, visit(Playground(folder, db))):
        tab.locator("#drafts .passage").click()
        expect(tab.locator("#lines p")).to_have_text([edited])
        assert texts(tab, PINS) == work[1]
    assert edited not in regrow(tab, tab.locator(WORDS).first)
    for _ in range(3):
        tab.click("#undo")
    assert (lines(tab), texts(tab, PINS)) == ([first], [])


def test_an_edit_waits_for_a_server_that_has_stopped(page):
    page.route("**/api/save_draft*", lambda route: route.abort())
    page.locator(WORDS).last.click(modifiers=["Shift"])
    expect(page.locator("#unsaved")).to_contain_text("aren’t saved yet")
    page.unroute("**/api/save_draft*")
    expect(page.locator("#drafts .passage")).to_have_text(texts(page, "#lines p"))
    expect(page.locator("#unsaved")).to_be_empty()


def test_favourites_are_there_after_a_restart_with_no_model(page, visit, folder):
    page.evaluate("""() => localStorage.setItem("markos favourites", '["From the last release."]')""")
    reload(page)
    written = generate(page)
    page.click("#bench-favourite button")
    page.locator("#results .star").nth(2).click()
    settle(page)

    page = visit(Playground(folder))
    kept = ["From the last release.", written[0], written[2]]
    page.locator("#favourites .star").nth(1).click()
    expect(page.locator("#favourites li")).to_have_text([kept[0], kept[2]])
    page.locator("#favourites .star").first.click()
    expect(page.locator("#favourites li")).to_have_text([kept[2]])
    for _ in range(2):
        page.get_by_role("button", name="Bring back").click()
    expect(page.locator("#favourites li")).to_have_text(kept)
    page.click("#copy-favourites")
    expect(page.locator("#copy-favourites")).to_have_text("Copied")
    with page.expect_download() as download:
        page.click("#download-favourites")
    assert clipboard(page) == download.value.path().read_text("utf-8") == "\n\n".join(kept) + "\n"


def changed(before, after):
    return [at for at, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]


def regrow_in_some_line(page, places):
    """Returns the line. In so short a text, metre and rhyme leave some lines no other phrase."""
    for place in places:
        page.locator(f".line[data-line='{place}'] .word[role=button]").nth(1).click()
        settle(page)
        if page.locator("#choices").is_visible():
            page.locator(".option").first.click()
            return place
    raise AssertionError("No line had a replacement.")


def test_a_sonnet_revised_twice_still_scans_and_rhymes(visit, folder):
    page = visit(Playground(folder))
    page.click("#try-sample")
    expect(page.locator("#results li")).to_have_count(3)
    page.select_option("[name=form]", "sonnet")
    expect(page.locator("[name=words]")).to_be_hidden()
    [poem] = generate(page)
    first = lines(page)
    assert printed_by_command(page).strip() == poem
    assert first == [line for line in poem.splitlines() if line]

    # A line that is a whole sentence can be redone alone.
    alone = [at for at, line in enumerate(first) if line[-1] in ".!?" and (not at or first[at - 1][-1] in ".!?")]
    page.get_by_role("button", name=f"Lock line {alone[0] + 1}", exact=True).click()
    page.locator(f".line[data-line='{alone[0]}'] .word[role=button]").first.click()
    expect(page.locator("#bench-error")).to_contain_text("locked")
    page.get_by_role("button", name=f"Redo line {alone[1] + 1}", exact=True).click()
    second, told = lines(page), page.text_content("#bench-notices")
    assert changed(first, second) == [alone[1]]
    place = regrow_in_some_line(page, [at for at in range(14) if at not in alone[:2]])
    third = lines(page)
    assert changed(second, third) == [place]

    said, verses = [words(fold(line)) for line in third], Form.of("sonnet").verses
    assert all(sounds.scans(line, verse.patterns[0]) for line, verse in zip(said, verses, strict=True))
    for letter in {verse.rhyme for verse in verses}:
        pair = [at for at, verse in enumerate(verses) if verse.rhyme == letter]
        was, now = ([words(fold(version[at]))[-1] for at in pair] for version in (first, third))
        assert sounds.near_rhyme_of(now[0]) == sounds.near_rhyme_of(now[1])
        assert sounds.rhymes(*now) or not sounds.rhymes(*was) or "near ones" in told

    page.click("#copy-draft")
    page.click("#bench-favourite button")
    settle(page)
    assert [line for line in clipboard(page).splitlines() if line] == third
    assert texts(page, "#favourites p") == [clipboard(page)]

    page = visit(Playground(folder))
    page.locator("#drafts .passage").click()
    expect(page.locator("#lines p")).to_have_text(third)
    page.click("#redo-unlocked")
    redone = changed(third, lines(page))
    assert alone[0] not in redone
    assert len(redone) > 7
    for expected in (third, second, first):
        page.click("#undo")
        assert lines(page) == expected
