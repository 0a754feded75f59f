"""The forms that a listed word takes in English. A form that doesn't exist does no harm; another real word would."""

import re
from functools import cache
from pathlib import Path

_UNINFLECTED = re.compile(r".|an|as|at|by|he|hi|ha|if|in|it|me|my|no|of|on|or|so|to|us|we|the|her|his|she|but|not|be")
# Words of their own, which only look like the forms of a shorter one.
_LOOKALIKES = frozenset({"evening", "earring", "herring", "seed", "feed", "weed", "wicked", "news"})
_GRADABLE = re.compile(
    "big|bitter|black|bold|brave|bright|broad|calm|cheap|clean|clear|clever|close|cold|cool|cruel|cute|dark|dead|dear"
    "|deep|dim|dull|dumb|fair|fast|fat|few|fine|firm|fresh|full|gay|gentle|grand|great|green|gross|hard|high|hot|kind"
    "|large|late|light|long|loud|low|mad|mean|mild|near|new|nice|noble|odd|old|pale|plain|poor|proud|pure|quick|quiet"
    "|rare|red|rich|rough|rude|sad|safe|sharp|short|sick|simple|slow|small|smart|soft|strange|strong|stupid|sweet|tall"
    "|thick|thin|tough|true|vile|warm|weak|weird|wet|white|wide|wild|wise|young|.+[^aeiou]y"
)
_SHORT_END = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")


def inflected(word: str) -> set[str]:
    """A lower-case word, with its plural, tenses and degrees."""
    forms = set(_irregular().get(word, ()))
    if _GRADABLE.fullmatch(word):
        forms |= _suffixed(word, "er") | _suffixed(word, "est")
    if word[-1].isalpha() and not _UNINFLECTED.fullmatch(word):
        forms |= _plurals(word) | _suffixed(word, "ed") | _suffixed(word, "ing")
    return forms - _LOOKALIKES | {word}


def _plurals(word: str) -> set[str]:
    forms = {word + "s"}
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        forms.add(word + "es")
    for singular, plural in (("y", "ies"), ("man", "men"), ("wife", "wives"), ("is", "es"), ("au", "aux")):
        if word.endswith(singular) and len(word) > len(singular) + 1:
            forms.add(word.removesuffix(singular) + plural)
    return forms


def _suffixed(word: str, suffix: str) -> set[str]:
    """With an ending that starts with a vowel: *stopped*, *loved*, *cried*; but *car* doesn't give *cared*."""
    if word.endswith("e"):
        keeps_e = suffix == "ing" and (word[-2] in "eoy" or not re.search("[aeiouy]", word[:-1]))
        return {word + suffix if keeps_e else word[:-1] + suffix}
    if re.search("[^aeiou]y$", word) and suffix != "ing":
        return {word[:-1] + "i" + suffix}
    if not _SHORT_END.search(word):
        return {word + suffix}
    doubled = word + word[-1].replace("c", "k") + suffix
    return {doubled} if len(re.findall("[aeiouy]+", word)) == 1 else {doubled, word + suffix}


@cache
def _irregular() -> dict[str, list[str]]:
    _, *lines = Path(__file__).with_name("irregular.txt").read_text("utf-8").splitlines()
    return {word: forms for word, *forms in map(str.split, ";".join(lines).split(";"))}
