"""Sites that are predicates, such as *walked to the quay*, and whole clauses."""

from collections.abc import Iterator

from markos.language.english import lexicon
from markos.language.english.endings import early_stop
from markos.language.english.survey import FINITE, NOUNS, Survey
from markos.syntax.outline import Kind, Site

_COMPLEMENTS = ("obj", "iobj", "xcomp", "ccomp", "csubj")
_PARENTHETICAL = lexicon.SAYING | lexicon.REPORTING  # a mark after one of these ends its clause
_LOOSE_ENDS = ("conj", "parataxis", "vocative", "discourse", "appos", "dislocated", "list", "dep")


def predicates(survey: Survey, node: int) -> Iterator[Site | None]:
    outline, word = survey.outline, survey.words[node]
    helpers, finite = survey.helpers(node), survey.finite(node)
    is_verb = word.upos == "VERB" and word.xpos.startswith("VB")
    if not (is_verb or outline.dependents(node, "cop")) or survey.relations[node] in ("amod", "case", "mark"):
        return
    if any(helper > node for helper in helpers) or survey.has_gap(node):
        return
    subject = survey.subject(node)
    own = outline.dependents(node, "nsubj", "expl")
    lefts = [child for child in outline.children[node] if child < node]
    if subject is not None and not _is_plain_subject(survey, subject):
        return
    actor = _actor(survey, node, subject)
    for tail in _tails(survey, node):
        if is_verb and not tail:
            continue  # a bare verb may have lost its object to a gap, or share it with the next verb
        if finite is not None and subject is not None and all(each < finite for each in own):
            first = finite
            while first - 1 in lefts and survey.relations[first - 1] == "advmod" and own and own[0] < first - 1:
                first -= 1
            span = outline.span(node, [child for child in lefts if child >= first] + tail)
            whole = span and span[0] == first and not _shares_helper(survey, node, span[1])
            if whole and survey.is_indicative(finite, subject):
                perfect = finite != node and survey.forms[finite] == "had"
                time = f"{_tense(survey, finite)} {perfect} {_setting(survey, node)}"
                key = f"finite {time} {survey.agreement(finite, subject)} {actor}"
                yield from _predicate(survey, span, key, node, subject)
        if any(survey.relations[child] == "conj" and survey.finite(child) is not None for child in tail):
            continue  # the rest of the sites leave the finite verb outside, so they can't hold one that agrees
        negated = any(survey.forms[child] in lexicon.NEGATORS for child in lefts)
        if is_verb and word.xpos not in FINITE:
            key = f"{survey.verb_form(node)} {actor} {negated}"
            yield from _predicate(survey, outline.span(node, tail), key, node, subject)
        elif not is_verb and word.upos in ("ADJ", "NOUN"):
            last = max(helpers + own)
            inside = [child for child in lefts if child > last and survey.forms[child] not in ("not", "n't", "never")]
            sort = "phrase" if outline.markers(node).split()[-1:] and outline.dependents(node, "case") else word.xpos
            sort += " bare" * (word.xpos == "NN" and not outline.dependents(node, "det", "nmod"))
            yield from _predicate(
                survey, outline.span(node, inside + tail), f"be {sort} {actor} {negated}", node, subject
            )


def _predicate(
    survey: Survey, span: tuple[int, int] | None, key: str, node: int, subject: int | None
) -> Iterator[Site | None]:
    if span is None:
        return
    if survey.relations[node] in ("xcomp", "acl") or (survey.relations[node] == "advcl" and not survey.finite(node)):
        anchor = survey.gist(survey.words[node].head)
    else:
        anchor = _subject_gist(survey, subject)
    ending = survey.ending(span[1])
    is_complete = ending in ("end", "and", "but") and not _may_run_on(survey, node, *span)
    if ending == "and" and survey.outline.stops[node] == span[1] and survey.relations[node] == "root":
        is_complete = False
    for each in _lengths(survey, node, span, is_complete):
        site = survey.site(each, Kind.PREDICATE, key, node, anchor, subject, _vagueness(survey, *each))
        yield site and site._replace(only_lends=each != span)


