"""Words that must stay together: idioms, names, paired words, and words that lean on a negation."""

from collections import defaultdict
from collections.abc import Iterator

from markos.language.english import lexicon
from markos.syntax.outline import Outline

Bond = tuple[int, int]
SENTENCE = -1  # the other end of a bond that no graft may take away
_NAMING = ("PROPN", "ADJ", "NOUN", "VERB")  # as in *the United States*

_IDIOMS: dict[str, list[list[str]]] = defaultdict(list)
for _idiom in map(str.split, lexicon.IDIOMS.split(",")):
    _IDIOMS[_idiom[0]].append(_idiom)


def bonds(outline: Outline) -> list[Bond]:
    """Pairs of nodes of which a graft takes both or neither. They go by the words, since a parse may be wrong."""
    return [*_idioms(outline), *_names(outline), *_pairs(outline), *_polarity(outline), *_speeches(outline)]


def holds(found: list[Bond], start: int, stop: int) -> bool:
    return all((start <= one < stop) == (start <= other < stop) for one, other in found)


def _idioms(outline: Outline) -> Iterator[Bond]:
    forms = outline.forms
    for node, form in enumerate(forms):
        for idiom in _IDIOMS.get(form, ()):
            if forms[node : node + len(idiom)] == idiom:
                yield from ((node, node + step) for step in range(1, len(idiom)))
        if outline.relations[node] in ("fixed", "flat", "goeswith"):
            yield outline.words[node].head, node
        if form == outline.form(node + 2) and outline.upos(node + 1) in ("ADP", "CCONJ"):  # day after day
            yield node, node + 2


def _names(outline: Outline) -> Iterator[Bond]:
    capitals = [word.form[:1].isupper() and word.form != "I" for word in outline.words]
    for node in range(len(capitals) - 1):
        named = "PROPN" in (outline.upos(node), outline.upos(node + 1)) and outline.upos(node) in _NAMING
        named = named or outline.forms[node] in lexicon.TITLES
        if capitals[node] and named:
            if capitals[node + 1]:
                yield node, node + 1
            elif outline.forms[node + 1] in ("of", "de", "van", "von", ".") and any(capitals[node + 2 : node + 3]):
                yield node, node + 2


def _pairs(outline: Outline) -> Iterator[Bond]:
    forms = outline.forms
    for node, form in enumerate(forms):
        if partners := lexicon.PAIRED_WORDS.get(form):
            for later in range(node + 1, len(forms)):
                if forms[later] in partners:
                    yield node, later
                if forms[later] in partners or forms[later] == ";":
                    break
        elif form == "than":
            compared = (
                earlier
                for earlier in reversed(range(node))
                if forms[earlier] in lexicon.COMPARATIVES or outline.words[earlier].xpos in ("JJR", "RBR")
            )
            yield next(compared, SENTENCE), node


def _speeches(outline: Outline) -> Iterator[Bond]:
    """A speech, and the verb that brings it in."""
    verb = None
    for node, form in enumerate(outline.forms):
        if outline.upos(node) == "VERB":
            verb = node
        if form not in lexicon.OPENING_QUOTES or verb is None:
            continue
        if outline.form(node - 1) in (",", ":") and outline.words[node - 1].space_after:
            yield verb, node


def _polarity(outline: Outline) -> Iterator[Bond]:
    licenser = SENTENCE
    for node, form in enumerate(outline.forms):
        leans = form in lexicon.POLARITY_ITEMS or (form in ("all", "least") and outline.form(node - 1) in ("at", "the"))
        if leans or (form == "but" and outline.form(licenser) in ("nothing", "none", "no")):
            yield licenser, node
        if form in lexicon.POLARITY_LICENSERS:
            licenser = node
