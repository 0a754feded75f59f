"""Saying why a request can't be met."""

import re
from itertools import combinations

from markos.corpus.columns import as_bytes
from markos.errors import Impossible
from markos.generate.grammars import Grammars
from markos.generate.request import Phrase, Request, mark_pattern
from markos.grammar.grammar import Grammar
from markos.language.english import sounds
from markos.text.withheld.guard import Guard, kinds_in

_MUCH_WITHHELD = 0.1  # things a sentence
_ONLY_ZEROS = 1e30  # a chart's tolerance when all that matters is whether its mass is zero


def check(grammars: Grammars, request: Request) -> None:
    """Refuse at once what needs no search to refuse."""
    required = [*request.first_words, *request.included, *request.last_words]
    for word in required:
        check_known(grammars, word)
        _check_open(grammars, request, word)
        if request.forbids(word):
            flag = "--avoid" if request._replace(avoid_letters=frozenset()).forbids(word) else "--avoid-letters"
            raise Impossible(f"The word {word!r} is required, but {flag} forbids it. Drop one or the other.")
    _check_texts(grammars, request)
    for phrase in request.include:
        if phrase[1:] and not grammars.has_phrase(phrase):
            raise Impossible(f"The phrase {' '.join(phrase)!r} isn't in the text. Give each word its own --include.")
    needed = _fewest_words(request)
    shown = " ".join(needed)
    if request.words and len(needed) > request.words[1]:
        raise Impossible(f"The required words ({shown}) need at least {len(needed)} words. Raise --words.")
    fewest = max(len(needed), request.words[0] if request.words else 1)
    spaces = fewest - 1 if shown.isascii() and b" " in as_bytes(grammars.corpus.text, 0, 200) else 0
    if request.max_chars and (least := len("".join(needed)) + fewest - len(needed) + spaces) > request.max_chars:
        raise Impossible(f"These words need at least {least} characters. Raise --max-chars, or ask for fewer words.")
    if request.metre:
        _check_syllables(request, needed, fewest)
    if request.rhyme:
        _check_rhyme(grammars, request)
    if request.question and not any(grammars.corpus.is_question):
        raise Impossible("The text has no questions to learn from. Drop --question, or add a text that asks some.")


def _check_texts(grammars: Grammars, request: Request) -> None:
    """What a request says with more than single words: phrases, and punctuation."""

    def source() -> str:
        return bytes(grammars.corpus.text).decode()

    for given in (request.start, request.end, *map(" ".join, request.include)):
        if given and request.avoids(given):
            raise Impossible(
                f"{given!r} is required, but --avoid or --avoid-letters forbids it. Drop one or the other."
            )
    for flag, given in (("--start", request.start), ("--end", request.end)):
        for mark in dict.fromkeys(re.findall(r"[^\w\s]", given)):
            if not re.search(mark_pattern(mark), source()):
                raise Impossible(f"The text never has the mark {mark}, which {flag} asks for. Leave it out.")
    if request.avoid:
        request.avoid.review(grammars.vocabulary, source)


def check_known(grammars: Grammars, word: str) -> None:
    if word not in grammars.known:
        from difflib import get_close_matches

        shown = grammars.open_words(Guard())
        nearest = get_close_matches(word, shown, 5, 0.6) or get_close_matches(word, shown, 3, 0)
        raise Impossible(f"The word {word!r} isn't in the text. The nearest that are: {', '.join(nearest)}.")


def _check_open(grammars: Grammars, request: Request, word: str) -> None:
    guard = grammars.relevant(request.style.guard)
    if word not in grammars.open_words(guard):
        kinds = kinds_in(grammars.withheld_codes[0])
        enough = (each for each in kinds if word in grammars.open_words(guard._replace(kinds=guard.kinds | {each})))
        raise Impossible(
            f"The text has {word!r} only as part of something that is withheld. "
            f"Name the whole of it, as in @sam, or add --allow {next(enough, ','.join(kinds))}."
        )