def _lengths(survey: Survey, node: int, span: tuple[int, int], is_complete: bool) -> Iterator[tuple[int, int]]:
    if is_complete:
        yield span
    if stop := early_stop(survey, node, *span):
        yield span[0], stop


def clauses(survey: Survey, node: int) -> Iterator[Site | None]:
    outline = survey.outline
    finite, subjects = survey.finite(node), outline.dependents(node, "nsubj", "expl")
    if finite is None or not subjects or subjects[0] > finite or survey.has_gap(node):
        return
    if survey.relations[node] not in ("root", "ccomp", "advcl", "conj", "parataxis"):
        return
    if survey.relations[node] == "conj" and survey.subject(survey.words[node].head) is None:
        return  # it follows from a command, as in *come closer and you will see*
    first = outline.starts[subjects[0]]
    if survey.forms[first] in lexicon.WH_WORDS or not _is_plain_subject(survey, subjects[-1]):
        return
    if survey.forms[subjects[0]].isdecimal():  # more often a year than a subject
        return
    if outline.upos(first) in ("SCONJ", "CCONJ", "ADP", "VERB") or not survey.is_indicative(finite, subjects[0]):
        return
    if survey.words[node].upos != "VERB" and not outline.dependents(node, "cop"):
        return
    lefts = [child for child in outline.children[node] if subjects[0] <= child < node]
    opener = outline.form(first - 1)
    is_adverbial = survey.relations[node] == "advcl" or opener in lexicon.WH_WORDS
    key = f"clause {_tense(survey, finite)} {opener if is_adverbial else _setting(survey, node)}"
    head = survey.words[node].head
    for tail in _tails(survey, node):
        span = outline.span(node, lefts + tail)
        if span is None or not (tail or survey.words[node].upos != "VERB"):
            continue
        shares_subject = any(
            child not in tail and not outline.dependents(child, "nsubj", "expl")
            for child in outline.dependents(node, "conj", "advcl")
        )
        about = f" {survey.agreement(finite, subjects[0])} {_actor(survey, node, subjects[0])}"
        anchor = survey.gist(head) if survey.relations[node] == "ccomp" else _subject_gist(survey, subjects[0])
        is_complete = survey.ending(span[1]) == "end" and not _shares_helper(survey, node, span[1])
        is_closed = outline.form(span[1]) in (";", ".") or outline.upos(span[1] + 1) == "CCONJ"
        for each in _lengths(survey, node, span, is_complete and not _may_run_on(survey, node, *span)):
            is_short = each != span
            own_key = key + about * (shares_subject and not is_short)
            site = survey.site(each, Kind.CLAUSE, own_key, node, anchor, None, _vagueness(survey, *each))
            can_stand = (is_closed or is_short) and not is_adverbial
            yield site and site._replace(is_statement=can_stand and site.risk < 1, only_lends=is_short)


def _tails(survey: Survey, node: int) -> Iterator[list[int]]:
    """The dependents after a head that go with it: those up to a pause, and those up to the clause's end."""
    outline = survey.outline
    rights = [child for child in outline.children[node] if child > node and not outline.is_mark[child]]
    if any(survey.relations[child] in ("nsubj", "expl", "aux", "cop") for child in rights):
        return
    if rights and outline.is_mark[node + 1] and survey.forms[node] in _PARENTHETICAL:
        return
    for taken, child in enumerate(rights):
        if survey.relations[child] in _LOOSE_ENDS or outline.is_mark[outline.starts[child] - 1]:
            left = rights[taken:]
            if not any(survey.relations[each] in _COMPLEMENTS or outline.markers(each) == "to" for each in left):
                yield rights[:taken]
            break
    # A clause that is merely joined on belongs to the sentence, not to this phrase.
    joined = (child for child in rights if survey.relations[child] in ("conj", "parataxis", "vocative", "discourse"))
    if all(survey.relations[child] == "conj" and not outline.dependents(child, "nsubj", "expl") for child in joined):
        yield rights


