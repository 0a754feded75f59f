"""Where an English sentence can take a graft, and what a twin has to share with the phrase that it replaces.

A key holds what grammar demands. It looks at the words on either side as well as the tree, since a parse may be wrong.
"""

from collections.abc import Iterator, Sequence

from markos.english import lexicon
from markos.english.bonds import bonds, holds
from markos.english.reference import PLACE, Reference
from markos.syntax.outline import Kind, Outline, Site
from markos.syntax.tree import NO_HEAD, Tree

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_NOUNS = ("NOUN", "PROPN", "PRON")
_STRONG_MARKS = frozenset(';:!?.—–…()[]"“”')
_BEFORE_NOUN = ("det", "amod", "nummod", "compound", "nmod", "advmod")
_LOOSE_ENDS = ("conj", "parataxis", "vocative", "discourse", "appos", "dislocated", "list", "dep")
_NOT_LAST = ("DT", "PRP$", "CC", "TO", "IN", "MD", "WDT", "WP", "WRB", "POS")


def has_penn_tags(trees: Sequence[Tree]) -> bool:
    """These rules read Penn Treebank tags, which the parsers give but a CoNLL-U file may not."""
    verbs = [word.xpos for tree in trees[:200] for word in tree if word.upos in ("VERB", "AUX")]
    return 2 * sum(tag.startswith(("VB", "MD")) for tag in verbs) >= len(verbs)


def english_sites(outline: Outline, cast: dict[str, str]) -> list[Site]:
    return list(_Finder(outline, cast).sites())