def on_withheld(grammars: Grammars, request: Request) -> str:
    """A sentence to add to a refusal, if so much of the text is withheld that it may be the cause."""
    corpus = grammars.corpus
    rows = corpus.withheld.barred_by(request.style.guard)
    if len(rows) <= _MUCH_WITHHELD * len(corpus.source):
        return ""
    kinds = kinds_in(sum({int(corpus.withheld.kind[row]) for row in rows}))
    return f" Some of the text is withheld; --allow {','.join(kinds)} lets it in."


def _fewest_words(request: Request) -> Phrase:
    first, last = request.first_words, request.last_words
    overlap = max(size for size in range(min(len(first), len(last)) + 1) if first[len(first) - size :] == last[:size])
    edges = first + last[overlap:]
    return edges + tuple(word for word in request.included if word not in edges)


def _check_syllables(request: Request, needed: Phrase, fewest: int) -> None:
    for word in needed:
        if not sounds.stresses(word):
            raise Impossible(f"The dictionary has no pronunciation for {word!r}, so it can't be counted. Try another.")
    least = sum(len(sounds.stresses(word)) for word in needed) + fewest - len(needed)
    if least > len(request.metre):
        raise Impossible(
            f"These words need at least {least} syllables. Allow more --syllables, or ask for fewer words."
        )


def _check_rhyme(grammars: Grammars, request: Request) -> None:
    if not sounds.rhyme_of(request.rhyme):
        raise Impossible(f"The dictionary has no pronunciation for {request.rhyme!r}. Give --rhyme another word.")
    if request.end and not sounds.rhymes(request.last_words[-1], request.rhyme):
        raise Impossible(f"--end and --rhyme conflict: {request.end!r} doesn't rhyme with {request.rhyme!r}. Drop one.")
    if not any(sounds.rhymes(word, request.rhyme) for word in grammars.vocabulary):
        raise Impossible(f"No word in the text rhymes with {request.rhyme!r}. Give --rhyme another word.")


def conflict(grammar: Grammar, request: Request) -> str:
    """Name the fewest constraints that no sentence meets together."""
    from markos.generate.charting import chart_for

    def is_possible(*flags: str) -> bool:
        return bool(chart_for(grammar.corpus, grammar.rules, request.only(flags), tolerance=_ONLY_ZEROS).mass)

    flags = request.constraints()
    if not is_possible():
        return too_few(request, 0)
    groups = [group for size in (1, 2) if size < len(flags) for group in combinations(flags, size)]
    culprits = next((group for group in groups if not is_possible(*group)), tuple(flags))
    remedy = "Change it" if len(culprits) == 1 else "They conflict: drop or loosen one"
    limit = "" if request.style.max_copy == "off" else ", or allow more copying with --max-copy"
    return f"No sentence of this model meets {' and '.join(map(request.describe, culprits))}. {remedy}{limit}."


def too_few(request: Request, found: int) -> str:
    count = {0: "no new sentence", 1: "only 1 new sentence"}.get(found, f"only {found:,} new sentences")
    fitting = f" for {' and '.join(map(request.describe, request.constraints()))}" if request.constraints() else ""
    return f"This model has {count}{fitting}. {_remedies(request, 'train on more text')}"


def gave_up(request: Request, found: int, draws: int) -> str:
    remedies = _remedies(request, "try another --seed")
    return f"Gave up after {draws:,} failed draws, having found {found:,}, though more may exist. {remedies}"


def _remedies(request: Request, last: str) -> str:
    flags = [*request.constraints(), *["--max-copy"] * (request.style.max_copy != "off")]
    ways = [*[f"loosen {' or '.join(flags)}"] * bool(flags), *["raise --wild"] * (request.style.classic < 1)]
    advice = ", ".join([*ways, f"or {last}" if ways else last])
    return f"{advice[0].upper()}{advice[1:]}."
