"""Sites that are predicates, such as *walked to the quay*, and whole clauses."""

from collections.abc import Iterator

from markos.language.english import lexicon
from markos.language.english.endings import early_stop
from markos.language.english.sentence import FINITE, NOUNS, Sentence
from markos.language.site import Site, SiteKind

_COMPLEMENTS = ("obj", "iobj", "xcomp", "ccomp", "csubj")
_PARENTHETICAL = lexicon.SAYING | lexicon.REPORTING  # a mark after one of these ends its clause
_SURE = 10  # in `_is_sure`, where a doubt elsewhere in the sentence counts 1
_LOOSE_ENDS = ("conj", "parataxis", "vocative", "discourse", "appos", "dislocated", "list", "dep")


def predicates(sentence: Sentence, node: int) -> Iterator[Site | None]:
    outline, word = sentence.outline, sentence.words[node]
    helpers, finite = sentence.helpers(node), sentence.finite(node)
    is_verb = word.upos == "VERB" and word.xpos.startswith("VB")
    if not (is_verb or outline.dependents(node, "cop")) or sentence.relations[node] in ("amod", "case", "mark"):
        return
    if any(helper > node for helper in helpers) or sentence.has_gap(node):
        return
    subject = sentence.subject(node)
    own = outline.dependents(node, "nsubj", "expl")
    lefts = [child for child in outline.children[node] if child < node]
    if subject is not None and not _is_plain_subject(sentence, subject):
        return
    actor = _actor(sentence, node, subject)
    for tail in _tails(sentence, node):
        if is_verb and not tail:
            continue  # a bare verb may have lost its object to a gap, or share it with the next verb
        if finite is not None and subject is not None and all(each < finite for each in own):
            first = finite
            while first - 1 in lefts and sentence.relations[first - 1] == "advmod" and own and own[0] < first - 1:
                first -= 1
            span = outline.span(node, [child for child in lefts if child >= first] + tail)
            whole = span and span[0] == first and not _shares_helper(sentence, node, span[1])
            if whole and sentence.is_indicative(finite, subject):
                perfect = finite != node and sentence.forms[finite] == "had"
                time = f"{_tense(sentence, finite)} {perfect} {_setting(sentence, node)}"
                key = f"finite {time} {sentence.agreement(finite, subject)} {actor}"
                yield from _predicate(sentence, span, key, node, subject)
        if any(sentence.relations[child] == "conj" and sentence.finite(child) is not None for child in tail):
            continue  # the rest of the sites leave the finite verb outside, so they can't hold one that agrees
        negated = any(sentence.forms[child] in lexicon.NEGATORS for child in lefts)
        if is_verb and word.xpos not in FINITE:
            key = f"{sentence.verb_form(node)} {actor} {negated}"
            yield from _predicate(sentence, outline.span(node, tail), key, node, subject)
        elif not is_verb and word.upos in ("ADJ", "NOUN"):
            last = max(helpers + own)
            inside = [child for child in lefts if child > last and sentence.forms[child] not in ("not", "n't", "never")]
            sort = "phrase" if outline.markers(node).split()[-1:] and outline.dependents(node, "case") else word.xpos
            sort += " bare" * (word.xpos == "NN" and not outline.dependents(node, "det", "nmod"))
            yield from _predicate(
                sentence, outline.span(node, inside + tail), f"be {sort} {actor} {negated}", node, subject
            )


def _predicate(
    sentence: Sentence, span: tuple[int, int] | None, key: str, node: int, subject: int | None
) -> Iterator[Site | None]:
    if span is None:
        return
    if sentence.relations[node] in ("xcomp", "acl") or (
        sentence.relations[node] == "advcl" and not sentence.finite(node)
    ):
        anchor = sentence.generic_word(sentence.words[node].head)
    else:
        anchor = _subject_word(sentence, subject)
    ending = sentence.ending(span[1])
    is_complete = ending in ("end", "and", "but") and not _may_run_on(sentence, node, *span)
    if ending == "and" and sentence.outline.stops[node] == span[1] and sentence.relations[node] == "root":
        is_complete = False
    for each in _lengths(sentence, node, span, is_complete):
        site = sentence.site(
            each, SiteKind.PREDICATE, key, node, anchor, subject, stand_ins=_stand_ins(sentence, *each)
        )
        yield site and site._replace(is_only_donor=each != span)


