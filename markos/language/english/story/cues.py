"""What an English sentence takes for granted, and whether it moves a scene to another time or place."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markos.language.english import lexicon
from markos.language.english.meanings import UNKNOWN, likeness, meaning
from markos.language.english.story.census import Census
from markos.language.english.story.mentions import FINITE, FORMS, GENDERED, Parsed
from markos.language.script import Cues, Role, Setting, Thing
from markos.syntax.tree import NO_HEAD


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_BODY = _set("""
    eye eyes hand hands face head arm arms voice lips mouth cheek cheeks breast neck forehead brow teeth knee knees
    shoulder shoulders finger fingers hair foot feet countenance smile look glance tone tears breath sigh laugh
""")
_GESTURES = _set("""
    looked smiled laughed sat stood rose turned nodded sighed bowed blushed coloured listened paused stopped shook
    took held put laid drew opened closed shut stared glanced leaned touched raised lifted pointed whispered wept
""")
# What anyone has with them, in any scene.
_PERSONAL = _BODY | _set("""
    heart mind looks manner air word words silence pause moment moments minute minutes instant time while seconds side
    thought thoughts feelings surprise pocket thing things way answer reply question subject expression
""")
_INDOORS = _set("""
    room rooms door doors chair chairs table fire fireside hearth window windows bed sofa seat stairs staircase floor
    wall hall parlour parlor kitchen chamber bedroom library lamp candle desk corner passage carpet curtain curtains
    ceiling pillow couch stool shelf drawer cellar stove oven drawing-room
""")
_OUTDOORS = _set("""
    road path lane street streets garden park wood woods forest tree trees field fields meadow grass hill hills
    mountain river stream sea shore bank sky sun moon wind ground gate hedge bridge valley rock rocks lake bush snow
    rain grove lawn beach churchyard
""")
_THINGS = _set("box stone horse bread knife bottle coat house ship dog town paper")
_IDEAS = _set("hope doubt opinion reason pleasure truth kindness fear interest regard")
_BRIEF = _set("time moment moments instant minute minutes while seconds")
_ARRIVING = _set("arrived entered came reached appeared met sitting seated standing walking awoke woke found")
_LEAVING = _set("""
    left departed went parted withdrew retired quitted vanished disappeared drove rode travelled traveled hurried ran
    flew slept asleep fled set started sailed
""")
_ELSEWHERE = _set("""
    died dead married lived killed born visited wrote dined invited arrived reached journey home always often
    generally usually sometimes seldom frequently daily formerly afterwards meanwhile
""")
_CONTINUING = _set("but and then so yet however again also too still therefore thus nor or for now instead either")
_POINTING = _set("this that these those such")
_ANSWERS = _set("yes no certainly nay indeed true aye yeah")
_THIRD = frozenset(form for pronoun in ("he", "she") for form in FORMS[pronoun])
_ENDEARMENTS = _set("dear darling")
_DIALECT = _set("thou thee thy thine ye yo 'em wi' o' ha")
_LONG_WORD = 7  # letters: a word this long that has no vector is most likely just rare
_FIRST = lexicon.PRONOUNS["I"] | lexicon.PRONOUNS["we"]

_SOMEONE = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Ss]?[Hh]e|him|me)\b")

# How far each kind of loose end jars.
_NOBODY, _CROWD, _SOMETHING, _DIGRESSION = 6.0, 2.0, 0.7, 1.2
_PLACE, _CONCRETE, _ABSTRACT = 2.0, 1.3, 0.45


def has_people(text: str) -> bool:
    """A quick guess, for a sentence whose tree isn't worth building yet."""
    return _SOMEONE.search(text) is not None


def things_of(sentence: Parsed, roles: Sequence[Role], census: Census) -> list[Thing]:
    return [
        Thing(form, _PLACE if word.upos == "PROPN" else weight_of(form))
        for node in _others(sentence, roles)
        for word, form in [(sentence.words[node], sentence.forms[node])]
        if word.upos == "NOUN" or (word.upos == "PROPN" and form in census.places)
    ]


@lru_cache(1 << 15)
def weight_of(noun: str) -> float:
    """See `Thing`."""
    if noun in _PERSONAL or noun in lexicon.GRAMMATICAL_NOUNS or noun in lexicon.TIME_NOUNS:
        return 0.0
    return _CONCRETE if likeness(noun, _THINGS) > likeness(noun, _IDEAS) else _ABSTRACT


