"""Where a sentence of any language can take a graft, going only by Universal Dependencies."""

import unicodedata
from collections.abc import Iterator

from markos.language.site import Site, SiteKind
from markos.syntax.outline import Outline
from markos.syntax.tree import NO_HEAD

_AGREEMENT = ("Case", "Gender", "Number", "Animacy")
_ELIDING = ("fr", "it", "ca")


def universal_sites(outline: Outline, lang: str) -> Iterator[Site]:
    for node, word in enumerate(outline.words):
        for kind, key, dependents in _candidates(outline, node):
            span = outline.span(node, dependents)
            if span is None or _is_tied(outline, *span):
                continue
            start, stop = span
            if "," in outline.forms[start:stop] or "，" in outline.forms[start:stop]:
                key += f" comma {outline.upos(stop) == 'PUNCT'}"
            if lang in _ELIDING or kind is SiteKind.WORD:
                key += f" {_onset(outline.forms[start])}"
            anchor = "" if word.head == NO_HEAD else outline.forms[word.head]
            traits = {
                "doubts_inside": outline.doubt(start, stop),
                "is_idiomatic": _is_idiomatic(outline, node, kind, start, stop),
            }
            yield Site(start, stop, kind, key, outline.forms[node], anchor, traits)


def _candidates(outline: Outline, node: int) -> Iterator[tuple[SiteKind, str, list[int]]]:
    word, relation = outline.words[node], outline.relations[node]
    children = outline.children[node]
    place = f"{word.relation} {outline.upos(word.head)} {node < word.head}"
    if word.upos in ("NOUN", "PROPN") and not outline.dependents(node, "cop", "nsubj"):
        # A phrase moves with its preposition and article, so contractions and concord inside it hold.
        concord = " ".join(outline.feature(node, name) for name in _AGREEMENT)
        opening = outline.markers(node) + " ".join(outline.forms[cc] for cc in outline.dependents(node, "cc"))
        shape = [bool(outline.dependents(node, each)) for each in ("det", "conj", "nummod", "acl")]
        if relation == "obl" and not opening:  # a time or a measure, which only its own noun can give
            opening = outline.forms[node]
        if relation == "obj" and not outline.words[word.head].feats:
            opening = outline.forms[word.head]  # with no endings to go by, grammar lies in which verb takes which noun
        if outline.form(outline.starts[node]) in ("de", "d'", "d’") and not opening:
            opening = "de"  # the French article that only a negation or an adjective allows
        counted = outline.upos(word.head) in ("NUM", "PRON", "DET", "SYM") or outline.dependents(word.head, "nummod")
        if relation in ("nsubj", "obj", "iobj", "obl", "nmod", "conj") and not (counted and relation == "nmod"):
            yield SiteKind.NOUN_PHRASE, f"{place} {opening} {word.upos} {concord} {shape}", children
    elif relation in ("ccomp", "advcl", "xcomp", "conj") and word.upos == "VERB":
        verb = min([node, *outline.dependents(node, "aux")])
        subject = bool(outline.dependents(node, "nsubj"))
        opening = " ".join(outline.forms[each] for each in outline.dependents(node, "mark", "cc"))
        is_marked = opening or (relation == "ccomp" and subject)
        if (
            is_marked
            and (word.feats or opening)
            and (subject or outline.dependents(node, "obj") or relation == "advcl")
        ):
            yield SiteKind.CLAUSE, f"{place} {opening} {subject} {outline.words[verb].feats}", children
    # Where a verb has no features to match, as in Chinese, too little is known of what could take its place.
    is_open = word.upos in ("NOUN", "ADJ") or (word.upos == "VERB" and word.feats)
    is_open = is_open and "NUM" not in (outline.upos(node - 1), outline.upos(node + 1))  # a unit, or part of a date
    is_open = is_open and (word.feats or relation != "obj")
    if (
        is_open
        and relation not in ("fixed", "flat", "compound", "xcomp")
        and (relation != "obl" or outline.markers(node))
    ):
        helpers = " ".join(outline.forms[each] for each in outline.dependents(node, "aux", "det", "case"))
        helpers += "".join(f" [{outline.markers(each)}]" for each in outline.dependents(node, "acl"))
        # An ending shows what the features may not, such as the weak and strong adjectives of German.
        ending = outline.forms[node][-2:] if word.upos == "ADJ" and word.feats else ""
        key = f"{word.upos} {word.xpos} {word.feats} {place} {helpers} {outline.valency(node)} {ending}"
        yield SiteKind.MODIFIER if relation == "amod" and not children else SiteKind.WORD, key, []


def _is_idiomatic(outline: Outline, node: int, kind: SiteKind, start: int, stop: int) -> bool:
    """Whether more than its features decides where a stretch can stand: a date, a set phrase, or a verb's habits."""
    if any(form[:1].isdecimal() for form in outline.forms[max(start - 1, 0) : stop + 1]):
        return True
    if kind is SiteKind.WORD and outline.upos(node) == "NOUN":
        return outline.upos(node - 1) == "ADP" or outline.upos(node + 1) == "PROPN"
    return kind is SiteKind.WORD and outline.upos(node) == "VERB"


def _is_tied(outline: Outline, start: int, stop: int) -> bool:
    """Whether a stretch splits a name or set phrase, or holds a word that depends on the rest of the sentence."""
    for node, word in enumerate(outline.words):
        inside = start <= node < stop
        if outline.relations[node] in ("fixed", "flat", "goeswith") and inside != (start <= word.head < stop):
            return True
        if inside and word.feats:
            if outline.feature(node, "PronType") in ("Int", "Neg") or outline.feature(node, "Reflex"):
                return True
            if outline.feature(node, "PronType") == "Rel" and not outline.dependents(_top(outline, start, stop), "acl"):
                return True
    return False


def _top(outline: Outline, start: int, stop: int) -> int:
    return next(node for node in range(start, stop) if not start <= outline.words[node].head < stop)


def _onset(form: str) -> str:
    """Whether a word starts with a vowel, before which *le* and *que* would lose theirs."""
    letter = unicodedata.normalize("NFD", form)[:1]
    return "h" if letter == "h" else "vowel" if letter in "aeiouyœ" else "consonant"