def _lengths(sentence: Sentence, node: int, span: tuple[int, int], is_complete: bool) -> Iterator[tuple[int, int]]:
    if is_complete:
        yield span
    if stop := early_stop(sentence, node, *span):
        yield span[0], stop


def clauses(sentence: Sentence, node: int) -> Iterator[Site | None]:
    outline = sentence.outline
    finite, subjects = sentence.finite(node), outline.dependents(node, "nsubj", "expl")
    if finite is None or not subjects or subjects[0] > finite or sentence.has_gap(node):
        return
    if sentence.relations[node] not in ("root", "ccomp", "advcl", "conj", "parataxis"):
        return
    if sentence.relations[node] == "conj" and sentence.subject(sentence.words[node].head) is None:
        return  # it follows from a command, as in *come closer and you will see*
    first = outline.starts[subjects[0]]
    if sentence.forms[first] in lexicon.WH_WORDS or not _is_plain_subject(sentence, subjects[-1]):
        return
    if sentence.forms[subjects[0]].isdecimal():  # more often a year than a subject
        return
    if outline.upos(first) in ("SCONJ", "CCONJ", "ADP", "VERB") or not sentence.is_indicative(finite, subjects[0]):
        return
    if sentence.words[node].upos != "VERB" and not outline.dependents(node, "cop"):
        return
    lefts = [child for child in outline.children[node] if subjects[0] <= child < node]
    opener = outline.form(first - 1)
    is_adverbial = sentence.relations[node] == "advcl" or opener in lexicon.WH_WORDS
    key = f"clause {_tense(sentence, finite)} {opener if is_adverbial else _setting(sentence, node)}"
    head = sentence.words[node].head
    for tail in _tails(sentence, node):
        span = outline.span(node, lefts + tail)
        if span is None or not (tail or sentence.words[node].upos != "VERB"):
            continue
        shares_subject = any(
            child not in tail and not outline.dependents(child, "nsubj", "expl")
            for child in outline.dependents(node, "conj", "advcl")
        )
        about = f" {sentence.agreement(finite, subjects[0])} {_actor(sentence, node, subjects[0])}"
        anchor = (
            sentence.generic_word(head) if sentence.relations[node] == "ccomp" else _subject_word(sentence, subjects[0])
        )
        is_complete = sentence.ending(span[1]) == "end" and not _shares_helper(sentence, node, span[1])
        is_closed = outline.form(span[1]) in (";", ".") or outline.upos(span[1] + 1) == "CCONJ"
        for each in _lengths(sentence, node, span, is_complete and not _may_run_on(sentence, node, *span)):
            is_short = each != span
            own_key = key + about * (shares_subject and not is_short)
            site = sentence.site(
                each, SiteKind.CLAUSE, own_key, node, anchor, None, stand_ins=_stand_ins(sentence, *each)
            )
            can_stand = (is_closed or is_short) and not is_adverbial
            yield site and site._replace(is_statement=can_stand and _is_sure(site), is_only_donor=is_short)


def _tails(sentence: Sentence, node: int) -> Iterator[list[int]]:
    """The dependents after a head that go with it: those up to a pause, and those up to the clause's end."""
    outline = sentence.outline
    rights = [child for child in outline.children[node] if child > node and not outline.is_mark[child]]
    if any(sentence.relations[child] in ("nsubj", "expl", "aux", "cop") for child in rights):
        return
    if rights and outline.is_mark[node + 1] and sentence.forms[node] in _PARENTHETICAL:
        return
    for taken, child in enumerate(rights):
        if sentence.relations[child] in _LOOSE_ENDS or outline.is_mark[outline.starts[child] - 1]:
            left = rights[taken:]
            if not any(sentence.relations[each] in _COMPLEMENTS or outline.markers(each) == "to" for each in left):
                yield rights[:taken]
            break
    # A clause that is merely joined on belongs to the sentence, not to this phrase.
    joined = (child for child in rights if sentence.relations[child] in ("conj", "parataxis", "vocative", "discourse"))
    if all(sentence.relations[child] == "conj" and not outline.dependents(child, "nsubj", "expl") for child in joined):
        yield rights


