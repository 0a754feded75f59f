"""How tightly the parts of a sentence depend on each other's meaning.

*But*, *if* and *because* promise a connection that a grafted clause won't keep. *And* promises less.
"""

from markos.language.english.lexicon import PLAIN_CONJUNCTIONS, SAYING
from markos.syntax.outline import Outline

# In tenths. The relation is that of the dependent.
_CLAUSES = {"advcl": 13, "parataxis": 16, "acl": 5, "ccomp": 2, "csubj": 8}
_PLAIN, _PLAIN_WITH_SUBJECT, _CONTRAST, _SPEECH_TAG, _ADJUNCT = 4, 9, 16, 2, 3


def link_strengths(outline: Outline) -> list[int]:
    """By node. A link stands at the word or mark between its two parts, so a phrase holds it only by holding both."""
    strengths = [0] * len(outline.words)
    for node, word in enumerate(outline.words):
        if node != outline.root and (strength := _strength(outline, node)):
            start = outline.starts[node]
            has_marker = outline.relations[start] in ("cc", "mark", "case")
            at = start if has_marker else start - 1 if node > word.head else outline.stops[node]
            strengths[at if 0 <= at < len(strengths) else node] += strength
    return [min(strength, 100) for strength in strengths]


def _strength(outline: Outline, node: int) -> int:
    relation, head = outline.relations[node], outline.words[node].head
    has_subject = bool(outline.dependents(node, "nsubj", "expl"))
    if relation == "conj" and outline.is_joined(node):
        start = outline.starts[node]
        is_plain = outline.forms[start] in PLAIN_CONJUNCTIONS or not (has_subject or outline.dependents(node, "cc"))
        if not is_plain or outline.form(start - 1) == ";":
            return _CONTRAST
        return _PLAIN_WITH_SUBJECT if has_subject else _PLAIN
    if relation == "parataxis" and not SAYING.isdisjoint((outline.forms[node], outline.forms[head])):
        return _SPEECH_TAG
    if relation == "obl" and outline.is_mark[min(outline.stops[node], len(outline.words) - 1)] and node < head:
        return 2 * _ADJUNCT
    return _ADJUNCT if relation in ("obl", "appos") else _CLAUSES.get(relation, 0)
