"""The traits of an English site that say how well it takes a graft, and how well it serves as one."""

from markos.language.english.sentence import Sentence
from markos.language.site import Site, SiteKind


def add_traits(sentence: Sentence, node: int, site: Site) -> None:
    """`node` heads the site."""
    outline, relation, traits = sentence.outline, sentence.relations[node], site.traits
    classes = [word.upos for word in sentence.words[site.start : site.stop]]
    traits.update(
        doubts_outside=outline.doubt(0, len(sentence.words)) - outline.doubt(site.start, site.stop),
        is_object=relation == "obj",
        is_conjunct=relation == "conj",
        is_adverbial=relation == "advcl",
        is_root=relation == "root",
        is_noun=outline.upos(node) == "NOUN",
        nouns=classes.count("NOUN"),
        conjunctions=classes.count("CCONJ"),
        adverbs=classes.count("ADV"),
    )
    if site.kind == SiteKind.NOUN_PHRASE:
        traits["is_person"] = sentence.reference.is_person(node)
    if site.kind in (SiteKind.PREDICATE, SiteKind.CLAUSE):
        staying = (each for each in outline.dependents(node, "advcl") if not site.start <= each < site.stop)
        traits.update(
            before_afterthought=outline.form(site.stop) == "," and outline.upos(site.stop + 1) != "CCONJ",
            leaves_condition=any(outline.markers(each) not in ("", "when", "as") for each in staying),
            leaves_dependents=outline.stops[node] > site.stop,
            is_passive=any(sentence.words[each].relation == "aux:pass" for each in sentence.helpers(node)),
            is_past_perfect="had" in sentence.forms[site.start : site.start + 3],
            may_be_participle=_may_be_participle(sentence, node),
        )


def _may_be_participle(sentence: Sentence, node: int) -> bool:
    """A parser takes *made* for a past tense in *a coat, cut short and made of wool*."""
    word = sentence.words[node]
    if word.xpos != "VBD" or sentence.outline.dependents(node, "nsubj", "obj", "ccomp", "xcomp"):
        return False
    earlier = sentence.words[max(word.head, 0) + 1 : node]
    return sentence.relations[node] != "conj" or word.doubtful or any(each.xpos == "VBN" for each in earlier)
