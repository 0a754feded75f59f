"""Finding the people in a sentence, and which of its pronouns go with which."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from markos.language.english import lexicon
from markos.language.english.reference import PLACE
from markos.language.script import Case, Mention, Presence, Role
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.words import fold

FORMS = {  # by `Case`
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "they": ("they", "them", "their", "theirs", "themselves"),
}
_SINGULAR = {form: pronoun for pronoun in ("he", "she") for form in FORMS[pronoun]}
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_IN_A_NAME = frozenset({"flat", "compound", "nmod:desc", "det", "amod", "nmod:poss"})
_OUTSIDE = frozenset({"case", "cc", "mark", "punct"})
_OBJECTS = frozenset({"obj", "iobj", "obl", "obl:agent", "nmod"})
_AROUND = frozenset({"before", "behind", "around", "round", "within", "beneath"})  # *she looked behind her*
_MOVED = frozenset({"eyes", "head", "arms", "hands", "shoulders", "breath", "way", "leave", "seat", "best", "mind"})
_NOBODY = frozenset({"god", "lord", "heaven", "christ", "providence"})
_MALE = lexicon.MALE | {"count", "captain", "huntsman", "fisherman", "emperor", "bridegroom", "herr", "squire"}
_FEMALE = lexicon.FEMALE | {"countess", "maiden", "witch", "bride", "empress", "stepmother", "dame", "mademoiselle"}
_FEMALE |= {"ma'am", "missus", "missis", "mam", "lass"}
GENDERED = _MALE | _FEMALE
_ANYONE = frozenset({"people", "children", "men", "women", "family", "crowd", "crew", "folk", "person", "baby"})


class Parsed:
    """A tree, with what is asked of it again and again."""

    def __init__(self, tree: Tree, spoken: Sequence[bool] = ()) -> None:
        self.words, self.children = tree.words, tree.children()
        self.forms = [word.form.lower() if word.form.isascii() else fold(word.form) for word in tree.words]
        self.spoken = spoken or [False] * len(tree)

    def below(self, node: int, *relations: str) -> list[int]:
        return [child for child in self.children[node] if self.words[child].relation in relations]

    def subject_over(self, node: int) -> int | None:
        """The subject of the nearest clause that holds a node and has one."""
        while node != NO_HEAD:
            if subjects := self.below(node, "nsubj", "nsubj:pass"):
                return subjects[0]
            node = self.words[node].head
        return None


class Names(NamedTuple):
    """What a whole text shows of its names."""

    kinds: Mapping[str, str]  # see `cast_of`
    speakers: Container[str] = ()  # nouns and names that say things, such as *fox*

    def is_person(self, noun: str) -> bool:
        return noun in self.speakers or noun in GENDERED or noun in lexicon.PEOPLE

    def mentions(self, sentence: Parsed) -> list[Mention]:
        """In order. One inside another, as *her* is in *her father*, is left out."""
        found = list(self._all_mentions(sentence))
        inner = {node for each in found for node in each.nodes if node != each.head}
        return [each for each in found if each.head not in inner]

    def _all_mentions(self, sentence: Parsed) -> Iterator[Mention]:
        for node, word in enumerate(sentence.words):
            mention = None
            if sentence.forms[node] in _SINGULAR:
                mention = _pronoun(sentence, node)
            elif word.xpos == "NNP" or (word.xpos == "NN" and self.is_person(sentence.forms[node])):
                mention = self._name(sentence, node)
            if mention:
                yield mention

    def _name(self, sentence: Parsed, head: int) -> Mention | None:
        words, forms = sentence.words, sentence.forms
        case = _case_of_name(sentence, head)
        parts = [head]
        for part in parts:
            parts += [each for each in sentence.children[part] if part != head or words[each].relation in _IN_A_NAME]
        start, stop = min(parts), max(parts) + 1
        others = {words[each].relation for each in sentence.children[head] if each not in parts} - _OUTSIDE
        if case is None or stop - start != len(parts) or not self._is_someone(sentence, head, parts, others):
            return None
        name = " ".join(words[at].form if words[at].xpos == "NNP" else forms[at] for at in range(start, stop))
        if case == Case.POSSESSIVE:
            if stop == len(words) or words[stop].xpos != "POS":
                return None
            stop += 1
        may_be_pronoun = not others and _has_sure_case(sentence, range(start, stop), head)
        return Mention(range(start, stop), head, case, self._pronoun_for(sentence, parts), name, True, may_be_pronoun)

    def _is_someone(self, sentence: Parsed, head: int, parts: list[int], others: set[str]) -> bool:
        """Whether a phrase is one particular person, and no more."""
        words, forms = sentence.words, sentence.forms
        determiners = [forms[each] for each in sentence.below(head, "det")]
        if others - {"conj"} or determiners not in ([], ["the"]) or (len(parts) == 1 and forms[head] in _NOBODY):
            return False
        if words[head].relation == "vocative":
            return True
        if words[head].xpos == "NN":
            is_definite = bool(determiners or sentence.below(head, "nmod:poss"))
            return is_definite and forms[head] not in _ANYONE and not forms[head].endswith(("body", "one"))
        return self.kinds.get(forms[head], PLACE) != PLACE or any(self.is_person(forms[each]) for each in parts)

    def _pronoun_for(self, sentence: Parsed, parts: list[int]) -> str:
        """By the first word that shows it, other than an owner's."""
        words, forms = sentence.words, sentence.forms
        own = [at for at in sorted(parts) if at == parts[0] or words[at].relation in ("flat", "compound", "nmod:desc")]
        titled = ("he" if forms[at] in _MALE else "she" for at in own if forms[at] in GENDERED)
        known = self.kinds.get(forms[parts[0]], "") if words[parts[0]].xpos == "NNP" else ""
        return next(titled, known if known in FORMS else "")


