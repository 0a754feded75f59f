"""What the tests of the page do in it."""

import shlex

from click.testing import CliRunner
from playwright.sync_api import expect

from markos.cli.main import markos as command_line

WORDS = "#lines .word[role=button]"
PINS = "#lines .word[aria-pressed=true]"
PHONE = {"width": 375, "height": 600}


def settle(page):
    """Wait until the page has started, and has nothing on its way to or from the server."""
    expect(page.locator("#favourites")).to_have_attribute("aria-busy", "false")
    expect(page.locator("[aria-busy=true], #learning:visible")).to_have_count(0)


def reload(page):
    page.reload()
    settle(page)


def generate(page, **fields):
    """The texts of the results. Every draw is seeded."""
    for name, value in {"seed": 1, **fields}.items():
        page.fill(f"[name={name}]", str(value))
    page.click("#generate")
    settle(page)
    return texts(page, "#results .passage")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def lines(page):
    settle(page)
    return texts(page, "#lines .line p")


def regrow(page, word):
    """Click a word, and take the first that is offered. Returns all that were."""
    word.click()
    settle(page)
    offered = texts(page, ".option")
    page.locator(".option").first.click()
    settle(page)
    return offered


def printed_by_command(page):
    return CliRunner().invoke(command_line, shlex.split(page.text_content("#command"))[1:]).stdout


def drop(page, name, content):
    files = page.evaluate_handle(
        "([name, text]) => { const held = new DataTransfer(); held.items.add(new File([text], name)); return held; }",
        [name, content.decode()],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def model_name(page):
    return page.text_content("#model option:checked")
