"""Asking for sentences, and seeing how they were made, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, PINS, WORDS, drop, generate, lines, printed_by_command, regrow, settle, texts

from markos.text.words import words


@pytest.fixture
def page(visit, playground):
    return visit(playground)


def test_constraints_hold_and_the_command_repeats_them(page):
    page.fill("[name=wild]", "0.25")
    page.fill("[name=surprise]", "0.9")
    written = generate(page, words="9-10", include="lantern, near", avoid="miller, o'clock", start="The", count=3)
    assert len(written) == 3
    for each in written:
        assert len(words(each)) in (9, 10)
        assert {"lantern", "near"} <= set(words(each))
        assert "miller" not in each
    assert set(texts(page, PINS)) == {"lantern", "near"}
    assert printed_by_command(page).splitlines() == written

    expect(page.locator("#chain-note")).to_contain_text("can’t follow “Surprise”, “Wildness”, “Include”.")
    assert {len(words(each)) for each in texts(page, "#chain p")} in ({9}, {10}, {9, 10})

    page.click("#clear")
    assert "boat" in generate(page, about="boats")[0]
    generate(page, about="zeppelin")
    expect(page.locator("#notices")).to_contain_text("zeppelin")


def test_avoided_words_are_shown_as_understood_and_hold_for_the_chain(page):
    written = generate(page, avoid="Miller sailor", count=20)
    expect(page.locator("#avoided li")).to_have_text(["Miller", "sailor"])
    serial = texts(page, "#chain p")
    assert len(written) == len(serial) == 20
    assert not re.search("miller|sailor", " ".join(written + serial))


def test_a_refusal_names_its_field_and_a_folded_field_is_shown(page):
    page.fill("[name=max_chars]", "0")
    page.click("#constraints > summary")
    page.click("#generate")
    expect(page.locator("[name=max_chars]")).to_be_focused()
    expect(page.locator("#field-error")).to_have_text("“Max characters” takes a whole number, 1 or more.")

    for field, value, name in [
        ("max_chars", "1e30", "Max characters"),
        ("max_copy", 0, "Max copy"),
        ("words", "x", "Words"),
    ]:
        page.click("#clear")
        generate(page, **{field: value})
        expect(page.locator("#refusal")).to_contain_text(f"“{name}”")
        expect(page.locator("#refusal")).not_to_contain_text(re.compile(r"--|\$\."))
    page.click("#clear")
    generate(page)
    expect(page.locator("#refusal")).to_be_empty()


def test_what_is_withheld_stays_out_of_the_page_until_it_is_let_through(page, treebank):
    drop(page, "mail.conllu", treebank.replace(b"lantern", b"ada@example.org"))
    expect(page).to_have_title("mail.conllu · markos")
    generate(page, count=20)
    page.locator(WORDS).nth(3).click()
    settle(page)
    assert "ada@" not in page.content()
    page.get_by_text("Withheld", exact=True).click()
    page.get_by_label("emails").check()
    assert "ada@example.org" in " ".join(generate(page) + generate(page, seed=2) + texts(page, "#chain p"))


def test_arcs_unfolding_and_sources_explain_the_sentence(page, model):
    generate(page)
    line = model.sentences(3, seed=1, best_of=10)[0]
    assert texts(page, "#arcs .arc text") == [word.relation for word in line.tree]
    assert set(texts(page, "#sources blockquote")) == {each.sentence for each in line.sources}

    page.clock.install()
    page.click("#unfolding-tab")
    page.fill("#step", "0")
    expect(page.locator("#stage")).to_have_text("(ROOT)")
    at = next(at for at, step in enumerate(line.steps) if "←" in step)
    page.fill("#step", str(at))
    row, graft = line.steps[at].split("  ← ")
    expect(page.locator("#stage")).to_have_text(row)
    expect(page.locator("#graft")).to_have_text(f"← {graft}")
    page.click("#play")
    page.clock.run_for(60_000)
    expect(page.locator("#stage")).to_have_text(line)


def test_sources_mark_the_right_one_of_a_word_that_comes_twice(page, model):
    def marks_a_later_one(line):
        return any(origin.sentence.lower().find(word.form.lower()) < origin.span[0] for word, origin in lent(line))

    def lent(line):
        return [(word, origin) for word, origin in zip(line.tree, line.origins, strict=True) if word.upos != "PUNCT"]

    generate(page, count=20)
    line = next(filter(marks_a_later_one, model.sentences(20, seed=1, best_of=10)))
    page.locator("#results .passage", has_text=line).click()
    settle(page)
    marked = page.evaluate("""() => [...document.querySelectorAll("#sources blockquote")].map((quotation) => [
        quotation.textContent,
        [...quotation.childNodes].map((part) => part.textContent.replace(/./g, part.tagName ? "$&" : " ")).join(""),
    ])""")
    found = {(whole, word.span()) for whole, marks in marked for word in re.finditer(r"\w+", marks)}
    assert found == {(origin.sentence, origin.span) for _, origin in lent(line)}


def test_markup_stays_text(page, marked_up_treebank):
    drop(page, "<b>bold.conllu", marked_up_treebank)
    expect(page.locator("#model option:checked")).to_have_text("<b>bold.conllu")
    generate(page, count=20, max_copy="off", avoid="<i>x</i>, zeppelin")
    regrow(page, page.locator(WORDS).first)
    page.locator(WORDS).first.click()
    page.click("#bench-favourite button")
    settle(page)
    page.click("#unfolding-tab")
    page.fill("#step", page.get_attribute("#step", "max"))
    for place in ["#lines", "#options", "#arcs", "#stage", "#sources", "#results", "#chain", "#drafts", "#favourites"]:
        expect(page.locator(place)).to_contain_text(re.compile("<script>|<img|<b>&amp;"))
    expect(page.locator("body script, body img, body b, body i")).to_have_count(0)


def test_a_small_dark_screen_scrolls_to_what_matters(visit, playground):
    page = visit(playground, viewport=PHONE, color_scheme="dark")
    page.click("#constraints > summary")
    assert page.evaluate("() => document.documentElement.scrollWidth") == PHONE["width"]
    paper = page.evaluate("() => getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", paper))) < 64

    generate(page, include="zeppelin")
    expect(page.locator("#refusal")).to_be_in_viewport(ratio=0.99)
    generate(page, include="", words=11)
    assert len(words(lines(page)[0])) == 11
    page.locator(WORDS).first.focus()
    page.keyboard.press("End")
    expect(page.locator(WORDS).last).to_be_in_viewport(ratio=0.99)
    page.locator("#arcs").evaluate("(arcs) => arcs.scrollIntoView()")
    expect(page.locator("#arcs .token").nth(10)).to_be_in_viewport(ratio=0.9)