def _others(sentence: Parsed, roles: Sequence[Role]) -> list[int]:
    """The nodes that stay, whoever is cast."""
    taken = {node for role in roles for mention in role.mentions for node in mention.nodes}
    return [node for node in range(len(sentence.words)) if node not in taken]


def cues_of(sentence: Parsed, roles: Sequence[Role], census: Census) -> Cues:
    words, forms = sentence.words, sentence.forms
    others = _others(sentence, roles)
    narrated = [node for node in others if not sentence.spoken[node]]
    told = {forms[node] for node in narrated}
    tenses = {_is_past(words[node].xpos, forms[node]) for node in narrated if words[node].xpos in FINITE}
    acts = {forms[node] for node in narrated if words[node].relation in ("root", "conj", "advcl")}
    nouns = {forms[node] for node in narrated if words[node].upos == "NOUN"}
    opening = next((form for form in forms if form[0].isalnum()), "")
    looks_back = any(forms[at] == "had" and words[at].relation == "aux" for at in narrated)
    dialect = sum(map(_is_dialect, map(forms.__getitem__, others)))
    loose_ends = list(_loose_ends(sentence, others, census))
    return Cues(
        strays=sum(loose_ends) + _DIGRESSION * (len(told & _ELSEWHERE) + 0.5 * looks_back + dialect),
        is_impersonal=any(words[at].upos == "NOUN" for at in others if words[at].relation.startswith("nsubj")),
        shows=bool(nouns & _BODY or acts & _GESTURES),
        is_past=True in tenses,
        is_present=False in tenses,
        has_narrator=not _FIRST.isdisjoint(told),
        has_listener=not lexicon.PRONOUNS["you"].isdisjoint(forms),
        has_both="they" in told and not _has_plural(sentence, forms.index("they")),
        setting=Setting.OUTDOORS if nouns & _OUTDOORS else Setting.INDOORS if nouns & _INDOORS else Setting.ANYWHERE,
        sets_time=bool((nouns & lexicon.TIME_NOUNS) - _BRIEF),
        arrives=bool(acts & _ARRIVING),
        leaves=bool(acts & _LEAVING),
        continues=opening in _CONTINUING or bool(loose_ends) or not told.isdisjoint(("again", "however", "also")),
        answers=opening in _ANSWERS and forms[min(forms.index(opening) + 1, len(forms) - 1)] in (",", ";", "!", "."),
    )


@lru_cache(1 << 15)
def _is_dialect(form: str) -> bool:
    """One person's *thee* or *hith* jars in another's mouth."""
    return form in _DIALECT or (
        len(form) < _LONG_WORD and form.isalpha() and meaning(form) == UNKNOWN and len(form) > 1
    )


def _is_past(tag: str, form: str) -> bool | None:
    if tag == "MD":
        return None if form in ("must", "ought", "need") else form in lexicon.PAST_MODALS
    return tag == "VBD"


def _has_plural(sentence: Parsed, before: int) -> bool:
    return any(word.xpos == "NNS" for word in sentence.words[:before])


def _loose_ends(sentence: Parsed, nodes: Sequence[int], census: Census) -> Iterator[float]:
    """A cost for each word that refers to something outside the sentence, and that casting wouldn't mend."""
    words, forms = sentence.words, sentence.forms
    for node in nodes:
        word, form = words[node], forms[node]
        is_name = word.upos == "PROPN" and form not in census.places and form != "god"
        if is_name or form in _THIRD or form in GENDERED or (word.relation == "vocative" and form != "dear"):
            yield _NOBODY
        elif word.upos == "NOUN":
            is_loved = form in _ENDEARMENTS and word.relation != "vocative"
            if is_loved or census.names.is_person(form) or census.names.is_person(form.removesuffix("s")):
                yield _CROWD
        elif form in lexicon.PRONOUNS["they"]:
            is_both = "they" in forms[: node + 1] and not sentence.spoken[node] and form != "them"
            if not (is_both or _has_plural(sentence, node)):
                yield _NOBODY
        elif form in ("it", "its") and word.relation != "expl":
            if not any(each.xpos == "NN" and weight_of(each.form) for each in words[:node]):
                yield _SOMETHING if sentence.spoken[node] else 2 * _SOMETHING
        elif form in _POINTING and word.upos in ("PRON", "DET") and word.xpos != "WDT":
            yield _SOMETHING
        elif form in ("other", "others", "both", "rest", "latter", "former", "same") or form[0].isdecimal():
            yield _DIGRESSION
        elif word.head == NO_HEAD and word.upos == "VERB" and form in lexicon.SAYING and not any(sentence.spoken):
            yield _SOMETHING
