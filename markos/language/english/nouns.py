"""Sites that are noun phrases. A preposition stays outside, in the sentence that takes the graft."""

from collections.abc import Iterator

from markos.language.english import lexicon
from markos.language.english.survey import FINITE, NOUNS, Survey
from markos.syntax.outline import Kind, Site

_TELLING = ("of", "to", "that", "than", "as", "PRON", "DET", "ADJ", "VERB", "hanging")  # when one follows the phrase
_BEFORE_NOUN = ("det", "amod", "nummod", "compound", "nmod", "advmod")


def noun_phrases(survey: Survey, node: int) -> Iterator[Site | None]:
    outline, word, form = survey.outline, survey.words[node], survey.forms[node]
    if word.upos not in NOUNS or survey.helpers(node) or outline.dependents(node, "nsubj"):
        return
    if word.upos == "PRON" and (form not in ("he", "she", "they", "him", "her") or survey.reference.is_echo(node)):
        return
    role = _role(survey, node)
    if role is None:
        return
    inner = [child for child in outline.children[node] if not outline.is_mark[child]]
    openers = [child for child in inner if child < node and survey.relations[child] in ("case", "cc", "mark")]
    inner = [child for child in inner if child > max(openers, default=-1)]
    lefts = [child for child in inner if child < node or survey.relations[child] == "flat"]
    if any(survey.relations[child] not in (*_BEFORE_NOUN, "flat") for child in lefts):
        return
    is_subject = role.startswith("subject")
    subject = None if is_subject else survey.subject(node)
    key = f"{role} {_sort(survey, node, lefts)}"
    for dependents in (inner, lefts):
        span = outline.span(node, dependents)
        if span is None or not _stands_alone(survey, *span) or not _is_well_formed(survey, node, *span):
            continue
        # A parser often hangs a preposition from the noun before it, when it belongs to the verb.
        inside = range(node + 1, span[1])
        risk = 0.7 * (word.upos == "PRON") + 0.6 * sum(
            outline.upos(at) == "ADP" and survey.forms[at] != "of" for at in inside
        )
        if dependents != inner:
            if word.upos != "NOUN" or form in lexicon.GRAMMATICAL_NOUNS:
                continue
            article = " ".join(survey.forms[child][:1] for child in outline.dependents(node, "det"))
            key += f" {article} before {outline.form(span[1])} {survey.relations[inner[len(lefts)]]}"
            risk += 0.7
        elif not is_subject and survey.ending(span[1]) in _TELLING:
            key += f" before {survey.ending(span[1])}"
        governor = survey.words[node].head
        yield survey.site(span, Kind.NOUN_PHRASE, key, node, survey.gist(governor), subject, risk)


def _role(survey: Survey, node: int) -> str | None:
    """The place that a noun phrase fills, or None where it can't be changed."""
    outline, word = survey.outline, survey.words[node]
    relation, governor = survey.relations[node], word.head
    preposition = outline.markers(node)
    if relation == "nsubj" and not preposition:
        referent = survey.reference.referent(node)
        if survey.reference.is_echoed(node) or referent in ("I", "you") or outline.dependents(governor, "expl"):
            return None
        finite = survey.finite(governor)
        if finite is None or not survey.is_indicative(finite, node):
            return None
        plural = referent in ("we", "they")
        if plural != (survey.agreement(finite, node) == "plural"):
            return None
        return f"subject {'plural' if plural else 'singular'} {'after' if node > finite else 'before'}"
    if relation in ("obj", "iobj") and not preposition and node > governor:
        if word.upos == "PRON" or outline.form(outline.starts[node] - 1) == survey.forms[governor]:
            is_one_of_two = outline.valency(governor).count("obj") > 1 or outline.dependents(governor, "xcomp")
            return f"object of {survey.forms[governor]}" if is_one_of_two else "object"
        return "object after particle"
    if relation in ("obl", "nmod") and preposition and word.relation != "nmod:poss":
        counted = survey.forms[governor] in lexicon.GRAMMATICAL_NOUNS or outline.upos(governor) != "NOUN"
        if preposition == "of" and relation == "nmod" and counted:
            return f"{survey.forms[governor]} of"
        return preposition
    if relation == "conj" and outline.upos(governor) in NOUNS and word.upos != "PRON":
        return f"conjunct {preposition}"
    return None


def _sort(survey: Survey, node: int, lefts: list[int]) -> str:
    """Noun phrases of one sort suit the same places."""
    form, reference = survey.forms[node], survey.reference
    number = "plural" if reference.is_plural(node) else "singular"
    if survey.words[node].upos == "PRON":
        return f"{number} person"
    first = survey.forms[survey.outline.starts[lefts[0]]] if lefts and lefts[0] < node else ""
    negative = " no" * (first in lexicon.NEGATORS)
    if form in lexicon.TIME_NOUNS or form in lexicon.GRAMMATICAL_NOUNS:
        return f"{form}{negative}"
    if reference.is_person(node):
        return f"{number} person{negative}"
    if survey.words[node].upos == "PROPN":
        return f"{number} name {first == 'the'}"
    if not lefts and number == "singular" and not survey.outline.dependents(node, "nmod", "conj", "acl"):
        return f"bare {form}"  # often half of an idiom: by heart, take leave
    return f"{number} thing{negative}"


def _is_well_formed(survey: Survey, node: int, start: int, stop: int) -> bool:
    """False where the parser may have swept words into the noun phrase that are no part of it."""
    outline, inside = survey.outline, range(start, stop)
    after = [child for child in outline.children[node] if node < child < stop and not outline.is_mark[child]]
    if any(survey.relations[child] not in ("nmod", "conj", "flat", "appos", "acl", "nummod") for child in after):
        return False
    if (
        outline.upos(node) != "NOUN"
        and any(survey.relations[child] == "nmod" for child in after)
        and outline.upos(stop - 1) != "PROPN"
    ):
        return False
    if any(survey.words[at].xpos in FINITE for at in inside):
        return any(survey.forms[at] in ("who", "whom", "whose", "which", "that") for at in inside)
    return outline.upos(stop - 1) in (*NOUNS, "NUM")


def _stands_alone(survey: Survey, start: int, stop: int) -> bool:
    """False where the parser may have left a part of the noun phrase outside it."""
    outline = survey.outline
    before = survey.words[start - 1].xpos if start else ""
    return (
        before not in ("DT", "PDT", "PRP$", "POS", "JJ", "JJR", "JJS", "CD", "WDT", "WP$", "$")
        and outline.form(start - 1) not in ("how", "what", "so", "too", "very", "quite")
        and outline.upos(stop) not in ("NOUN", "PROPN", "NUM")
        and outline.form(stop) not in ("all", "both", "each", "else", "enough", "ago")
        and not any(form in lexicon.WH_WORDS for form in survey.forms[start : start + 1])
    )
