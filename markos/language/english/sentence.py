"""What every kind of English site needs to know about its sentence: subjects, verb forms, gaps and edges."""

from functools import cached_property
from itertools import compress

from markos.language.english import lexicon
from markos.language.english.bonds import bonds, holds
from markos.language.english.reference import PLACE, Reference
from markos.language.site import Site, SiteKind
from markos.syntax.outline import Outline
from markos.syntax.tree import NO_HEAD

FINITE = ("VBD", "VBZ", "VBP", "MD")
NOUNS = ("NOUN", "PROPN", "PRON")
_STRONG_MARKS = frozenset(';:!?.—–…()[]"“”')
_OWNED = ("NOUN", "PROPN", "ADJ", "NUM", "VERB")
_NOT_LAST = ("DT", "PRP$", "CC", "TO", "IN", "MD", "WDT", "WP", "WRB", "POS")


class Sentence:
    def __init__(self, outline: Outline, cast: dict[str, str]) -> None:
        self.outline = outline
        self.words, self.forms, self.relations = outline.words, outline.forms, outline.relations
        self._gaps: dict[int, bool] = {}
        self.bonds = bonds(outline)
        self.reference = Reference(outline, cast)

    def site(
        self,
        span: tuple[int, int] | None,
        kind: SiteKind,
        key: str,
        head: int,
        anchor: str,
        subject: int | None = None,
        **traits: int,
    ) -> Site | None:
        if span is None or not holds(self.bonds, *span):
            return None
        start, stop = span
        outline = self.outline
        marks = " ".join(compress(self.forms[start:stop], outline.is_mark[start:stop]))
        if not _STRONG_MARKS.isdisjoint(marks) or "--" in marks or self._dangles(stop - 1):
            return None
        if "," in marks:  # an aside that opens inside the phrase is closed by the mark after it
            key += " ," if outline.upos(stop) in ("PUNCT", "") else " ,,"
        needs, offers = self.reference.needs(start, stop, subject), self.reference.offers(start, stop, subject)
        count = len(self.words)
        traits.update(
            doubtful_head=self.words[head].doubtful,
            doubts_around=outline.doubt(max(start - 1, 0), min(stop + 1, count)),
            doubts_in_sentence=outline.doubt(0, count),
            stray_possessive=any(
                word.xpos == "POS" and outline.upos(at + 1) not in _OWNED
                for at, word in enumerate(self.words[start:stop], start)
            ),
            elliptical_sentence=self.is_elliptical,
        )
        names = self.reference.names(start, stop)
        return Site(start, stop, kind, key, self.generic_word(head), anchor, traits, needs, offers, *names)

    def _dangles(self, last: int) -> bool:
        word = self.words[last]
        is_cut_off = word.upos == "AUX" or (word.upos == "VERB" and self.forms[last] in lexicon.SAYING)
        is_cut_off |= word.upos == "VERB" and self.outline.form(last + 1) == "," and word.xpos != "VBD"
        is_cut_off |= self.forms[last] in ("mr", "mr.", "mrs", "mrs.", "dr", "dr.")
        return is_cut_off or (word.xpos in _NOT_LAST and word.upos != "PRON")

    def generic_word(self, node: int | None) -> str:
        """A word to compare by meaning. One name is much like another."""
        if node is None or node == NO_HEAD:
            return ""
        if self.words[node].upos in ("PROPN", "PRON"):
            if self.forms[node] == "they":
                return "people"
            if self.reference.is_person(node):
                return "person"
            if self.reference.referent(node) == PLACE and self.forms[node] not in lexicon.TIME_NOUNS:
                return "town"
        return self.forms[node]

    def ending(self, stop: int) -> str:
        """What follows a phrase. One that a mark follows is complete, whatever the parser thought."""
        upos, form = self.outline.upos(stop), self.outline.form(stop)
        if upos in ("PUNCT", ""):
            is_open = form == ":" or (form == "," and self.words[stop].space_after and self._opens_quote(stop + 1))
            is_open = is_open or (self._opens_quote(stop) and self.words[stop - 1].space_after)
            if form in (",", "-", "—", "--") and self._hangs_on(stop + 1):
                return "hanging"
            return "speech" if is_open else "aside" if form in ("(", "[") else "end"
        if upos == "CCONJ" and self._hangs_on(stop):
            return "hanging"
        return form if upos == "CCONJ" or form in ("of", "to", "that", "than", "as") else upos

    def _hangs_on(self, node: int) -> bool:
        """Whether what starts here, such as *who* or *and why*, may belong to the words just before."""
        node += self.outline.upos(node) == "CCONJ"
        if self.outline.upos(node) == "ADP" and self.outline.form(node + 1) in ("which", "whom"):
            return True
        return self.outline.form(node) in ("who", "whom", "whose", "which", "where", "that", "than", "of", "how", "why")

    def _opens_quote(self, node: int) -> bool:
        return self.outline.form(node) in lexicon.OPENING_QUOTES

    def subject(self, node: int) -> int | None:
        """The subject of the clause that holds `node`, which a conjunct or an infinitive borrows from above."""
        while node != NO_HEAD:
            if subjects := self.outline.dependents(node, "nsubj"):
                return subjects[0]
            if self.relations[node] in ("acl", "ccomp", "parataxis", "nsubj", "csubj"):
                break
            node = self.words[node].head
        return None

    def helpers(self, node: int) -> list[int]:
        return self.outline.dependents(node, "aux", "cop")

    def finite(self, node: int) -> int | None:
        first = min([node, *self.helpers(node)])
        if self.words[first].xpos == "VBD" and self.relations[node] == "conj" and first == node:
            head = self.words[node].head  # after *had seen X, and*, a past form may well be a participle
            if self.words[head].xpos == "VBN" and not self.outline.dependents(node, "nsubj"):
                return None
        return first if self.words[first].xpos in FINITE else None

    def has_gap(self, node: int) -> bool:
        if node not in self._gaps:
            self._gaps[node] = self._finds_gap(node)
        return self._gaps[node]

    def _finds_gap(self, node: int) -> bool:
        """Whether something outside the clause, such as a relative pronoun, may fill a place in it."""
        outline = self.outline
        subjects = outline.dependents(node, "nsubj")
        if subjects and (subjects[1:] or self._follows_noun(subjects[0])):
            return True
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

    def _follows_noun(self, subject: int) -> bool:
        """As in *the boat she built*, where the noun is the missing object."""
        before = self.outline.starts[subject] - 1
        return self.outline.upos(before) in ("NOUN", "PROPN") and self.relations[before] != "obl"

    @cached_property
    def is_elliptical(self) -> bool:
        """Whether the sentence holds together only by its sense, as in *and so she did*, or across a bare comma."""
        outline = self.outline
        for node, word in enumerate(self.words):
            if (
                word.upos == "AUX"
                and self.relations[node] not in ("aux", "cop")
                and not outline.dependents(node, "expl")
            ):
                return True
            is_spliced = self.relations[node] == "parataxis" and outline.form(outline.starts[node] - 1) == ","
            if is_spliced and lexicon.SAYING.isdisjoint((self.forms[node], self.forms[word.head])):
                return True
        return False

    def agreement(self, finite: int, subject: int) -> str:
        referent = self.reference.referent(subject)
        if self.forms[subject] in ("who", "which", "that") and self.words[finite].xpos != "VBZ":
            return f"relative {self.forms[finite]}"  # its number is that of a noun elsewhere
        if referent in ("I", "you"):
            return referent
        if self.forms[finite] in ("was", "were") or self.words[finite].xpos in ("VBZ", "VBP"):
            return "singular" if self.forms[finite] == "was" or self.words[finite].xpos == "VBZ" else "plural"
        return "plural" if referent in ("we", "they") else "singular"

    def is_indicative(self, finite: int, subject: int) -> bool:
        """False for *if he were* and *that she go*, whose verbs don't agree as others do."""
        singular = self.reference.referent(subject) not in ("we", "you", "they")
        is_plural_form = self.forms[finite] == "were" or (
            self.words[finite].xpos == "VBP" and self.forms[subject] != "i"
        )
        return not (singular and is_plural_form)

    def verb_form(self, node: int) -> str:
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
