"""Noticing a text that is plainly not in the parser's language."""

import re
from collections import Counter

from markos.errors import BadInput
from markos.text.text import Text

_SAMPLES = 9
_SAMPLE_CHARACTERS = 300
_FEWEST_BYTES = 100  # less than this is never plainly anything
_AGREEMENT = 0.75

# Words that are common in English of any age or register, and rare in other languages.
_ENGLISH = re.compile(
    r"""\b(?:the|and|of|you|that|it|with|this|they|she|his|not|but|have|had|has|what|from|were|are|would|my|your|be
    |thou|thy|thee|hath|unto|shall|just|like|i['’]m|it['’]s|don['’]t|can['’]t|lol|omg|yeah|gonna)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ENGLISH_SHARE = 0.08  # English prose has about 0.25


def check_language(text: Text, lang: str) -> None:
    """Refuse other languages for English, and English for others. Closer neighbours are too easily confused."""
    samples = _samples(text)
    joined = " ".join(samples)
    if len(joined.encode(errors="replace")) < _FEWEST_BYTES:
        return
    seems_english = len(_ENGLISH.findall(joined)) >= _ENGLISH_SHARE * max(len(joined.split()), len(joined) / 8)
    if seems_english == (lang == "en"):
        return
    found = _identify(samples)
    if found is not None and (found == "en") == seems_english:
        raise BadInput(
            f"{text.name} doesn't seem to be in the parser's language ({lang}). "
            f"Name its language with --lang, which may be --lang {found}."
        )


def _samples(text: Text) -> list[str]:
    """Stretches from all through the text."""
    prose = " ".join(text.paragraphs)
    step = max(_SAMPLE_CHARACTERS, len(prose) // _SAMPLES)
    starts = range(0, max(1, len(prose) - _SAMPLE_CHARACTERS // 2), step)
    return [prose[start : start + _SAMPLE_CHARACTERS] for start in starts]


def _identify(samples: list[str]) -> str | None:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    guesses = (identifier.classify(sample) for sample in samples)
    votes = Counter(str(lang) for lang, probability in guesses if probability > 0.9)
    return next((lang for lang, count in votes.items() if count >= _AGREEMENT * len(samples)), None)
