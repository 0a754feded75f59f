"""Where an English sentence can take a graft, and what a twin has to share with the phrase that it replaces.

A key holds what grammar demands. It looks at the words on either side as well as the tree, since a parse may be wrong.
"""

from collections.abc import Callable, Iterator, Sequence

from markos.language.english import lexicon
from markos.language.english.clauses import clauses, predicates
from markos.language.english.nouns import noun_phrases
from markos.language.english.optional import asides, openers
from markos.language.english.risks import weighed
from markos.language.english.survey import Survey
from markos.syntax.outline import Kind, Outline, Site
from markos.syntax.tree import NO_HEAD, Tree


def has_penn_tags(trees: Sequence[Tree]) -> bool:
    """These rules read Penn Treebank tags, which the parsers give but a CoNLL-U file may not."""
    verbs = [word.xpos for tree in trees[:200] for word in tree if word.upos in ("VERB", "AUX")]
    return 2 * sum(tag.startswith(("VB", "MD")) for tag in verbs) >= len(verbs)


def english_sites(outline: Outline, cast: dict[str, str]) -> list[Site]:
    survey = Survey(outline, cast)
    found: dict[object, Site] = {}
    for node, word in enumerate(outline.words):
        finders = _BY_CLASS.get(word.upos, ())
        if word.upos == "VERB" or outline.dependents(node, "cop"):
            finders = (predicates, clauses, *finders)
        for find in finders:
            for site in filter(None, find(survey, node)):
                if not (site.only_lends and site[:4] in found):
                    found[site[:4]] = weighed(survey, node, site)
    return [*found.values(), *openers(survey), *asides(survey)]


def _modifiers(survey: Survey, node: int) -> Iterator[Site | None]:
    word, form = survey.words[node], survey.forms[node]
    if form in lexicon.GRAMMATICAL_MODIFIERS or word.head == NO_HEAD or not word.form[0].islower():
        return
    head = survey.words[word.head]
    if word.relation == "amod" and word.xpos == "JJ" and head.upos == "NOUN" and word.head == node + 1:
        key = f"adjective {survey.reference.is_person(word.head)}"
    elif word.relation == "advmod" and form.endswith("ly") and head.upos in ("VERB", "ADJ"):
        key = f"adverb {head.upos} {node < word.head} {node == survey.outline.starts[word.head]}"
    else:
        return
    if not survey.outline.children[node]:
        yield survey.site(survey.outline.span(node, []), Kind.MODIFIER, key, node, survey.forms[word.head])


def _frame(outline: Outline, verb: int) -> str:
    """A verb's valency, with every preposition of place alike: what sleeps *by* a fire can sit *near* it."""
    return " ".join("place" if word in lexicon.PLACE_WORDS else word for word in outline.valency(verb).split())


def _lone_words(survey: Survey, node: int) -> Iterator[Site | None]:
    outline, word, form = survey.outline, survey.words[node], survey.forms[node]
    if word.upos == "NOUN" and form not in lexicon.GRAMMATICAL_NOUNS and survey.relations[node] != "compound":
        determiners = [survey.forms[child] for child in outline.dependents(node, "det")]
        owned = any(survey.words[child].relation == "nmod:poss" for child in outline.children[node])
        article = "the" if owned else "a" if determiners == ["an"] else " ".join(determiners)
        clauses = ",".join(map(outline.markers, outline.dependents(node, "acl")))
        sort = "time" if form in lexicon.TIME_NOUNS else survey.reference.is_person(node)
        if not article and word.xpos == "NN":
            return  # only some nouns can go without an article
        key = f"{article} {clauses} {sort}"
    elif word.upos == "VERB" and form not in lexicon.BE | lexicon.HAVE | lexicon.DO and not survey.has_gap(node):
        key = f"{survey.verb_form(node) if survey.finite(node) != node else ''} {_frame(outline, node)}"
    elif word.upos == "ADJ" and form not in lexicon.GRAMMATICAL_MODIFIERS and form[0].isalpha():
        key = f"{word.relation == 'amod'} {outline.valency(node)}"
    else:
        return
    # A word that governs what follows it seldom shares all of its habits with another.
    risk = 1.2 * (word.upos != "NOUN" and (word.relation != "amod" or outline.stops[node] > node + 1))
    anchor = survey.subject(node) if word.upos == "VERB" else word.head
    span = outline.span(node, [])
    yield survey.site(span, Kind.WORD, f"{word.xpos} {key}", node, survey.gist(anchor), None, risk)


_BY_CLASS: dict[str, tuple[Callable[[Survey, int], Iterator[Site | None]], ...]] = {
    "NOUN": (noun_phrases, _lone_words),
    "PROPN": (noun_phrases,),
    "PRON": (noun_phrases,),
    "VERB": (_lone_words,),
    "ADJ": (_modifiers, _lone_words),
    "ADV": (_modifiers,),
}
