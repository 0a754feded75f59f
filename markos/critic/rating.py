"""The critic's marks for any sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from markos.critic.network import marks
from markos.errors import BadRequest
from markos.text.characters import one_line


class Rating(NamedTuple):
    """Each mark is the chance, from 0 to 1, that a reader would say yes."""

    text: str
    sense: float  # could it appear in some story or article without puzzling anyone?
    striking: float  # is it vivid, funny or beautiful enough to post?


def rate(texts: str | Iterable[str]) -> list[Rating]:
    """A rating for each English sentence. A text without words gets 0."""
    texts = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    if not all(isinstance(text, str) for text in texts):
        raise BadRequest("Only strings can be rated. Give a list of sentences.")
    found = marks([one_line(text) for text in texts])
    found[[not any(map(str.isalnum, text)) for text in texts]] = 0
    return [Rating(text, sense, striking) for text, (sense, striking, _) in zip(texts, found.tolist(), strict=True)]
