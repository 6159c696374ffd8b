"""How a cat moves."""

import numpy as np

from mazegame.arrays import Ints, Mask

STEPS_PER_TURN = 2


def cat_step(cat: Ints, rat: Ints, is_open: Mask, cols: int) -> Ints:
    """A column towards the rat if it can, else a row towards it, else nowhere.

    Cells are places in a flattened grid. A step towards the rat never leaves the grid.
    """
    (cat_row, cat_col), (rat_row, rat_col) = np.divmod(cat, cols), np.divmod(rat, cols)
    across = cat + np.sign(rat_col - cat_col)
    along = cat + np.sign(rat_row - cat_row) * cols
    goes_across = (across != cat) & is_open[across]
    return np.where(goes_across, across, np.where(is_open[along], along, cat))