def _case_of_name(sentence: Parsed, node: int) -> Case | None:
    word = sentence.words[node]
    if word.relation in ("nsubj", "nsubj:pass"):
        return Case.SUBJECT
    if word.relation == "nmod:poss":
        return Case.POSSESSIVE
    is_noun_joined = word.relation == "conj" and sentence.words[word.head].upos in ("NOUN", "PROPN", "PRON")
    return Case.OBJECT if word.relation in _OBJECTS or word.relation == "vocative" or is_noun_joined else None


def _has_sure_case(sentence: Parsed, nodes: range, head: int) -> bool:
    """Whether a pronoun could stand for a name. A name hides the parser's mistakes, as in *I found Tom lying there*."""
    words, word = sentence.words, sentence.words[head]
    after = words[nodes.stop].xpos if nodes.stop < len(words) else ""
    if word.relation in ("conj", "vocative") or _is_contracted(sentence, nodes.stop):
        return False
    if word.relation.startswith("nsubj"):
        verbs = [word.head, *sentence.below(word.head, "aux", "aux:pass", "cop")]
        is_finite = any(words[verb].xpos in FINITE for verb in verbs) and min(verbs) > head
        return is_finite and not (nodes.start and words[nodes.start - 1].upos in ("VERB", "ADP"))
    if word.relation == "nmod:poss":
        return True
    if word.relation == "nmod":  # *the figure of him*
        return False
    before = words[nodes.start - 1] if nodes.start else word
    follows_head = before.upos in ("VERB", "ADP") and before.relation != "compound:prt"
    return follows_head and after not in FINITE and before.form not in lexicon.SAYING | lexicon.REPORTING


def _is_contracted(sentence: Parsed, after: int) -> bool:
    return after < len(sentence.words) and sentence.forms[after][0] == "'" and sentence.forms[after][1:].isalpha()


def _pronoun(sentence: Parsed, node: int) -> Mention | None:
    """None where the parse leaves its case in doubt."""
    word, form = sentence.words[node], sentence.forms[node]
    pronoun = _SINGULAR[form]
    case = Case(FORMS[pronoun].index(form))
    owns = word.xpos == "PRP$" and word.relation == "nmod:poss" and word.head > node
    if form in ("her", "his") and owns:
        case = Case.POSSESSIVE
    elif form == "his" or not _suits(word, case):
        return None
    is_stressed = case == Case.POSSESSIVE and sentence.forms[node + 1] == "own"
    may_be_name = case <= Case.POSSESSIVE and not (is_stressed or _is_contracted(sentence, node + 1))
    return Mention(range(node, node + 1), node, case, pronoun, "", may_be_name)


def _suits(pronoun: Word, case: Case) -> bool:
    if case == Case.SUBJECT:
        return pronoun.relation.startswith("nsubj")
    return case != Case.OBJECT or (pronoun.xpos == "PRP" and pronoun.relation in _OBJECTS)


def roles_of(sentence: Parsed, mentions: Sequence[Mention]) -> list[Role]:
    """A pronoun goes with the first person that it can stand for, which is most often the subject.

    A reflexive that no role's subject binds is left out.
    """
    roles: list[Role] = []
    for mention in mentions:
        part = _part(sentence, mention)
        subject = sentence.subject_over(mention.head)
        binders = [role for role in roles if any(each.head == subject for each in role.mentions)]
        alike = [role for role in roles if role.part == part and _may_be_same(sentence, role, mention)]
        is_owner = mention.case == Case.POSSESSIVE and any(role in alike for role in binders)
        if binders and (is_owner or _is_subjects_own(sentence, mention)):
            binders[0].mentions.append(mention)
        elif alike and mention.case != Case.REFLEXIVE:
            alike[0].mentions.append(mention)
        elif mention.case != Case.REFLEXIVE:
            roles.append(Role(part, [mention]))
    return roles


def _is_subjects_own(sentence: Parsed, mention: Mention) -> bool:
    """As in *herself*, *her own way* and *she raised her eyes*."""
    if mention.name or mention.case != Case.POSSESSIVE:
        return mention.case == Case.REFLEXIVE
    owned = sentence.words[mention.head].head
    return not mention.may_be_name or (sentence.forms[owned] in _MOVED and sentence.words[owned].relation == "obj")


def _part(sentence: Parsed, mention: Mention) -> Presence:
    if not sentence.spoken[mention.head]:
        return Presence.PRESENT
    return Presence.ADDRESSED if sentence.words[mention.head].relation == "vocative" else Presence.ABSENT


def _may_be_same(sentence: Parsed, role: Role, mention: Mention) -> bool:
    if role.pronoun and mention.pronoun and role.pronoun != mention.pronoun:
        return False
    if mention.name:  # *taking his hat, Tom left*
        only_owns = all(each.case == Case.POSSESSIVE and not each.name for each in role.mentions)
        return only_owns and mention.case == Case.SUBJECT
    if mention.case == Case.SUBJECT:  # *taking the arm of Tom, he left*
        return not any(
            each.case == Case.OBJECT and sentence.subject_over(each.head) == mention.head for each in role.mentions
        )
    if mention.case != Case.OBJECT or sentence.forms[mention.head - 1] in _AROUND:
        return True
    subject = sentence.subject_over(mention.head)
    subjects = [] if subject is None else [subject, *sentence.below(subject, "conj")]
    return all(each.head not in subjects for each in role.mentions)