def _shares_helper(survey: Survey, node: int, stop: int) -> bool:
    """Whether words after `stop` lean on the clause's auxiliary, as in *she had come, and gone*."""
    outline = survey.outline
    if not survey.helpers(node):
        return False
    later = (child for child in outline.dependents(node, "conj") if child >= stop)
    joined = _joined_verb(survey, stop)
    return any(survey.finite(child) is None for child in later) or (
        joined is not None and survey.words[joined].xpos not in FINITE
    )


def _joined_on(survey: Survey, stop: int) -> int | None:
    """The word after *and* or *, but*, if one of those comes next."""
    at = stop + (survey.outline.form(stop) == ",")
    return at + 1 if survey.outline.upos(at) == "CCONJ" else None


def _joined_verb(survey: Survey, stop: int) -> int | None:
    """The verb in *, and went*, if that comes next."""
    at = _joined_on(survey, stop)
    return at if at is not None and survey.outline.upos(at) in ("VERB", "AUX") else None


def _may_run_on(survey: Survey, node: int, start: int, stop: int) -> bool:
    """Whether what is joined on might belong inside the stretch: *hope he is well, and stays*; *felt ill and weak*."""
    outline = survey.outline
    if (at := _joined_on(survey, stop)) is not None:
        at += outline.upos(at) == "ADV"
        is_lone_verb = outline.upos(at) == "VERB" and outline.upos(at + 1) == "PUNCT"
        if outline.upos(at) == "ADJ" or (is_lone_verb and outline.upos(stop - 1) == "ADJ"):
            return True
    inner = (at for at in range(start, stop) if survey.relations[at] == "nsubj" and survey.words[at].head != node)
    return _joined_verb(survey, stop) is not None and any(at > node for at in inner)


def _vagueness(survey: Survey, start: int, stop: int) -> float:
    """The risk in words that lean on what was said before."""
    return 0.4 * sum(form in lexicon.STAND_INS for form in survey.forms[start:stop])


def _is_plain_subject(survey: Survey, subject: int) -> bool:
    return survey.words[subject].upos in NOUNS or survey.forms[subject] in ("this", "that", "these", "those")


def _actor(survey: Survey, node: int, subject: int | None) -> str:
    """The sort of subject that a predicate is said of."""
    outline = survey.outline
    if survey.relations[node] == "xcomp" and (objects := outline.dependents(survey.words[node].head, "obj", "iobj")):
        subject = objects[0]
    if dummy := outline.dependents(node, "expl"):
        return survey.forms[dummy[0]]
    if subject is None:
        return survey.relations[node]
    if survey.reference.is_person(subject):
        return "person"
    return "it" if survey.forms[subject] in ("it", "this", "that", "which") else "thing"


def _tense(survey: Survey, finite: int) -> str:
    if survey.words[finite].xpos == "MD":
        return "would" if survey.forms[finite] in lexicon.PAST_MODALS else "will"
    return "past" if survey.words[finite].xpos == "VBD" else "present"


def _setting(survey: Survey, node: int) -> str:
    """The *if* or *wish* above a clause, which decides what tenses and modals it may have."""
    head = survey.words[node].head
    if survey.relations[node] == "ccomp" and survey.forms[head].startswith("wish"):
        return "wish"
    return "if" if {"if", "unless", "till", "until"} & {*survey.outline.markers(node).split()} else ""


def _subject_gist(survey: Survey, subject: int | None) -> str:
    """Most of what is said of one person can be said of another. What suits *it* depends on what it is."""
    if subject is None or survey.forms[subject] in lexicon.STAND_INS:
        return f"{subject} of {survey.outline.text}"  # like no other
    is_noun = survey.words[subject].upos == "NOUN"
    return "person" if is_noun and survey.reference.is_person(subject) else survey.gist(subject)
