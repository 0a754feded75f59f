"""Where a long predicate or clause could have stopped. Short donors and short patterns make the best sentences."""

from markos.language.english import lexicon
from markos.language.english.sentence import Sentence

_SPARE_CLAUSES = ("when", "after", "before", "because", "while", "although", "though", "until", "since")
_SPARE_TIMES = ("in", "on", "at", "during", "after", "before", "since", "until")
_AWAIT_CLAUSE = lexicon.WH_WORDS | {"as", "if", "that"}
_CAN_GO = ("obl", "advcl", "acl", "nmod", "appos", "advmod", "parataxis", "punct")


def early_stop(sentence: Sentence, node: int, start: int, stop: int) -> int | None:
    """The first place in the phrase of `node` after which all is afterthought: *sold the boat(, which leaked)*."""
    outline, words = sentence.outline, sentence.words
    taken = [child for child in outline.dependents(node, "obj", "obl", "xcomp", "ccomp") if child > node]
    if (not taken and words[node].upos == "VERB") or outline.doubt(node, stop):
        return None
    needed = min(taken, default=node)
    for later in range(needed + 1, stop):
        cut = outline.starts[later] - (outline.form(outline.starts[later] - 1) in (",", "("))
        if cut <= needed or words[later].head >= cut or not _is_afterthought(sentence, later, cut):
            continue
        lost = (at for at in range(cut, stop) if start <= words[at].head < cut)
        is_whole = all(start <= words[at].head < cut for at in range(start, cut) if at != node)
        is_whole = is_whole and words[cut - 1].upos != "VERB"  # which may have lost its object
        is_whole = is_whole and _AWAIT_CLAUSE.isdisjoint(sentence.forms[node:cut])
        if is_whole and outline.can_cut(start, cut) and all(_can_go(sentence, at, node) for at in lost):
            return cut
    return None


def _is_afterthought(sentence: Sentence, node: int, cut: int) -> bool:
    relation, form, marker = sentence.relations[node], sentence.forms[node], sentence.outline.markers(node)
    if sentence.outline.is_mark[cut]:
        return relation in ("advcl", "acl", "obl", "nmod") and not sentence.outline.is_mark[cut - 1]
    if relation == "advcl":
        return marker in _SPARE_CLAUSES and sentence.outline.upos(cut - 1) != "ADV"
    is_time = form in lexicon.TIME_NOUNS or form.isdecimal() or marker == "during"
    return relation == "obl" and is_time and marker in _SPARE_TIMES and sentence.outline.upos(cut - 1) != "ADV"


def _can_go(sentence: Sentence, dependent: int, top: int) -> bool:
    relation = sentence.relations[dependent]
    if relation == "conj":
        return sentence.words[dependent].head == top
    return relation in _CAN_GO and sentence.outline.markers(dependent) not in ("to", "of", "into", "as", "than")