def _shares_helper(sentence: Sentence, node: int, stop: int) -> bool:
    """Whether words after `stop` lean on the clause's auxiliary, as in *she had come, and gone*."""
    outline = sentence.outline
    if not sentence.helpers(node):
        return False
    later = (child for child in outline.dependents(node, "conj") if child >= stop)
    joined = _joined_verb(sentence, stop)
    return any(sentence.finite(child) is None for child in later) or (
        joined is not None and sentence.words[joined].xpos not in FINITE
    )


def _joined_on(sentence: Sentence, stop: int) -> int | None:
    """The word after *and* or *, but*, if one of those comes next."""
    at = stop + (sentence.outline.form(stop) == ",")
    return at + 1 if sentence.outline.upos(at) == "CCONJ" else None


def _joined_verb(sentence: Sentence, stop: int) -> int | None:
    """The verb in *, and went*, if that comes next."""
    at = _joined_on(sentence, stop)
    return at if at is not None and sentence.outline.upos(at) in ("VERB", "AUX") else None


def _may_run_on(sentence: Sentence, node: int, start: int, stop: int) -> bool:
    """Whether what is joined on might belong inside the stretch: *hope he is well, and stays*; *felt ill and weak*."""
    outline = sentence.outline
    if (at := _joined_on(sentence, stop)) is not None:
        at += outline.upos(at) == "ADV"
        is_lone_verb = outline.upos(at) == "VERB" and outline.upos(at + 1) == "PUNCT"
        if outline.upos(at) == "ADJ" or (is_lone_verb and outline.upos(stop - 1) == "ADJ"):
            return True
    inner = (at for at in range(start, stop) if sentence.relations[at] == "nsubj" and sentence.words[at].head != node)
    return _joined_verb(sentence, stop) is not None and any(at > node for at in inner)


def _stand_ins(sentence: Sentence, start: int, stop: int) -> int:
    return sum(form in lexicon.STAND_INS for form in sentence.forms[start:stop])


def _is_sure(site: Site) -> bool:
    """Whether a clause is parsed surely enough, and leans little enough on its sentence, to stand without it."""
    traits = site.traits
    if traits["doubtful_head"] or traits["stray_possessive"] or traits["elliptical_sentence"]:
        return False
    return traits["doubts_in_sentence"] + 3 * traits["doubts_around"] + 4 * traits["stand_ins"] < _SURE


def _is_plain_subject(sentence: Sentence, subject: int) -> bool:
    return sentence.words[subject].upos in NOUNS or sentence.forms[subject] in ("this", "that", "these", "those")


def _actor(sentence: Sentence, node: int, subject: int | None) -> str:
    """The sort of subject that a predicate is said of."""
    outline = sentence.outline
    if sentence.relations[node] == "xcomp" and (
        objects := outline.dependents(sentence.words[node].head, "obj", "iobj")
    ):
        subject = objects[0]
    if dummy := outline.dependents(node, "expl"):
        return sentence.forms[dummy[0]]
    if subject is None:
        return sentence.relations[node]
    if sentence.reference.is_person(subject):
        return "person"
    return "it" if sentence.forms[subject] in ("it", "this", "that", "which") else "thing"


def _tense(sentence: Sentence, finite: int) -> str:
    if sentence.words[finite].xpos == "MD":
        return "would" if sentence.forms[finite] in lexicon.PAST_MODALS else "will"
    return "past" if sentence.words[finite].xpos == "VBD" else "present"


def _setting(sentence: Sentence, node: int) -> str:
    """The *if* or *wish* above a clause, which decides what tenses and modals it may have."""
    head = sentence.words[node].head
    if sentence.relations[node] == "ccomp" and sentence.forms[head].startswith("wish"):
        return "wish"
    return "if" if {"if", "unless", "till", "until"} & {*sentence.outline.markers(node).split()} else ""


def _subject_word(sentence: Sentence, subject: int | None) -> str:
    """Most of what is said of one person can be said of another. What suits *it* depends on what it is."""
    if subject is None or sentence.forms[subject] in lexicon.STAND_INS:
        return f"{subject} of {sentence.outline.text}"  # like no other
    is_noun = sentence.words[subject].upos == "NOUN"
    return "person" if is_noun and sentence.reference.is_person(subject) else sentence.generic_word(subject)
