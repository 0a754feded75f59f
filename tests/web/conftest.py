"""A model of ready-made trees, so that only the tests of training depend on the parser."""

import contextlib
import os
import shutil
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright
from web.browsing import settle

import markos
from markos.syntax.conllu import write_trees
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.reading import read_bytes
from markos.web.app import Playground
from markos.web.server import serving

PEOPLE = ["miller", "sailor", "widow", "doctor", "farmer", "tailor", "child", "baker"]
THINGS = ["lantern", "basket", "letter", "kettle", "rope", "map", "coat", "bell", "ladder", "boat"]
PLACES = ["bridge", "harbour", "garden", "mill", "window", "barn"]
QUALITIES = ["grey", "small", "heavy", "quiet", "strange", "wet", "pale", "little"]
DEEDS = ["found", "carried", "painted", "dropped", "mended", "sold"]
MARKUP = ["<script>alert(1)</script>", "<img/src=x/onerror=alert(2)>", "</text><b>&amp;</b>"]
PATIENCE_MILLISECONDS = 180_000


def village_sentence(random, things):
    """Such as "The grey miller found the lantern near the bridge." Heads are named, until the places are known."""

    def phrase(nouns, relation):
        quality = [(random.choice(QUALITIES), "ADJ", "JJ", "Degree=Pos", relation, "amod")] * (random.random() < 0.6)
        noun = (random.choice(nouns), "NOUN", "NN", "Number=Sing", "root", relation)
        return [("the", "DET", "DT", "Definite=Def|PronType=Art", relation, "det"), *quality, noun]

    verb = (random.choice(DEEDS), "VERB", "VBD", "Mood=Ind|Tense=Past|VerbForm=Fin", None, "root")
    rows = [*phrase(PEOPLE, "nsubj"), verb, *phrase(things, "obj")]
    if random.random() < 0.6:
        rows += [(random.choice(["near", "behind"]), "ADP", "IN", "", "obl", "case"), *phrase(PLACES, "obl")]
    rows.append((".", "PUNCT", ".", "", "root", "punct"))
    place = {row[-1]: node for node, row in enumerate(rows)}
    words = [Word(*row, place.get(head, NO_HEAD), relation) for *row, head, relation in rows]
    words[0], words[-2] = words[0]._replace(form="The"), words[-2]._replace(space_after=False)
    return Tree(words)


def village(things):
    random = Random(1)
    return "".join(write_trees(village_sentence(random, things) for _ in range(120))).encode()


@pytest.fixture(scope="session")
def treebank():
    return village(THINGS)


@pytest.fixture(scope="session")
def marked_up_treebank():
    """Every sentence has one piece of markup."""
    return village(MARKUP)


@pytest.fixture(scope="session")
def db(treebank, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "the miller's.json"
    markos.train(read_bytes(treebank, "village.conllu")).save(path)
    return path


@pytest.fixture
def model(db):
    return markos.load(db)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Where the playground keeps things, in place of the user's own folder."""
    monkeypatch.setenv("MARKOS_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def playground(folder, db):
    return Playground(folder, db)


@pytest.fixture
def client(playground):
    return playground.app.test_client()


# Playwright runs an event loop, which must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    # With none of these, Playwright uses the Chromium that `make test` had it fetch.
    chromium = os.environ.get("MARKOS_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a playground's page. A script error, a dialog or a breach of the page's policy fails the test."""
    faults = []
    with contextlib.ExitStack() as cleanup:

        def open_page(playground, **options):
            address = cleanup.enter_context(serving(playground))
            context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
            page = cleanup.enter_context(context).new_page()
            context.set_default_timeout(PATIENCE_MILLISECONDS)
            page.on("pageerror", faults.append)
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
            page.on("request", lambda sent: address.rstrip("/") in sent.url or faults.append(sent.url))
            page.goto(address)
            settle(page)
            return page

        yield open_page
    assert not faults
