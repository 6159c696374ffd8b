"""Names for the kinds of array that we use."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Mask = NDArray[np.bool_]
Array = NDArray[np.generic]


def row_maxima(table: Floats) -> Floats:
    """The maximum of each row of four, several times faster than `max(axis=-1)`."""
    up, down, left, right = np.moveaxis(table, -1, 0)
    maxima: Floats = np.maximum(np.maximum(up, down), np.maximum(left, right))
    return maxima
