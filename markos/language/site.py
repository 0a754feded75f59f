"""Sites: the places where a sentence can take a graft, as a language describes them."""

from enum import IntEnum
from typing import NamedTuple

# The bits of `Site.needs` and `Site.offers`. Those below PAST are a language's own, one for each pronoun.
PAST, PRESENT, NEGATION = 1 << 7, 1 << 8, 1 << 9
MENTIONS, TENSES = PAST - 1, PAST | PRESENT
BINDING = (1 << 20) - (1 << 10)  # a bit for each subject that a word such as *herself* may point back to


class SiteKind(IntEnum):
    NOUN_PHRASE = 0
    MODIFIER = 1
    PREDICATE = 2
    CLAUSE = 3
    WORD = 4  # a head alone, leaving its dependents in place
    OPENER = 5  # with its comma and the space after; it may be empty, and take a donor all the same
    ASIDE = 6  # with the space before; it takes no donor, but may be left out


class Traits(NamedTuple):
    """What a language notices about a site: flags and small counts.

    Each is two features of a graft: `site.NAME` of the phrase that goes, and `donor.NAME` of the one that comes.
    """

    # How sure the parser was
    doubtful_head: int = 0
    doubts_around: int = 0  # doubtful words in the phrase or beside it
    doubts_inside: int = 0
    doubts_outside: int = 0
    doubts_in_sentence: int = 0
    stray_possessive: int = 0  # an *'s* with nothing to own
    may_be_participle: int = 0  # a past tense that may be a misread participle
    inner_prepositions: int = 0  # which may really belong to the verb
    # Its place in its sentence
    is_object: int = 0
    is_conjunct: int = 0
    is_adverbial: int = 0
    is_root: int = 0
    leaves_dependents: int = 0  # some dependents of its head lie outside it
    governs: int = 0  # a lone word whose habits decide what follows it
    before_afterthought: int = 0  # what follows its comma was said of these very words
    leaves_condition: int = 0  # an *if* or a *though* stays behind
    elliptical_sentence: int = 0  # as in *and so she did*, or clauses joined by a bare comma
    is_idiomatic: int = 0  # a date or a set phrase
    # What it says
    is_pronoun: int = 0
    is_person: int = 0
    is_noun: int = 0
    is_passive: int = 0
    is_past_perfect: int = 0
    stand_ins: int = 0  # words such as *it* and *so*, which lean on what was said before
    nouns: int = 0
    conjunctions: int = 0
    adverbs: int = 0


class Site(NamedTuple):
    """Nodes of a sentence that a donor may replace. A donor is another site with the same `key`."""

    start: int
    stop: int
    kind: SiteKind
    key: str  # all that grammar demands of a donor
    head: str  # the word that says what the phrase is about
    anchor: str  # the word outside it that it has to suit
    traits: dict[str, int]  # fields of `Traits`
    needs: int = 0  # bits: what it assumes of its sentence, such as a *she* or a past tense
    offers: int = 0  # bits: what its sentence provides
    names: int = 0  # bits: the names in it
    other_names: int = 0  # bits: those in the rest of its sentence
    is_statement: bool = False  # it could be a sentence on its own
    is_only_donor: bool = False  # it stops short, so what follows it would not suit another phrase


class Link(IntEnum):
    """A tie of meaning between two parts of a sentence. *But* and *if* promise what a grafted clause won't keep."""

    ADVERBIAL_CLAUSE = 0
    SIDE_BY_SIDE = 1
    NOUN_CLAUSE = 2
    COMPLEMENT_CLAUSE = 3
    SUBJECT_CLAUSE = 4
    AND_PREDICATE = 5
    AND_CLAUSE = 6
    CONTRAST = 7
    SPEECH_TAG = 8
    ADJUNCT = 9
    FRONTED_ADJUNCT = 10
