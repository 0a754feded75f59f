"""The models that are mixed. A single model is a mixture of one."""

from collections.abc import Sequence
from typing import NamedTuple


class Mixture(NamedTuple):
    models: Sequence[int]  # by source
    shares: Sequence[float] = (1.0,)  # by model

    @property
    def is_mixed(self) -> bool:
        return len(self.shares) > 1
