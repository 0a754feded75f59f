"""What a clause can do without or take on: asides that may be left out, and openers such as *the next morning*."""

from collections.abc import Iterator

from markos.language.english import lexicon
from markos.language.english.bonds import holds
from markos.language.english.reference import DATE
from markos.language.english.sentence import FINITE, Sentence
from markos.language.site import Site, SiteKind

_LONGEST_ASIDE, _LONGEST_OPENER = 7, 9  # tokens
_BINDS_NEXT = lexicon.ARTICLES | lexicon.NEGATORS
_NEED_ADJECTIVE = lexicon.GRAMMATICAL_NOUNS | lexicon.TIME_NOUNS
_DATING = lexicon.TIME_NOUNS | {"later", "then", "now", "soon", "once", "finally", "always", "never", "ago"}


def asides(sentence: Sentence) -> Iterator[Site]:
    """Leaving one out ends a copied run with less risk than any graft."""
    outline = sentence.outline
    for node in range(1, len(sentence.words) - 1):
        span = _spare_word(sentence, node) or _parenthesis(sentence, node)
        if span is None or span[1] - span[0] > _LONGEST_ASIDE or not holds(sentence.bonds, *span):
            continue
        start, stop = span
        if stop == len(sentence.words) or not (sentence.words[stop - 1].space_after or outline.is_mark[stop]):
            continue
        is_needed = any(start <= word.head < stop for at, word in enumerate(sentence.words) if not start <= at < stop)
        marks = outline.is_mark[start]
        if not is_needed and outline.can_cut(start + marks, stop - marks):
            yield Site(start, stop, SiteKind.ASIDE, "", "", "", {"doubts_around": outline.doubt(start - 1, stop + 1)})


def _spare_word(sentence: Sentence, node: int) -> tuple[int, int] | None:
    outline, word, form = sentence.outline, sentence.words[node], sentence.forms[node]
    if form == "that" and word.relation == "mark":  # she said (that) he had gone
        verb = sentence.words[word.head].head
        is_spare = verb == node - 1 and sentence.forms[verb] in lexicon.REPORTING and outline.upos(node + 1) == "PRON"
        return (node, node + 1) if is_spare and sentence.relations[word.head] == "ccomp" else None
    if word.relation not in ("amod", "advmod") or word.head < node or outline.children[node]:
        return None
    before, head = sentence.forms[node - 1], sentence.words[word.head]
    if outline.is_mark[node - 1] or outline.is_mark[node + 1] or before in _BINDS_NEXT:
        return None
    if "CCONJ" in (outline.upos(node - 1), outline.upos(node + 1)) or not word.form.islower():
        return None
    if word.relation == "amod":
        # *In a low voice* needs its adjective. A thing that is already known, as *the old boat* is, doesn't.
        is_known = before == "the" or sentence.words[node - 1].xpos in ("PRP$", "POS")
        is_known = is_known or (head.xpos == "NNS" and head.relation in ("nsubj", "obj"))
        is_known = (is_known or outline.upos(node + 1) == "ADJ") and outline.upos(node - 1) not in ("ADV", "ADP")
        is_spare = is_known and word.xpos == "JJ" and head.upos == "NOUN" and form not in lexicon.GRAMMATICAL_MODIFIERS
        is_spare = is_spare and sentence.forms[word.head] not in _NEED_ADJECTIVE
    else:
        is_manner = form.endswith("ly") and form not in lexicon.NEGATORS and form != "only"
        is_spare = head.upos in ("VERB", "ADJ") and (form in lexicon.SPARE_ADVERBS or is_manner)
        is_spare = is_spare and head.relation != "amod" and outline.upos(node - 1) != "ADV"
        ends_range = before == "to" and outline.upos(node - 2) in ("ADJ", "ADV")  # mildly to badly hurt
        is_spare = is_spare and not ends_range
    return (node, node + 1) if is_spare else None


def _parenthesis(sentence: Sentence, node: int) -> tuple[int, int] | None:
    """A phrase in brackets, or between commas after a subject."""
    outline = sentence.outline
    start, stop = outline.starts[node] - 1, outline.stops[node] + 1
    if start < 1 or outline.is_mark[node] or outline.is_mark[start - 1]:
        return None
    marks = outline.form(start) + outline.form(stop - 1)
    if marks == ",," and sentence.relations[node] in (
        "appos",
        "acl",
        "advmod",
        "obl",
        "advcl",
        "discourse",
        "vocative",
    ):
        follows_subject = any(outline.stops[each] in (start, stop - 1) for each in _subjects(sentence, stop))
        return (start, stop) if follows_subject and "," not in sentence.forms[:start] else None
    return (start, stop) if marks == "()" and sentence.words[start - 1].space_after else None


def _subjects(sentence: Sentence, verb: int) -> list[int]:
    if verb >= len(sentence.words) or sentence.words[verb].xpos not in FINITE:
        return []
    is_helper = sentence.relations[verb] in ("aux", "cop")
    return sentence.outline.dependents(sentence.words[verb].head if is_helper else verb, "nsubj")


def openers(sentence: Sentence) -> Iterator[Site]:
    """The words before the main subject, with their comma, or the empty place where some could stand."""
    outline, root = sentence.outline, sentence.outline.root
    finite, subjects = sentence.finite(root), outline.dependents(root, "nsubj", "expl")
    if finite is None or not subjects or subjects[0] > finite or sentence.words[finite].xpos == "MD":
        return
    start, stop = outline.starts[root], outline.starts[subjects[0]]
    if not sentence.words[start].form[0].isupper() or not lexicon.WH_WORDS.isdisjoint(
        sentence.forms[start : finite + 1]
    ):
        return
    if outline.dependents(root, "ccomp", "parataxis") and sentence.forms[root] in lexicon.SAYING and stop > start:
        return
    if "?" in sentence.forms or outline.upos(stop) not in ("PRON", "DET", "PROPN", "NOUN", "ADJ"):
        return
    if start == stop:
        offers = sentence.reference.offers(start, stop, None)
        names = sentence.reference.names(start, stop)[1]
        site: Site | None = Site(
            start, stop, SiteKind.OPENER, "", "", sentence.generic_word(root), {}, 0, offers, 0, names
        )
    else:
        site = _opener(sentence, start, stop)
    if site:
        is_dated = not _DATING.isdisjoint(sentence.forms[stop:]) or outline.dependents(root, "advcl")
        tense = "past" if sentence.words[finite].xpos == "VBD" else "present"
        yield site._replace(stop=stop, key=tense, other_names=site.other_names | DATE * bool(is_dated))


def _opener(sentence: Sentence, start: int, stop: int) -> Site | None:
    outline = sentence.outline
    first = next(child for child in outline.children[outline.root] if not outline.is_mark[child])
    has_comma = outline.form(stop - 1) == ","
    span = outline.span(first, outline.children[first])
    if span != (start, stop - has_comma) or stop - start > _LONGEST_OPENER:
        return None
    phrase, marker = " ".join(sentence.forms[start : stop - has_comma]), outline.markers(first)
    is_time = sentence.forms[first] in lexicon.TIME_NOUNS or sentence.forms[first].isdecimal()
    is_time = marker in ("after", "during") or (is_time and marker in ("", "in", "on", "at"))
    is_time = is_time and sentence.relations[first] == "obl" and sentence.words[stop - 1].space_after
    if not (is_time or (has_comma and (phrase in lexicon.OPENERS or phrase.startswith("according to ")))):
        return None
    site = sentence.site(span, SiteKind.OPENER, "", first, sentence.generic_word(outline.root))
    return site and site._replace(names=site.names | DATE * is_time)
