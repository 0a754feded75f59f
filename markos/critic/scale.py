"""What both critics read, and the scale that they mark on."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights")
MOST_CHARACTERS = 1000


def straight(text: str) -> str:
    return text.replace("‘", "'").replace("’", "'").replace("“", '"').replace("”", '"')


def plain(text: str) -> str:
    """The start of a text, with the straight quotes that the critics learned from, and no lone surrogates."""
    text = text[:MOST_CHARACTERS]
    return text if text.isascii() else straight(text).encode(errors="ignore").decode()


def chance(log_odds: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-30, 30))), np.float32)
