"""Trees built by hand, so that most tests need no parser."""

import random

import pytest

from markos import Shortfall
from markos.corpus.source import Source
from markos.model import Model
from markos.store.contents import Contents
from markos.syntax.tree import NO_HEAD, Tree, Word

_UPOS = {"NNP": "PROPN", "NN": "NOUN", "PRP": "PRON", "WP": "PRON", "WDT": "PRON", "VB": "VERB", "MD": "AUX"}
_UPOS |= {"JJ": "ADJ", "RB": "ADV", "DT": "DET", "IN": "ADP", "CC": "CCONJ", "TO": "PART", "POS": "PART", "CD": "NUM"}
_BY_RELATION = {"aux": "AUX", "cop": "AUX", "mark": "SCONJ", "punct": "PUNCT"}


def tree(notation):
    """Each word is form/TAG/relation/head, where the head is the nearest word of that form. The root is form/TAG.

    A mark alone is punctuation. `~` glues a word to the one before.
    """
    items = [item.split("/") for item in notation.split()]
    forms = [item[0].removeprefix("~") for item in items]
    root = next(at for at, item in enumerate(items) if len(item) == 2)
    words = []
    for at, item in enumerate(items):
        if len(item) == 1:
            tag, relation, head = forms[at], "punct", root
        elif len(item) == 2:
            tag, relation, head = item[1], "root", NO_HEAD
        else:
            tag, relation = item[1:3]
            heads = (other for other, form in enumerate(forms) if form == item[3] and other != at)
            head = min(heads, key=lambda other: abs(other - at))
        upos = _BY_RELATION.get(relation.split(":")[0]) or next(_UPOS[key] for key in _UPOS if tag.startswith(key))
        following = items[at + 1][0] if at + 1 < len(items) else "x"
        glued = following[0] in "~,.?!;”)" or forms[at] in "“("
        feats = "Number=Plur" if forms[at].lower() in ("they", "we") else ""
        words.append(Word(forms[at], upos, tag, feats, head, relation, space_after=not glued))
    assert Tree(words).is_sound(), notation
    return Tree(words)


def source(trees, name="text", lang="en"):
    trees = [tree(each) if isinstance(each, str) else each for each in trees]
    return Source(name, lang, f"{name} {len(trees)}", trees)


def model(trees, name="text", lang="en"):
    return Model([Contents([source(trees, name, lang)])])


def everything(trees, **wishes):
    with pytest.raises(Shortfall) as refusal:
        model(trees).sentences(10_000, seed=0, **wishes)
    return refusal.value.found


HARBOUR = {
    "people": "sailor keeper clerk pilot widow doctor",
    "things": "boat rope lamp letter net bell stone coat moon spoon",
    "qualities": "old grey heavy small wet bright empty",
    "verbs": "carried mended found dropped painted sold",
    "places": "harbour door fire shore wall hill",
}
FARM = {
    "people": "farmer baker nurse teacher cook",
    "things": "plough sack bucket apple basket",
    "qualities": "muddy ripe golden ugly",
    "verbs": "lifted washed bought hid",
    "places": "barn orchard meadow gate",
}


def prose(count, vocabulary=HARBOUR, seed=0):
    """Seeded sentences of a few shapes: statements, questions and speech."""
    draw = random.Random(seed)

    def pick(kind):
        return draw.choice(vocabulary[kind].split())

    def phrase(kind, relation, head, preposition=""):
        noun, quality = pick(kind), pick("qualities")
        article = draw.choice(["the", "an" if quality[0] in "aeiou" else "a"])
        opening = f"{preposition}/IN/case/{noun} " if preposition else ""
        if draw.random() < 0.5:
            return f"{opening}the/DT/det/{noun} {noun}/NN/{relation}/{head}"
        return f"{opening}{article}/DT/det/{noun} {quality}/JJ/amod/{noun} {noun}/NN/{relation}/{head}"

    def clause(verb, attachment=""):
        place = phrase("places", "obl", verb, draw.choice(["near", "behind"])) if draw.random() < 0.7 else ""
        return f"{phrase('people', 'nsubj', verb)} {verb}/VBD{attachment} {phrase('things', 'obj', verb)} {place}"

    def capital(notation):
        return notation[0].upper() + notation[1:]

    def sentence():
        one, other = draw.sample(vocabulary["verbs"].split(), 2)
        shape = draw.random()
        if shape < 0.5:
            return f"{capital(clause(one))} ."
        if shape < 0.75:
            return f"{capital(clause(one))} , and/CC/cc/{other} {clause(other, f'/conj/{one}')} ."
        if shape < 0.9:
            return f"“ {capital(clause(one, '/ccomp/said'))} , ” said/VBD {phrase('people', 'nsubj', 'said')} ."
        return f"Did/VBD/aux/want {phrase('people', 'nsubj', 'want')} want/VB {phrase('things', 'obj', 'want')} ?"

    return [tree(sentence()) for _ in range(count)]
