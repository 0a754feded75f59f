"""Whatever is withheld or blocked stays out of every kind of output."""

import gc
import itertools
import json
import random
import re
import string
import tracemalloc

import pytest
import trees

import markos
from markos.generate.request import Request
from markos.show.formats import FORMATS
from markos.syntax.tree import Tree, Word

pytestmark = pytest.mark.usefixtures("brief_picking")


def plain(text):
    return " ".join(re.findall("[a-z]+", text.lower()))


def details(draw):
    """By kind: a thing as the parser might split it, where ~ joins two tokens. No other word has one of its pieces."""

    def run(alphabet, size):
        return "".join(draw.choices(alphabet, k=size))

    name, key = "zq" + run(string.ascii_lowercase, 5), "Xq" + run("abcXYZ", 3) + run("56789", 3)
    return {
        "links": draw.choice([f"https://{name}.org/{key}", f"www.{name}.com", f"{name}~.~com"]),
        "mentions": draw.choice([f"@{name}", f"@~{name}"]),
        "emails": draw.choice([f"{name}@zqmail.org", f"{name}~@~zqmail.org"]),
        "numbers": draw.choice([" ", "~-~"]).join(run("56789", size) for size in (4, 4, 4)),
        "secrets": draw.choice([key, f"{name}2~-~{key}"]),
        "slurs": draw.choice(["wetback", "darkies"]),
    }


PIECE = re.compile(r"zq|xq|[5-9]{3}|wetback|darkies|@", re.IGNORECASE)


def planted(tree, node, thing, *, relation=None):
    """The tree with a thing in place of a word or, given a `relation`, put before that node under the root."""
    forms = re.findall(r"[^ ~]+", thing)
    spaces = [gap == " " for gap in re.findall("[ ~]", thing)]
    old = Word("", "X", "ADD", "", tree.root, relation) if relation else tree[node]
    added = len(forms) - (not relation)

    def moved(word):
        return word._replace(head=word.head + added * (word.head >= node + (not relation)))

    top = moved(old)._replace(form=forms[0], space_after=[*spaces, old.space_after][0])
    gaps = [*spaces, old.space_after][1:]
    rest = [Word(form, "X", "ADD", "", node, "flat", gap) for form, gap in zip(forms[1:], gaps, strict=True)]
    return Tree([*map(moved, tree.words[:node]), top, *rest, *map(moved, tree.words[node + (not relation) :])])


def private_text(seed):
    draw, text = random.Random(seed), []
    for tree in trees.prose(150, seed=seed):
        things, chance = details(draw), draw.random()
        if chance < 0.3:
            node = draw.choice([at for at, word in enumerate(tree) if word.xpos == "NN"])
            tree = planted(tree, node, draw.choice(list(things.values())))
        elif chance < 0.45:
            tree = planted(tree, 0, things["mentions"], relation="vocative")
        elif chance < 0.6:
            tree = planted(tree, len(tree), things["links"], relation="dep")
        text.append(tree)
    return text


@pytest.fixture(scope="module")
def private():
    return trees.model(private_text(0))