class _Finder:
    def __init__(self, outline: Outline, cast: dict[str, str]) -> None:
        self.outline = outline
        self.words, self.forms, self.relations = outline.words, outline.forms, outline.relations
        self.bonds = bonds(outline)
        self.reference = Reference(outline, cast)

    def sites(self) -> Iterator[Site]:
        seen = set()
        for node, word in enumerate(self.words):
            if word.upos in ("NOUN", "PROPN", "PRON", "VERB", "ADJ", "ADV"):
                for find in (self._noun_phrases, self._predicates, self._clauses, self._modifiers, self._lone_words):
                    for site in find(node):
                        if site and site[:4] not in seen:
                            seen.add(site[:4])
                            yield site

    def _site(
        self, span: tuple[int, int] | None, kind: Kind, key: str, head: int, anchor: str, subject: int | None
    ) -> Site | None:
        if span is None or not holds(self.bonds, *span):
            return None
        start, stop = span
        outline = self.outline
        marks = [self.forms[node] for node in range(start, stop) if outline.is_mark[node]]
        if any(mark[0] in _STRONG_MARKS or mark == "--" for mark in marks) or self._dangles(stop - 1):
            return None
        if "," in marks:  # an aside that opens inside the phrase is closed by the mark after it
            key += " ," if outline.upos(stop) in ("PUNCT", "") else " ,,"
        needs, offers = self.reference.needs(start, stop, subject), self.reference.offers(start, stop, subject)
        risk = self.words[head].doubtful + 0.3 * outline.doubt(max(start - 1, 0), min(stop + 1, len(self.words)))
        return Site(start, stop, kind, key, self._gist(head), anchor, needs, offers, risk)

    def _dangles(self, last: int) -> bool:
        word = self.words[last]
        return (word.xpos in _NOT_LAST and word.upos != "PRON") or (word.upos == "AUX")

    def _gist(self, node: int | None) -> str:
        """A word to compare by meaning. One name is much like another."""
        if node is None or node == NO_HEAD:
            return ""
        if self.words[node].upos in ("PROPN", "PRON"):
            if self.reference.is_person(node):
                return "person"
            if self.reference.referent(node) == PLACE and self.forms[node] not in lexicon.TIME_NOUNS:
                return "town"
        return self.forms[node]

    def _ending(self, stop: int) -> str:
        """What follows a phrase. One that a mark follows is complete, whatever the parser thought."""
        upos, form = self.outline.upos(stop), self.outline.form(stop)
        if upos in ("PUNCT", ""):
            return "end"
        return form if upos == "CCONJ" or form in ("of", "to", "that", "than", "as") else upos

    # Clauses

    def _subject(self, node: int) -> int | None:
        """The subject of the clause that holds `node`, which a conjunct or an infinitive borrows from above."""
        while node != NO_HEAD:
            if subjects := self.outline.dependents(node, "nsubj"):
                return subjects[0]
            if self.relations[node] in ("acl", "ccomp", "parataxis", "nsubj", "csubj"):
                break
            node = self.words[node].head
        return None

    def _helpers(self, node: int) -> list[int]:
        return self.outline.dependents(node, "aux", "cop")

    def _finite(self, node: int) -> int | None:
        first = min([node, *self._helpers(node)])
        return first if self.words[first].xpos in _FINITE else None

    def _tense(self, finite: int) -> str:
        if self.words[finite].xpos == "MD":
            return "would" if self.forms[finite] in lexicon.PAST_MODALS else "will"
        return "past" if self.words[finite].xpos == "VBD" else "present"

    def _has_gap(self, node: int) -> bool:
        """Whether something outside the clause, such as a relative pronoun, may fill a place in it."""
        outline = self.outline
        for earlier in reversed(range(node)):
            form = self.forms[earlier]
            if outline.is_mark[earlier] and form != "-" and outline.starts[node] >= earlier:
                break
            is_subordinator = form == "that" and self.words[earlier].xpos in ("IN", "DT")
            is_subject = self.words[earlier].relation.startswith("nsubj") and self.words[earlier].head == node
            if form in lexicon.GAP_MAKERS and not is_subordinator and not (is_subject and form != "what"):
                return True
        while True:
            head, relation = self.words[node].head, self.relations[node]
            if any(child < node for child in outline.dependents(node, "obj", "ccomp", "xcomp")):
                return True
            if relation == "acl" or self.words[node].relation == "advcl:relcl":
                subjects = outline.dependents(node, "nsubj")
                if subjects:
                    return self.forms[subjects[0]] not in ("who", "which", "that") and outline.markers(node) != "that"
                return "to" in outline.markers(node).split()
            if head == NO_HEAD or relation not in ("xcomp", "ccomp", "conj"):
                return False
            node = head

    def _tails(self, node: int) -> Iterator[list[int]]:
        """The dependents after a head that go with it: those up to a pause, and those up to the clause's end."""
        outline = self.outline
        rights = [child for child in outline.children[node] if child > node and not outline.is_mark[child]]
        if any(self.relations[child] in ("nsubj", "expl", "aux", "cop") for child in rights):
            return
        for taken, child in enumerate(rights):
            if self.relations[child] in _LOOSE_ENDS or outline.is_mark[outline.starts[child] - 1]:
                left = rights[taken:]
                if not any(self.relations[each] in ("obj", "xcomp", "ccomp", "csubj", "iobj") for each in left):
                    yield rights[:taken]
                break
        yield rights

    def _predicates(self, node: int) -> Iterator[Site | None]:
        outline, word = self.outline, self.words[node]
        helpers, finite = self._helpers(node), self._finite(node)
        is_verb = word.upos == "VERB" and word.xpos.startswith("VB")
        if not (is_verb or outline.dependents(node, "cop")) or self.relations[node] in ("amod", "case", "mark"):
            return
        if any(helper > node for helper in helpers) or self._has_gap(node):
            return
        subject = self._subject(node)
        own = outline.dependents(node, "nsubj", "expl")
        lefts = [child for child in outline.children[node] if child < node]
        if subject is not None and not self._is_plain_subject(subject):
            return
        actor = self._actor(node, subject)
        for tail in self._tails(node):
            if is_verb and not tail:
                continue  # a bare verb may have lost its object to a gap, or share it with the next verb
            if finite is not None and subject is not None and all(each < finite for each in own):
                span = outline.span(node, [child for child in lefts if child >= finite] + tail)
                if span and span[0] == finite and self._is_indicative(finite, subject):
                    key = f"finite {self._tense(finite)} {self._agreement(finite, subject)} {actor}"
                    yield self._predicate(span, key, node, subject)
            if is_verb and finite != node:
                yield self._predicate(outline.span(node, tail), f"{self._verb_form(node)} {actor}", node, subject)
            elif not is_verb and word.upos in ("ADJ", "NOUN"):
                last = max(helpers + own)
                inside = [child for child in lefts if child > last and self.forms[child] not in ("not", "n't", "never")]
                sort = (
                    "phrase" if outline.markers(node).split()[-1:] and outline.dependents(node, "case") else word.xpos
                )
                yield self._predicate(outline.span(node, inside + tail), f"be {sort} {actor}", node, subject)

    def _predicate(self, span: tuple[int, int] | None, key: str, node: int, subject: int | None) -> Site | None:
        if span is None or (ending := self._ending(span[1])) not in ("end", "and", "but"):
            return None
        if ending == "and" and self.outline.stops[node] == span[1] and self.relations[node] == "root":
            return None
        anchor = self.words[node].head if self.relations[node] in ("xcomp", "acl") else subject
        return self._site(span, Kind.PREDICATE, key, node, self._gist(anchor), subject)

    def _is_plain_subject(self, subject: int) -> bool:
        return self.words[subject].upos in _NOUNS or self.forms[subject] in ("this", "that", "these", "those")

    def _actor(self, node: int, subject: int | None) -> str:
        """The sort of subject that a predicate is said of."""
        outline = self.outline
        if self.relations[node] == "xcomp" and (objects := outline.dependents(self.words[node].head, "obj", "iobj")):
            subject = objects[0]
        if dummy := outline.dependents(node, "expl"):
            return self.forms[dummy[0]]
        if subject is None:
            return self.relations[node]
        if self.reference.is_person(subject):
            return "person"
        return "it" if self.forms[subject] in ("it", "this", "that", "which") else "thing"

    def _agreement(self, finite: int, subject: int) -> str:
        referent = self.reference.referent(subject)
        if self.forms[subject] in ("who", "which", "that") and self.words[finite].xpos != "VBZ":
            return f"relative {self.forms[finite]}"  # its number is that of a noun elsewhere
        if referent in ("I", "you"):
            return referent
        if self.forms[finite] in ("was", "were") or self.words[finite].xpos in ("VBZ", "VBP"):
            return "singular" if self.forms[finite] == "was" or self.words[finite].xpos == "VBZ" else "plural"
        return "plural" if referent in ("we", "they") else "singular"

    def _is_indicative(self, finite: int, subject: int) -> bool:
        """False for *if he were* and *that she go*, whose verbs don't agree as others do."""
        singular = self.reference.referent(subject) not in ("we", "you", "they")
        is_plural_form = self.forms[finite] == "were" or (
            self.words[finite].xpos == "VBP" and self.forms[subject] != "i"
        )
        return not (singular and is_plural_form)

    def _verb_form(self, node: int) -> str:
        """A verb's form, with what selects it: the last auxiliary or marker, or else its place."""
        outline = self.outline
        before = outline.dependents(node, "aux", "mark", "case")
        while not before and self.relations[node] == "conj" and not outline.dependents(node, "nsubj"):
            first = self.words[node].head
            if self.words[first].xpos != self.words[node].xpos:
                break
            node, before = first, outline.dependents(first, "aux", "mark", "case")
        xpos = self.words[node].xpos
        if not before:
            return f"{xpos} {self.relations[node]}"
        form = self.forms[before[-1]]
        if xpos == "VB" and (self.words[before[-1]].xpos == "MD" or form == "to"):
            return "VB"
        if self.words[before[-1]].relation == "aux:pass" or (form in lexicon.BE and form != "'s"):
            return f"{xpos} be"
        return f"{xpos} {'have' if form in lexicon.HAVE else 'do' if form in lexicon.DO else form}"

    def _clauses(self, node: int) -> Iterator[Site | None]:
        outline = self.outline
        finite, subjects = self._finite(node), outline.dependents(node, "nsubj", "expl")
        if finite is None or not subjects or subjects[0] > finite or self._has_gap(node):
            return
        if self.relations[node] not in ("root", "ccomp", "advcl", "conj", "parataxis"):
            return
        first = outline.starts[subjects[0]]
        if self.forms[first] in lexicon.WH_WORDS or not self._is_indicative(finite, subjects[0]):
            return
        if self.words[node].upos != "VERB" and not outline.dependents(node, "cop"):
            return
        lefts = [child for child in outline.children[node] if subjects[0] <= child < node]
        opener = outline.form(first - 1)
        is_adverbial = self.relations[node] == "advcl" or opener in lexicon.WH_WORDS
        key = f"clause {self._tense(finite)} {opener if is_adverbial else ''}"
        head = self.words[node].head
        for tail in self._tails(node):
            span = outline.span(node, lefts + tail)
            shares_subject = any(
                child not in tail and not outline.dependents(child, "nsubj", "expl")
                for child in outline.dependents(node, "conj", "advcl")
            )
            if span and (tail or self.words[node].upos != "VERB") and self._ending(span[1]) == "end":
                about = f" {self._agreement(finite, subjects[0])} {self._actor(node, subjects[0])}"
                anchor = self._gist(head if self.relations[node] == "ccomp" else subjects[0])
                yield self._site(span, Kind.CLAUSE, key + about * shares_subject, node, anchor, None)

    # Noun phrases

    def _noun_phrases(self, node: int) -> Iterator[Site | None]:
        outline, word, form = self.outline, self.words[node], self.forms[node]
        if word.upos not in _NOUNS or self._helpers(node) or outline.dependents(node, "nsubj"):
            return
        if word.upos == "PRON" and (word.xpos != "PRP" or form in ("it", "one") or form.endswith(("self", "selves"))):
            return
        role = self._role(node)
        if role is None:
            return
        inner = [child for child in outline.children[node] if not outline.is_mark[child]]
        openers = [child for child in inner if child < node and self.relations[child] in ("case", "cc", "mark")]
        inner = [child for child in inner if child > max(openers, default=-1)]
        lefts = [child for child in inner if child < node or self.relations[child] == "flat"]
        if any(self.relations[child] not in (*_BEFORE_NOUN, "flat") for child in lefts):
            return
        is_subject = role.startswith("subject")
        subject = None if is_subject else self._subject(node)
        key = f"{role} {self._sort(node, lefts)}"
        for dependents in (inner, lefts):
            span = outline.span(node, dependents)
            if span is None or not self._stands_alone(*span):
                continue
            if dependents != inner:
                if word.upos != "NOUN" or form in lexicon.GRAMMATICAL_NOUNS:
                    continue
                key += f" before {outline.form(span[1])} {self.relations[inner[len(lefts)]]}"
            elif not is_subject and self._ending(span[1]) in ("of", "that", "than", "as", "PRON", "DET", "ADJ"):
                key += f" before {self._ending(span[1])}"
            governor = self.words[node].head
            yield self._site(span, Kind.NOUN_PHRASE, key, node, self._gist(governor), subject)

    def _role(self, node: int) -> str | None:
        """The place that a noun phrase fills, or None where it can't be changed."""
        outline, word = self.outline, self.words[node]
        relation, governor = self.relations[node], word.head
        preposition = outline.markers(node)
        if relation == "nsubj" and not preposition:
            referent = self.reference.referent(node)
            if self.reference.is_echoed(node) or referent in ("I", "you") or outline.dependents(governor, "expl"):
                return None
            finite = self._finite(governor)
            if finite is None or not self._is_indicative(finite, node):
                return None
            plural = referent in ("we", "they")
            if plural != (self._agreement(finite, node) == "plural"):
                return None
            return f"subject {'plural' if plural else 'singular'} {'after' if node > finite else 'before'}"
        if relation in ("obj", "iobj") and not preposition and node > governor:
            if word.upos == "PRON" or outline.form(outline.starts[node] - 1) == self.forms[governor]:
                return f"object {outline.valency(governor).count('obj')}"
            return "object after particle"
        if relation in ("obl", "nmod") and preposition and word.relation != "nmod:poss":
            counted = self.forms[governor] in lexicon.GRAMMATICAL_NOUNS or outline.upos(governor) != "NOUN"
            if preposition == "of" and relation == "nmod" and counted:
                return f"{self.forms[governor]} of"
            return preposition
        if relation == "conj" and outline.upos(governor) in _NOUNS and word.upos != "PRON":
            return f"conjunct {preposition}"
        return None

    def _sort(self, node: int, lefts: list[int]) -> str:
        """Noun phrases of one sort suit the same places."""
        form, reference = self.forms[node], self.reference
        number = "plural" if reference.is_plural(node) else "singular"
        if self.words[node].upos == "PRON":
            return f"{number} person" if reference.is_person(node) else "pronoun"
        first = self.forms[self.outline.starts[lefts[0]]] if lefts and lefts[0] < node else ""
        negative = " no" * (first in lexicon.NEGATORS)
        if form in lexicon.TIME_NOUNS or form in lexicon.GRAMMATICAL_NOUNS:
            return f"{form}{negative}"
        if reference.is_person(node):
            return f"{number} person{negative}"
        if self.words[node].upos == "PROPN":
            return f"{number} name {first == 'the'}"
        if not lefts and number == "singular" and not self.outline.dependents(node, "nmod", "conj", "acl"):
            return f"bare {form}"  # often half of an idiom: by heart, take leave
        return f"{number} thing{negative}"

    def _stands_alone(self, start: int, stop: int) -> bool:
        """False where the parser may have left a part of the noun phrase outside it."""
        outline = self.outline
        before = self.words[start - 1].xpos if start else ""
        return (
            before not in ("DT", "PDT", "PRP$", "POS", "JJ", "JJR", "JJS", "CD", "WDT", "WP$", "$")
            and outline.form(start - 1) not in ("how", "what", "so", "too", "very", "quite")
            and outline.upos(stop) not in ("NOUN", "PROPN", "NUM")
            and outline.form(stop) not in ("all", "both", "each", "else", "enough", "ago")
            and not any(form in lexicon.WH_WORDS for form in self.forms[start : start + 1])
        )

    # Single words

    def _modifiers(self, node: int) -> Iterator[Site | None]:
        word, form = self.words[node], self.forms[node]
        if form in lexicon.GRAMMATICAL_MODIFIERS or word.head == NO_HEAD or word.form[0].isupper():
            return
        head = self.words[word.head]
        if word.relation == "amod" and word.xpos == "JJ" and head.upos == "NOUN" and word.head == node + 1:
            key = f"adjective {self.reference.is_person(word.head)}"
        elif word.relation == "advmod" and form.endswith("ly") and head.upos in ("VERB", "ADJ"):
            key = f"adverb {head.upos} {node < word.head} {node == self.outline.starts[word.head]}"
        else:
            return
        if not self.outline.children[node]:
            yield self._site(self.outline.span(node, []), Kind.MODIFIER, key, node, self.forms[word.head], None)

    def _lone_words(self, node: int) -> Iterator[Site | None]:
        outline, word, form = self.outline, self.words[node], self.forms[node]
        if word.upos == "NOUN" and form not in lexicon.GRAMMATICAL_NOUNS and self.relations[node] != "compound":
            determiners = [self.forms[child] for child in outline.dependents(node, "det")]
            owned = any(self.words[child].relation == "nmod:poss" for child in outline.children[node])
            article = "the" if owned else "a" if determiners == ["an"] else " ".join(determiners)
            clauses = ",".join(map(outline.markers, outline.dependents(node, "acl")))
            sort = "time" if form in lexicon.TIME_NOUNS else self.reference.is_person(node)
            key = f"{article} {clauses} {sort}"
        elif word.upos == "VERB" and form not in lexicon.BE | lexicon.HAVE | lexicon.DO and not self._has_gap(node):
            key = f"{self._verb_form(node) if self._finite(node) != node else ''} {outline.valency(node)}"
        elif word.upos == "ADJ" and form not in lexicon.GRAMMATICAL_MODIFIERS:
            key = f"{word.relation == 'amod'} {outline.valency(node)}"
        else:
            return
        anchor = self._subject(node) if word.upos == "VERB" else word.head
        span = outline.span(node, [])
        yield self._site(span, Kind.WORD, f"{word.xpos} {key}", node, self._gist(anchor), None)
