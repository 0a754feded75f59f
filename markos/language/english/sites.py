"""Where an English sentence can take a graft, and what a donor has to share with the phrase that it replaces.

A key holds what grammar demands. It looks at the words on either side as well as the tree, since a parse may be wrong.
"""

from collections.abc import Callable, Iterator

from markos.language.english import lexicon
from markos.language.english.clauses import clauses, predicates
from markos.language.english.nouns import noun_phrases
from markos.language.english.optional import asides, openers
from markos.language.english.sentence import Sentence
from markos.language.english.traits import add_traits
from markos.language.site import Site, SiteKind
from markos.syntax.outline import Outline
from markos.syntax.tree import NO_HEAD


def english_sites(outline: Outline, cast: dict[str, str]) -> list[Site]:
    sentence = Sentence(outline, cast)
    found: dict[object, Site] = {}
    for node, word in enumerate(outline.words):
        finders = _BY_CLASS.get(word.upos, ())
        if word.upos == "VERB" or outline.dependents(node, "cop"):
            finders = (predicates, clauses, *finders)
        for find in finders:
            for site in filter(None, find(sentence, node)):
                if not (site.is_only_donor and site[:4] in found):
                    add_traits(sentence, node, site)
                    found[site[:4]] = site
    return [*found.values(), *openers(sentence), *asides(sentence)]


def _modifiers(sentence: Sentence, node: int) -> Iterator[Site | None]:
    word, form = sentence.words[node], sentence.forms[node]
    if form in lexicon.GRAMMATICAL_MODIFIERS or word.head == NO_HEAD or not word.form[0].islower():
        return
    head = sentence.words[word.head]
    if word.relation == "amod" and word.xpos == "JJ" and head.upos == "NOUN" and word.head == node + 1:
        key = f"adjective {sentence.reference.is_person(word.head)}"
    elif word.relation == "advmod" and form.endswith("ly") and head.upos in ("VERB", "ADJ"):
        key = f"adverb {head.upos} {node < word.head} {node == sentence.outline.starts[word.head]}"
    else:
        return
    if not sentence.outline.children[node]:
        yield sentence.site(sentence.outline.span(node, []), SiteKind.MODIFIER, key, node, sentence.forms[word.head])


def _frame(outline: Outline, verb: int) -> str:
    """A verb's valency, with every preposition of place alike: what sleeps *by* a fire can sit *near* it."""
    return " ".join("place" if word in lexicon.PLACE_WORDS else word for word in outline.valency(verb).split())


def _lone_words(sentence: Sentence, node: int) -> Iterator[Site | None]:
    outline, word, form = sentence.outline, sentence.words[node], sentence.forms[node]
    if word.upos == "NOUN" and form not in lexicon.GRAMMATICAL_NOUNS and sentence.relations[node] != "compound":
        determiners = [sentence.forms[child] for child in outline.dependents(node, "det")]
        owned = any(sentence.words[child].relation == "nmod:poss" for child in outline.children[node])
        article = "the" if owned else "a" if determiners == ["an"] else " ".join(determiners)
        clauses = ",".join(map(outline.markers, outline.dependents(node, "acl")))
        sort = "time" if form in lexicon.TIME_NOUNS else sentence.reference.is_person(node)
        if not article and word.xpos == "NN":
            return  # only some nouns can go without an article
        key = f"{article} {clauses} {sort}"
    elif word.upos == "VERB" and form not in lexicon.BE | lexicon.HAVE | lexicon.DO and not sentence.has_gap(node):
        key = f"{sentence.verb_form(node) if sentence.finite(node) != node else ''} {_frame(outline, node)}"
    elif word.upos == "ADJ" and form not in lexicon.GRAMMATICAL_MODIFIERS and form[0].isalpha():
        key = f"{word.relation == 'amod'} {outline.valency(node)}"
    else:
        return
    # A word that governs what follows it seldom shares all of its habits with another.
    governs = word.upos != "NOUN" and (word.relation != "amod" or outline.stops[node] > node + 1)
    anchor = sentence.subject(node) if word.upos == "VERB" else word.head
    span = outline.span(node, [])
    yield sentence.site(span, SiteKind.WORD, f"{word.xpos} {key}", node, sentence.generic_word(anchor), governs=governs)


_BY_CLASS: dict[str, tuple[Callable[[Sentence, int], Iterator[Site | None]], ...]] = {
    "NOUN": (noun_phrases, _lone_words),
    "PROPN": (noun_phrases,),
    "PRON": (noun_phrases,),
    "VERB": (_lone_words,),
    "ADJ": (_modifiers, _lone_words),
    "ADV": (_modifiers,),
}
