"""How likely a graft is to lose the sense, by the place that takes it and by the phrase that is lent.

These are costs, as in `markos.graft.twins`, and follow the same regression.
"""

from markos.language.english.survey import Survey
from markos.syntax.outline import Kind, Site

_PLACES = {
    (Kind.NOUN_PHRASE, "obj"): 1.1,
    (Kind.NOUN_PHRASE, "conj"): 3.0,
    (Kind.WORD, "obj"): 1.0,
    (Kind.PREDICATE, "advcl"): 1.4,
    (Kind.PREDICATE, "root"): 0.4,
    (Kind.CLAUSE, "root"): 1.3,
}
_WORDS = {"NOUN": 0.3, "CCONJ": 0.6, "ADV": 0.4}  # the more that a twin says, the more can clash


def weighed(survey: Survey, node: int, site: Site) -> Site:
    risk, twin_risk = site.risk + _as_place(survey, node, site), 0.8 * site.risk + _as_twin(survey, node, site)
    return site._replace(risk=risk, twin_risk=twin_risk)


def _as_place(survey: Survey, node: int, site: Site) -> float:
    outline = survey.outline
    risk = _PLACES.get((site.kind, survey.relations[node]), 0)
    risk += 0.4 * (outline.doubt(0, len(survey.words)) - outline.doubt(site.start, site.stop))
    if site.kind == Kind.NOUN_PHRASE:
        risk -= 1.2 * survey.reference.is_person(node)
    if site.kind in (Kind.PREDICATE, Kind.CLAUSE):
        # What stays behind was said of the old words: an afterthought, or an *if* or a *though*.
        risk += 1.8 * (outline.form(site.stop) == "," and outline.upos(site.stop + 1) != "CCONJ")
        staying = (each for each in outline.dependents(node, "advcl") if not site.start <= each < site.stop)
        risk += 1.6 * any(outline.markers(each) not in ("", "when", "as") for each in staying)
    if site.kind == Kind.PREDICATE:
        helpers = survey.helpers(node)
        risk += 2.0 * any(survey.words[each].relation == "aux:pass" for each in helpers)
        risk += 2.0 * ("had" in survey.forms[site.start : site.start + 3])
    return risk


def _as_twin(survey: Survey, node: int, site: Site) -> float:
    risk = sum(_WORDS.get(word.upos, 0) for word in survey.words[site.start : site.stop]) * (site.kind != Kind.WORD)
    if site.kind == Kind.PREDICATE:
        risk += 2.4 * (survey.words[node].upos == "NOUN")  # what one thing *is* seldom holds for another
        risk += 3.0 * _may_be_participle(survey, node)
        risk -= 0.8 * (survey.outline.stops[node] > site.stop)
    return risk


def _may_be_participle(survey: Survey, node: int) -> bool:
    """A parser takes *made* for a past tense in *a coat, cut short and made of wool*."""
    outline = survey.outline
    if survey.words[node].xpos != "VBD" or outline.dependents(node, "nsubj", "obj", "ccomp", "xcomp"):
        return False
    earlier = survey.words[max(survey.words[node].head, 0) + 1 : node]
    return survey.relations[node] != "conj" or survey.words[node].doubtful or any(w.xpos == "VBN" for w in earlier)
