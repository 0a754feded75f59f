"""Putting a critic's outputs on a reader's scale (Platt, 1999)."""

import numpy as np
from numpy.typing import NDArray

from markos.critic.scale import chance


def _logistic_fit(scores: NDArray[np.float32], is_yes: NDArray[np.bool_]) -> NDArray[np.float64]:
    """By Newton's method."""
    inputs, line = np.column_stack([scores, np.ones(len(scores))]), np.zeros(2)
    for _ in range(20):
        expected = chance(inputs @ line)
        line += np.linalg.solve(inputs.T * expected * (1 - expected) @ inputs, inputs.T @ (is_yes - expected))
    return line


def calibration(found: NDArray[np.float32], is_yes: NDArray[np.bool_]) -> NDArray[np.float32]:
    """(2, 3): the slopes and the intercepts that turn the three outputs into the log-odds of a reader's yes."""
    return np.array([_logistic_fit(found[:, at], is_yes[:, at]) for at in range(3)], np.float32).T
