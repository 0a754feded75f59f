"""How likely a graft is to lose the sense, by the place that takes it and by the phrase that is lent.

These are costs, as in `markos.grammar.twins`, and follow the same regression.
"""

from markos.english.survey import Survey
from markos.syntax.outline import Kind, Site

_PLACES = {
    (Kind.NOUN_PHRASE, "obj"): 1.4,
    (Kind.NOUN_PHRASE, "conj"): 3.0,
    (Kind.WORD, "obj"): 1.0,
    (Kind.PREDICATE, "advcl"): 2.4,
    (Kind.PREDICATE, "root"): 0.4,
    (Kind.CLAUSE, "root"): 1.3,
}
_WORDS = {"NOUN": 0.5, "CCONJ": 0.6, "ADV": 0.4}  # the more that a twin says, the more can clash


def weighed(survey: Survey, node: int, site: Site) -> Site:
    words = survey.words
    as_twin = sum(_WORDS.get(word.upos, 0) for word in words[site.start : site.stop]) * (site.kind != Kind.WORD)
    if site.kind == Kind.PREDICATE:  # what a thing *is* seldom holds for another
        as_twin += 2.0 * (words[node].upos == "NOUN") - 0.8 * (survey.outline.stops[node] > site.stop)
    as_place = _PLACES.get((site.kind, survey.relations[node]), 0)
    if site.kind == Kind.NOUN_PHRASE:
        as_place -= 1.2 * survey.reference.is_person(node)
    as_place += 0.3 * survey.outline.doubt(0, len(words))
    return site._replace(risk=site.risk + as_place, twin_risk=0.8 * site.risk + as_twin)