@pytest.mark.parametrize("seed", range(3))
def test_planted_details_reach_no_output(seed):
    text = private_text(seed)
    model = trees.model(text)
    styles = [{}, {"wild": 0.5}, {"classic": True}, {"max_copy": "off"}, {"words": 9, "include": "rope"}]
    lines = [line for style in styles for line in model.sentences(30, seed=seed, **style)]
    lines += model.sentences(10, seed=seed, about=text[0].text + " " + text[1].text)
    lines += [line.regrow(line.tree.root, seed=seed) for line in lines[:2]]
    lines += model.vary(trees.prose(1, seed=seed)[0], 10, seed=seed)
    outputs = {name: "".join(write(lines)) for name, write in FORMATS.items() if name != "svg"}
    outputs |= {
        "derivations": repr([line.derivation for line in lines]),
        "poems": str(model.poems("haiku", 2, seed=seed)),
        "text": model.text(400, seed=seed),
        "mix": str(markos.mix([model, trees.model(trees.prose(40, trees.FARM))]).sentences(30, seed=seed)),
        "frames": json.dumps([model.frames(word) for word in trees.HARBOUR["verbs"].split()]),
    }
    if not seed:
        outputs["tracery"] = re.sub(r"p\d+", "", json.dumps(model.tracery()))
    for order in (1, 2):
        chain = markos.Chain.train([tree.text for tree in text], order, lines=True)
        asked = [{}, {"words": 9}, {"max_copy": "off"}, {"smoothing": "kneser-ney"}]
        outputs[f"chain {order}"] = str([chain.sentences(40, seed=seed, **each) for each in asked])
        reports = [chain.next("the"), chain.top(10_000), chain.top(10_000, length=2), *chain.arpa()]
        outputs[f"reports {order}"] = re.sub(r"\d\.\d+|\]\d+|=\d+", "", str(reports))
    letters = markos.Chain.train([tree.text for tree in text], 4, level="char", lines=True)
    outputs["letters"] = str(letters.sentences(40, seed=seed))
    assert {name: found[0] for name, output in outputs.items() if (found := PIECE.search(output))} == {}
    assert re.search(r"\[(link|mention|email|number|secret|slur)\]", outputs["jsonl"])


@pytest.mark.parametrize(
    ("kind", "sign"), [("links", r"\.(org|com)"), ("mentions", " @|^@"), ("slurs", "wetback|darkies")]
)
def test_a_kind_can_be_allowed_alone(private, kind, sign):
    chain = markos.Chain.train([tree.text for tree in private.trees], lines=True)
    for writer in (private, chain):
        written = "\n".join(writer.sentences(300, seed=1, allow=kind))
        assert re.search(sign, written, re.MULTILINE)
        assert not re.search(r"zqmail|[5-9]{4}", written)


def test_naming_a_thing_lets_in_only_that(private):
    for line in private.sentences(5, seed=1, include="wetback"):
        assert set(PIECE.findall(line)) == {"wetback"}


def test_a_word_that_only_a_withheld_thing_has_is_refused_and_never_suggested(private):
    name = next(word.form for tree in private.trees for word in tree if re.fullmatch(r"@zq\w+", word.form))
    assert name in private.sentence(include=name, seed=1)
    with pytest.raises(markos.Impossible, match="--allow mentions"):
        private.sentence(include=name[1:])
    for ask in (lambda: private.sentence(include=name[1:-1]), lambda: private.frames(name[:-1])):
        with pytest.raises(markos.Impossible, match="nearest") as refusal:
            ask()
        assert not PIECE.search(str(refusal.value).partition("nearest")[2])


def test_posts_that_all_open_with_a_mention_and_end_with_a_link_lose_nothing():
    plain = trees.prose(60)
    posts = [planted(tree, len(tree), "https://example.org/a", relation="dep") for tree in plain]
    posts = [planted(tree, 0, "@sam", relation="vocative") for tree in posts]
    lines = trees.model(posts).sentences(200, seed=1, words="5-30")
    assert all(re.fullmatch(r"“?[A-Z][^@/]+[.?]", line) and line.tree.is_sound() for line in lines)
    assert len({line.derivation.pattern.sentence.number for line in lines}) > 30
    chain = markos.Chain.train([tree.text for tree in posts], lines=True)
    assert all(re.fullmatch(r"“?[A-Z][^@/]+[.?]”?", each) for each in chain.sentences(50, seed=1))
    assert {len(each.split()) for each in chain.sentences(20, seed=1, words=7)} == {7}


