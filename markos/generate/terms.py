"""The words of a message that say what it is about, and how close each word of a text comes to one of them."""

import re
import unicodedata
from functools import cache
from math import log

import numpy as np

from markos.corpus.arrays import Floats
from markos.generate.glossary import Glossary
from markos.language.english import meanings
from markos.language.english.lexicon import EMPTY_WORDS, GREETING, LIGHT_WORDS
from markos.text.avoiding.inflections import inflected
from markos.text.withheld.guard import find
from markos.text.words import UNSPACED, fold

SAME_WORD = 0.8  # a closeness from which a word is the term itself, in some form
_MOST_CHARS, _MOST_TERMS = 5000, 12  # that are read of a message
_LIGHT, _VERB = 0.35, 0.7  # weights, beside a noun's
_UNRELATED, _SYNONYM = 0.28, 0.85  # cosines
_OTHER_CLASS = 0.86  # of a form that is a verb where the term is a noun, as *rose* is for *roses*
_SHORTEST_STEM = 4
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


def terms_of(message: str, glossary: Glossary) -> dict[str, float]:
    """Each word that may be the subject, with its weight up to 1, the heaviest first."""
    plain = _plain(message[:_MOST_CHARS])
    found = _words(re.sub(GREETING, " ", plain), glossary) or _words(plain, glossary)
    weights = {term: _weight(term, glossary) for term in found}
    heaviest = sorted(weights, key=lambda term: -weights[term])[:_MOST_TERMS]
    return {term: weights[term] / weights[heaviest[0]] for term in heaviest}


def _plain(message: str) -> str:
    """Without mentions, links and the like; with a hashtag's words apart, and an emoji's name for it."""
    for start, stop, _ in find(message, announced=False):
        message = message[:start] + " " * (stop - start) + message[stop:]
    message = re.sub(r"#\w+", lambda tag: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tag[0]), message)
    if _WORD.search(message):
        return message
    names = (unicodedata.name(each, "") for each in message if unicodedata.category(each) == "So")
    return " ".join(names).replace("FACE", "")


def _words(text: str, glossary: Glossary) -> list[str]:
    found: list[str] = []
    for word in _WORD.findall(fold(text)):
        if word in glossary.number and "'" not in word:
            found.append(word)
        elif UNSPACED.search(word):
            found += [each for each in glossary.words if each in word]
        elif not word.endswith("n't"):
            found += [part for each in re.split("['-]", word) for part in _parts(each, glossary)]
    return [word for word in dict.fromkeys(found) if _says_something(word, glossary)]


def _parts(word: str, glossary: Glossary) -> list[str]:
    """A compound that is unknown, such as *thunderstorm*, is its two words."""
    if not glossary.is_english or word in glossary.number or meanings.meaning(word):
        return [word]
    halves = ([word[:cut], word[cut:]] for cut in range(3, len(word) - 2))
    return next((pair for pair in halves if all(each in glossary.number for each in pair)), [word])


def _says_something(word: str, glossary: Glossary) -> bool:
    if glossary.is_english:
        return word not in EMPTY_WORDS and (len(word) > 2 or word in ("tv", "ox", "ai", "go"))
    return bool(glossary.is_content[glossary.number[word]]) if word in glossary.number else len(word) > 2


def _weight(term: str, glossary: Glossary) -> float:
    """Nouns count most, and a rare word a little more than a common one."""
    forms = [glossary.number[form] for form in _forms(term, glossary) if form in glossary.number]
    rarity = 1 - 0.03 * log(1 + 1e5 * glossary.counts[forms].sum() / max(glossary.counts.sum(), 1e5))
    is_unknown = not (forms or (glossary.is_english and meanings.meaning(term)))
    is_light = is_unknown or (glossary.is_english and term in _light_forms())
    return (_VERB + (1 - _VERB) * min(2 * _as_noun(term, glossary), 1)) * rarity * (_LIGHT if is_light else 1)


def _as_noun(term: str, glossary: Glossary) -> float:
    """The share of its uses, or a guess if the text has none."""
    if (at := glossary.number.get(term)) is not None:
        return float(glossary.nouns[at] + glossary.names[at])
    return 0.3 if term.endswith("ing") else 0.0 if term.endswith(("ed", "ly", "est")) else 0.8


@cache
def _light_forms() -> frozenset[str]:
    return frozenset(form for word in LIGHT_WORDS for form in inflected(word))


def _forms(term: str, glossary: Glossary) -> set[str]:
    """The term in all of its inflections: by English rules, or else by a stem that is most of both words."""
    if not glossary.is_english:
        bare = _unaccented(term)
        return {word for word in glossary.words if _share_stem(bare, _unaccented(word))}
    stems = {term[:cut] + ending for cut in range(2, len(term) + 1) for ending in ("", "e", "y")}
    bases = {stem for stem in stems if meanings.is_known(stem) or stem in glossary.number}
    bases |= {word for word in glossary.words if word[0] == term[0] and abs(len(word) - len(term)) <= 3}
    forms = {form for base in {term, *bases} - EMPTY_WORDS if term in (each := inflected(base)) for form in each}
    return forms | {form + "'s" for form in forms}


def _unaccented(word: str) -> str:
    """Also without an elided article, as in *l'hiver*."""
    letters = unicodedata.normalize("NFD", word.rpartition("'")[2])
    return letters if letters.isascii() else "".join(each for each in letters if not unicodedata.combining(each))


def _share_stem(one: str, other: str) -> bool:
    if one[:2] != other[:2]:
        return False
    shorter, longer = sorted(map(len, (one, other)))
    stem = next((at for at in range(shorter) if one[at] != other[at]), shorter)
    return stem == longer or (stem >= max(_SHORTEST_STEM, shorter - 2) and longer - stem <= 3)


def closeness(term: str, glossary: Glossary) -> Floats:
    """By word of the text, from 0 to 1."""
    vector = meanings.vectors()[meanings.meaning(term) * glossary.is_english]
    alike = np.clip(glossary.vectors @ vector, 0, 1)
    # A name seldom means what it spells, and *consoled* is not what *console* is.
    is_sure = np.array([meanings.is_known(word) for word in glossary.words], bool) if vector.any() else False
    close = alike * (1 - 0.5 * glossary.names) * np.where(is_sure, 1, 0.8) * (0.9 + 0.1 * glossary.nouns)
    close = np.interp(close * glossary.is_content, [_UNRELATED, _SYNONYM], [0, SAME_WORD - 0.01])
    forms = [glossary.number[form] for form in _forms(term, glossary) if form in glossary.number]
    # *Meet* is a form of *meeting*, and yet not quite the same thing.
    close[forms] = 0.6 + 0.38 * alike[forms] if vector.any() else 0.9
    if _as_noun(term, glossary) > 0.5:
        close[forms] *= np.where(glossary.nouns[forms] + glossary.names[forms] > 0.5, 1, _OTHER_CLASS)
    if term in glossary.number:
        close[glossary.number[term]] = 1
    elif not (forms or vector.any()):
        from difflib import SequenceMatcher, get_close_matches

        for word in get_close_matches(term, glossary.words, 3, 0.75):
            close[glossary.number[word]] = (SAME_WORD - 0.01) * SequenceMatcher(None, term, word).ratio() ** 2
    return np.where(glossary.counts > 0, close, 0)
