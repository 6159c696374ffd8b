"""Reads a Q-table or a policy that was made elsewhere: `.npy`, `.npz` or CSV."""

import math
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from mazegame.arrays import Array, Floats
from mazegame.errors import MazeError
from mazegame.solving.grade import OUR_ORDER, ForeignTable, Order
from mazegame.solving.solver import Solution
from mazegame.storage.archive import DAMAGE, Archive, read_array
from mazegame.storage.files import blaming, require_file
from mazegame.storage.formats.table_text import Sheet, read_sheet
from mazegame.world.actions import ACTION_NAMES, ACTIONS, Action
from mazegame.world.states import StateSpace

_MOST_BYTES_PER_STATE = 400
_MOST_BYTES_OVER = 1_000_000  # so that a small table for another level is told its shape
_NPY = np.lib.format.MAGIC_PREFIX


def parse_order(text: str) -> Order:
    """`left,down,right,up`, or just the initials."""
    by_name = {name[:length]: Action[name.upper()] for name in ACTION_NAMES for length in (1, None)}
    words = text.lower().replace(",", " ").split()
    order = tuple(by_name[word] for word in words if word in by_name)
    if len(words) != ACTIONS or set(order) != set(Action):
        raise MazeError("--actions names each of up, down, left and right once, with commas")
    return order


def is_agent_file(path: Path) -> bool:
    """Anything that is named like one is read as one, so that damage is called damage."""
    with suppress(OSError, MazeError, *DAMAGE):
        require_file(path)
        with zipfile.ZipFile(path) as file:
            return "format_version.npy" in file.namelist()
    return path.suffix.lower() not in (".npy", ".csv", ".tsv", ".txt")


def read_table(path: Path, solution: Solution, order: Order | None = None) -> ForeignTable:
    """A header that names the actions gives their order too."""
    space = solution.rules.space
    most_bytes = _MOST_BYTES_PER_STATE * space.count + _MOST_BYTES_OVER
    with blaming(path):
        if require_file(path) > most_bytes and not zipfile.is_zipfile(path):
            raise MazeError(f"it is far too large for this level: {_shapes_that_fit(space)}")
        array = _read_binary(path, most_bytes)
        if array is None:
            try:
                with path.open(encoding="utf-8-sig") as file:
                    array, named = _without_labels(read_sheet(file), space)
            except UnicodeDecodeError:
                raise MazeError("this is neither .npy nor UTF-8 text: save it as one") from None
            if named and order not in (None, named):
                raise MazeError("its header gives another order of actions: leave out --actions")
            order = named or order
        return _table_of(array, solution, order or OUR_ORDER)


def _read_binary(path: Path, most_bytes: int) -> Array | None:
    try:
        with path.open("rb") as file:
            if file.read(len(_NPY)) == _NPY:
                file.seek(0)
                return read_array(file, most_bytes)
        if not zipfile.is_zipfile(path):
            return None
        with zipfile.ZipFile(path) as zipped:
            archive = Archive(zipped)
            (name,) = {"q"} & archive.entries.keys() or archive.entries
            return archive.array(name, most_bytes)
    except DAMAGE:
        raise MazeError(
            "this is not one array of numbers, or it is damaged: save it with numpy.save"
        ) from None


def _without_labels(sheet: Sheet, space: StateSpace) -> tuple[Floats, Order | None]:
    names, cells = sheet
    if not (names or _fits(cells, space)) and _counts_up(cells[0][~np.isnan(cells[0])]):
        cells = cells[1:]  # pandas numbers its columns
    columns = dict(zip(names, cells.T, strict=False))
    order = tuple(Action[name.upper()] for name in names if name in ACTION_NAMES)
    if len(order) == ACTIONS:
        numbers = np.transpose([columns[action.name.lower()] for action in order])
    else:
        order, labels = (), {"", "state", "visits", *space.columns(np.zeros(0, int))}
        numbers = cells[:, [name not in labels for name in names]] if names else cells
    if (states := space.states_of(columns)) is not None:
        if len(np.unique(states)) < len(states):
            raise MazeError("a state has more than one row: keep one")
        by_state = np.full((space.count, numbers.shape[1]), np.nan)
        by_state[states] = numbers
        numbers = by_state
    if not _fits(numbers, space) and numbers.shape[1] > 1 and _counts_up(numbers[:, 0]):
        numbers = numbers[:, 1:]  # and its rows
    return numbers, order or None


def _counts_up(numbers: Floats) -> bool:
    return len(numbers) > 1 and bool((numbers == np.arange(len(numbers))).all())


def _fits(array: Array, space: StateSpace) -> bool:
    return _is_q(array, space) or _is_policy(array, space)


def _is_q(array: Array, space: StateSpace) -> bool:
    return array.shape[-1:] == (ACTIONS,) and array.shape[:-1] in space.shapes


def _is_policy(array: Array, space: StateSpace) -> bool:
    return array.shape in (*space.shapes, (space.count, 1), (1, space.count))


def _table_of(array: Array, solution: Solution, order: Order) -> ForeignTable:
    space = solution.rules.space
    if array.dtype.kind not in "biuf":
        raise MazeError(f"it holds {array.dtype.name}, and not real numbers")
    if not _fits(array, space):
        raise MazeError(f"its shape is {array.shape}, but {_shapes_that_fit(space)}")
    numbers = np.array(array, float).reshape(space.count, -1)
    is_q = _is_q(array, space)
    sound = np.isfinite(numbers).all(axis=1) if is_q else np.isin(numbers[:, 0], range(ACTIONS))
    if len(unsound := solution.reachable[~sound[solution.reachable]]):
        where, found = space.describe(int(unsound[0])), numbers[unsound[0]]
        if not is_q:
            raise MazeError(f"it has {found[0]:g} at {where}, but a policy holds 0, 1, 2 or 3")
        what = "NaN, or no number," if any(map(math.isnan, found)) else "an infinity"
        raise MazeError(f"it has {what} at {where}, where a rat can be")
    numbers[~sound] = 0  # walls and exits may hold anything
    if is_q:
        return ForeignTable(numbers, True, order)
    return ForeignTable.of_policy(numbers[:, 0].astype(int), order)


def _shapes_that_fit(space: StateSpace) -> str:
    tables = " or ".join(str((*shape, ACTIONS)) for shape in space.shapes)
    policies = " or ".join(map(str, space.shapes))
    return f"a Q-table for this level is {tables}, and a policy {policies}"