def test_info_counts_what_is_withheld_and_conllu_says_that_it_holds_it(cli, tmp_path):
    text = trees.prose(30)
    text[0] = planted(text[0], 0, "@sam", relation="vocative")
    text[1] = planted(text[1], len(text[1]), "202~-~555~-~0143", relation="dep")
    trees.model(text).save(tmp_path / "db" / "db.json")
    assert json.loads(cli("info", "--json").stdout)["withheld"] == {"mentions": 1, "numbers": 1}
    assert re.search(r"--allow.*\n +1  mentions\n +1  numbers", cli("info").stdout)
    exported = cli("export", "conllu")
    assert "@sam" in exported.stdout
    assert "mentions, numbers" in exported.stderr


def test_no_sentence_holds_a_whole_source_sentence():
    text = trees.prose(400)
    whole = re.compile("|".join({rf"\b{plain(tree.text)}\b" for tree in text}))
    for writer in (trees.model(text), markos.Chain.train([tree.text for tree in text], lines=True)):
        for wishes, is_quoted in (({}, False), ({"max_copy": 7}, True)):
            written = writer.sentences(300, seed=1, **wishes)
            assert any(whole.search(plain(each)) for each in written) is is_quoted


def test_a_block_list_holds_from_the_command_line(cli, harbour, tmp_path):
    harbour.save(tmp_path / "db" / "db.json")
    (tmp_path / "blocked.txt").write_text("1. sail*\n\ncarry # a verb\nrope lamp\n", "utf-8")
    done = cli("gen", "-n", 100, "--avoid", "clerk,pilot", "--avoid-file", "blocked.txt", "--avoid-letters", "?")
    assert not re.search(r"clerk|pilot|sailor|carried|\?", done.stdout)
    assert done.stderr.count("'rope lamp' is avoided as one phrase") == 1
    (tmp_path / "blocked.txt").write_text("rope\n\nb[eo]ll\n", "utf-8")
    assert "blocked.txt, line 3" in cli("gen", "--avoid-file", "blocked.txt", status=2).stderr


def test_a_chain_follows_a_block_list():
    text = [tree.text for tree in trees.prose(200)]
    for level, order in (("word", 2), ("char", 6)):
        chain = markos.Chain.train(text, order, level=level, lines=True)
        written = " ".join(chain.sentences(60, seed=1, avoid="sail*, sell, the rope", avoid_letters="?"))
        assert "rope" in written
        assert not re.search(r"sailor|sold|[Tt]he rope|\?", written)


def test_every_sentence_of_a_tracery_grammar_is_new_and_follows_a_block_list():
    text = trees.prose(25)
    grammar = trees.model(text).tracery(avoid="clerk, found the")
    parts = ([grammar.get(piece, [piece]) for piece in pattern.split("#")] for pattern in grammar["origin"][:60])
    written = {plain("".join(pieces)) for each in parts for pieces in itertools.product(*each)}
    unwanted = ["clerk", "found the", *(plain(tree.text) for tree in text)]
    assert len(written) > 200
    assert [each for each in written if any(f" {part} " in f" {each} " for part in unwanted)] == []


def test_block_lists_are_let_go(harbour):
    def held_after(numbers):
        for number in numbers:
            harbour.sentence(avoid=[f"list{number} entry{each}" for each in range(10)], seed=1)
        re.purge()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    harbour.sentence(avoid="a phrase", seed=1)
    tracemalloc.start()
    try:
        few, many = held_after(range(10)), held_after(range(10, 60))
    finally:
        tracemalloc.stop()
    assert many - few < 50_000


def test_start_and_end_keep_their_quotation_marks(harbour):
    assert all(line.startswith("“The") for line in harbour.sentences(20, seed=1, start="“The"))
    assert all(line.startswith("“The") for line in harbour.sentences(5, seed=1, start='"the'))
    request = Request.of({"end": "it.”"})
    verdicts = [request.accepts(text, ("saw", "it")) for text in ("“Saw it.”", "Saw it.", "“Saw it”.", "‘Saw it.’")]
    assert verdicts == [True, False, False, False]
    with pytest.raises(markos.Impossible, match="never has the mark ‘"):
        harbour.sentence(start="‘The")
