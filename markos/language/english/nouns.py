"""Sites that are noun phrases. A preposition stays outside, in the sentence that takes the graft."""

from collections.abc import Iterator

from markos.language.english import lexicon
from markos.language.english.sentence import FINITE, NOUNS, Sentence
from markos.language.site import Site, SiteKind

_TELLING = ("of", "to", "that", "than", "as", "PRON", "DET", "ADJ", "VERB", "hanging")  # when one follows the phrase
_BEFORE_NOUN = ("det", "amod", "nummod", "compound", "nmod", "advmod")


def noun_phrases(sentence: Sentence, node: int) -> Iterator[Site | None]:
    outline, word, form = sentence.outline, sentence.words[node], sentence.forms[node]
    if word.upos not in NOUNS or sentence.helpers(node) or outline.dependents(node, "nsubj"):
        return
    if word.upos == "PRON" and (form not in ("he", "she", "they", "him", "her") or sentence.reference.is_echo(node)):
        return
    role = _role(sentence, node)
    if role is None:
        return
    inner = [child for child in outline.children[node] if not outline.is_mark[child]]
    openers = [child for child in inner if child < node and sentence.relations[child] in ("case", "cc", "mark")]
    inner = [child for child in inner if child > max(openers, default=-1)]
    lefts = [child for child in inner if child < node or sentence.relations[child] == "flat"]
    if any(sentence.relations[child] not in (*_BEFORE_NOUN, "flat") for child in lefts):
        return
    is_subject = role.startswith("subject")
    subject = None if is_subject else sentence.subject(node)
    key = f"{role} {_sort(sentence, node, lefts)}"
    for dependents in (inner, lefts):
        span = outline.span(node, dependents)
        if span is None or not _stands_alone(sentence, *span) or not _is_well_formed(sentence, node, *span):
            continue
        # A parser often hangs a preposition from the noun before it, when it belongs to the verb.
        inside = range(node + 1, span[1])
        prepositions = sum(outline.upos(at) == "ADP" and sentence.forms[at] != "of" for at in inside)
        traits = {"is_pronoun": word.upos == "PRON", "inner_prepositions": prepositions}
        if dependents != inner:
            if word.upos != "NOUN" or form in lexicon.GRAMMATICAL_NOUNS:
                continue
            article = " ".join(sentence.forms[child][:1] for child in outline.dependents(node, "det"))
            key += f" {article} before {outline.form(span[1])} {sentence.relations[inner[len(lefts)]]}"
            traits["leaves_dependents"] = True
        elif not is_subject and sentence.ending(span[1]) in _TELLING:
            key += f" before {sentence.ending(span[1])}"
        governor = sentence.words[node].head
        yield sentence.site(span, SiteKind.NOUN_PHRASE, key, node, sentence.generic_word(governor), subject, **traits)


def _role(sentence: Sentence, node: int) -> str | None:
    """The place that a noun phrase fills, or None where it can't be changed."""
    outline, word = sentence.outline, sentence.words[node]
    relation, governor = sentence.relations[node], word.head
    preposition = outline.markers(node)
    if relation == "nsubj" and not preposition:
        referent = sentence.reference.referent(node)
        if sentence.reference.is_echoed(node) or referent in ("I", "you") or outline.dependents(governor, "expl"):
            return None
        finite = sentence.finite(governor)
        if finite is None or not sentence.is_indicative(finite, node):
            return None
        plural = referent in ("we", "they")
        if plural != (sentence.agreement(finite, node) == "plural"):
            return None
        return f"subject {'plural' if plural else 'singular'} {'after' if node > finite else 'before'}"
    if relation in ("obj", "iobj") and not preposition and node > governor:
        if word.upos == "PRON" or outline.form(outline.starts[node] - 1) == sentence.forms[governor]:
            is_one_of_two = outline.valency(governor).count("obj") > 1 or outline.dependents(governor, "xcomp")
            return f"object of {sentence.forms[governor]}" if is_one_of_two else "object"
        return "object after particle"
    if relation in ("obl", "nmod") and preposition and word.relation != "nmod:poss":
        counted = sentence.forms[governor] in lexicon.GRAMMATICAL_NOUNS or outline.upos(governor) != "NOUN"
        if preposition == "of" and relation == "nmod" and counted:
            return f"{sentence.forms[governor]} of"
        return preposition
    if relation == "conj" and outline.upos(governor) in NOUNS and word.upos != "PRON":
        return f"conjunct {preposition}"
    return None


def _sort(sentence: Sentence, node: int, lefts: list[int]) -> str:
    """Noun phrases of one sort suit the same places."""
    form, reference = sentence.forms[node], sentence.reference
    number = "plural" if reference.is_plural(node) else "singular"
    if sentence.words[node].upos == "PRON":
        return f"{number} person"
    first = sentence.forms[sentence.outline.starts[lefts[0]]] if lefts and lefts[0] < node else ""
    negative = " no" * (first in lexicon.NEGATORS)
    if form in lexicon.TIME_NOUNS or form in lexicon.GRAMMATICAL_NOUNS:
        return f"{form}{negative}"
    if reference.is_person(node):
        return f"{number} person{negative}"
    if sentence.words[node].upos == "PROPN":
        return f"{number} name {first == 'the'}"
    if not lefts and number == "singular" and not sentence.outline.dependents(node, "nmod", "conj", "acl"):
        return f"bare {form}"  # often half of an idiom: by heart, take leave
    return f"{number} thing{negative}"


def _is_well_formed(sentence: Sentence, node: int, start: int, stop: int) -> bool:
    """False where the parser may have swept words into the noun phrase that are no part of it."""
    outline, inside = sentence.outline, range(start, stop)
    after = [child for child in outline.children[node] if node < child < stop and not outline.is_mark[child]]
    if any(sentence.relations[child] not in ("nmod", "conj", "flat", "appos", "acl", "nummod") for child in after):
        return False
    if (
        outline.upos(node) != "NOUN"
        and any(sentence.relations[child] == "nmod" for child in after)
        and outline.upos(stop - 1) != "PROPN"
    ):
        return False
    if any(sentence.words[at].xpos in FINITE for at in inside):
        return any(sentence.forms[at] in ("who", "whom", "whose", "which", "that") for at in inside)
    return outline.upos(stop - 1) in (*NOUNS, "NUM")


def _stands_alone(sentence: Sentence, start: int, stop: int) -> bool:
    """False where the parser may have left a part of the noun phrase outside it."""
    outline = sentence.outline
    before = sentence.words[start - 1].xpos if start else ""
    return (
        before not in ("DT", "PDT", "PRP$", "POS", "JJ", "JJR", "JJS", "CD", "WDT", "WP$", "$")
        and outline.form(start - 1) not in ("how", "what", "so", "too", "very", "quite")
        and outline.upos(stop) not in ("NOUN", "PROPN", "NUM")
        and outline.form(stop) not in ("all", "both", "each", "else", "enough", "ago")
        and not any(form in lexicon.WH_WORDS for form in sentence.forms[start : start + 1])
    )
