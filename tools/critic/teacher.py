"""The teacher's marks. `tools.critic.train_teacher` makes its folder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from markos.critic.network import Network


@cache
def _teacher(folder: Path) -> Network:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return Network(folder / "network.onnx", lambda text: tokenizer.encode(text).ids)


def teacher_marks(folder: str | Path, texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, 3): sense and striking in standard deviations of a reader's marks, and the log-odds of grammatical."""
    return _teacher(Path(folder))(texts)
