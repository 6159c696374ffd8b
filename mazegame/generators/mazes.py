"""New mazes from a seed: exactly the size asked for, and always with a way out."""

from collections.abc import Callable

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.errors import MAX_SEED, MazeError, require_between, require_count
from mazegame.generators.cat_puzzles import cat_puzzle
from mazegame.kernel import Kernel, compilable
from mazegame.solving.routes import best_routes, follow
from mazegame.world.level import Grid, Level, check_size
from mazegame.world.rules import Rules
from mazegame.world.tiles import Tile

Rng = np.random.Generator

CAT_STYLE = "cat"

_ROCK = 0.46  # the share of a cave, before it is smoothed


def generate(
    rows: int,
    cols: int,
    seed: int,
    style: str = "corridors",
    traps: float = 0.0,
    ice: float = 0.0,
    keys: bool = False,
    par: tuple[int, int] | None = None,
) -> Level:
    """`traps` is a share of the floor off the best route, and `ice` a share of all the floor.
    `par` is the lowest and the highest that a cat puzzle may have."""
    check_size(rows, cols)
    require_count("seed", seed, 0, MAX_SEED)
    require_between("traps", traps, 0, 1)
    require_between("ice", ice, 0, 1)
    if style == CAT_STYLE:
        if traps or ice or keys:
            raise MazeError("a cat puzzle has only walls and floor: leave out traps, ice and keys")
        return cat_puzzle(rows, cols, int(seed), par)
    if style not in STYLES:
        raise MazeError(f"unknown style '{style}': choose from {', '.join([*STYLES, CAT_STYLE])}")
    if par is not None:
        raise MazeError(f"only the style {CAT_STYLE} takes a par")
    if rows * cols < 2:
        raise MazeError("a maze needs two cells at least, for a start and an exit")
    rng = np.random.default_rng(seed)
    border = int(min(rows, cols) >= 5)
    inside = rows - 2 * border, cols - 2 * border
    is_open = STYLES[style](*inside, rng) if min(inside) >= 3 else np.ones(inside, bool)
    grid = np.where(is_open, Tile.FLOOR, Tile.WALL).astype(np.uint8)
    grid[0, 0], grid[-1, -1] = Tile.START, Tile.EXIT
    grid = np.pad(grid, border, constant_values=Tile.WALL)
    if keys:
        _lock_the_exit(grid)
    if traps:
        spare = grid == Tile.FLOOR
        spare.flat[_survey(grid)[1]] = False
        _scatter(grid, spare, rng.random(grid.shape), traps, Tile.TRAP)
    if ice:
        patches = _neighbourhood(_neighbourhood(rng.random(grid.shape)))
        _scatter(grid, grid == Tile.FLOOR, patches, ice, Tile.ICE)
    level = Level(grid, f"{style.capitalize()} {rows}x{cols}, seed {seed}")
    level.check_slippery_size()
    return level


def usual_size(style: str) -> tuple[int, int]:
    return (8, 8) if style == CAT_STYLE else (21, 21)


def _corridors(rows: int, cols: int, rng: Rng) -> Mask:
    """Long winding passages with exactly one route, dug depth first."""
    height, width = (side if side % 2 else side - 1 for side in (rows, cols))
    dug = np.ones((height + 4, width + 4), bool)  # a margin that looks dug keeps the digger in
    dug[2:-2, 2:-2] = False
    rooms = (height // 2 + 1) * (width // 2 + 1)
    picks = rng.integers(12, size=rooms)
    _dig(dug.ravel(), width + 4, picks, np.zeros(rooms, int), np.zeros(4, int), work=3 * rooms)
    maze = dug[2:-2, 2:-2]
    for axis, size in enumerate((rows, cols)):
        if size % 2 == 0:  # doubling a line between two lines of rooms keeps the one route
            line = 2 * int(rng.integers(size // 2 - 1)) + 1
            maze = np.insert(maze, line, maze.take(line, axis), axis)
    return maze


@compilable
def dig(dug: Mask, width: int, picks: Ints, stack: Ints, options: Ints) -> None:
    stack[0] = 2 * width + 2
    dug[stack[0]] = True
    depth = rooms = 1
    while depth:
        here, choices = stack[depth - 1], 0
        for way in (-width, width, -1, 1):
            if not dug[here + 2 * way]:
                options[choices] = way
                choices += 1
        if choices:
            way = options[picks[rooms] % choices]
            dug[here + way] = dug[here + 2 * way] = True
            stack[depth] = here + 2 * way
            depth, rooms = depth + 1, rooms + 1
        else:
            depth -= 1


_dig = Kernel(dig)


def _loops(rows: int, cols: int, rng: Rng) -> Mask:
    """Corridors with some walls knocked through, so that there are many routes."""
    maze = _corridors(rows, cols, rng)
    around = np.pad(maze, 1)
    up, down, left, right = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
    thin = ~maze & (up == down) & (left == right) & (up != left)
    walls = np.flatnonzero(thin)
    maze.flat[rng.choice(walls, -(-len(walls) // 7), replace=False)] = True
    return maze


def _rooms(rows: int, cols: int, rng: Rng) -> Mask:
    """Halls joined by doorways: a small maze, stretched, with its passages narrowed."""
    plan = _loops(2 * max(round(rows / 5), 2) - 1, 2 * max(round(cols / 5), 2) - 1, rng)
    lines = []
    for size, planned in zip((rows, cols), plan.shape, strict=True):
        halls = planned // 2 + 1
        spans = np.ones(planned, int)
        spans[::2] += np.bincount(rng.permutation(halls * 8)[: size - planned] % halls, None, halls)
        line = np.repeat(np.arange(planned), spans)
        lines.append((line, np.cumsum(spans) - spans, spans))
    (row_of, top, height), (col_of, left, width) = lines
    maze: Mask = (row_of[:, None] % 2 == 0) & (col_of % 2 == 0)
    down, across = np.nonzero(plan)
    maze[top[down] + rng.integers(height[down]), left[across] + rng.integers(width[across])] = True
    return maze


def _caves(rows: int, cols: int, rng: Rng) -> Mask:
    """Smoothed noise, with one winding tunnel through it."""
    rock = rng.random((rows, cols)) < _ROCK
    for _ in range(3):
        rock = _neighbourhood(rock.astype(float)) >= 5
    grid = np.where(_loops(rows, cols, rng) | ~rock, Tile.FLOOR, Tile.WALL).astype(np.uint8)
    grid[rock & (grid == Tile.FLOOR)] = Tile.MUD  # the best route then digs as little as it can
    grid[0, 0], grid[-1, -1] = Tile.START, Tile.EXIT
    rock.flat[_survey(grid)[1]] = False
    grid[rock], grid[~rock & (grid == Tile.MUD)] = Tile.WALL, Tile.FLOOR
    joined: Mask = _survey(grid)[0].reshape(rows, cols) > 0
    return joined


STYLES: dict[str, Callable[[int, int, Rng], Mask]] = {
    "corridors": _corridors,
    "loops": _loops,
    "rooms": _rooms,
    "caves": _caves,
}


def _survey(grid: Grid) -> tuple[Ints, Ints]:
    """The moves to the exit from every state (0 if cut off), and the cells of the best route."""
    rules = Rules.of_ground(Level(grid))
    routes = best_routes(rules, allow_death=False)
    return routes.moves, rules.space.cells(follow(rules, routes.policy, rules.start).states)


def _lock_the_exit(grid: Grid) -> None:
    """Put doors across the narrowest place late in the route, and the key far off the route."""
    to_exit, route = _survey(grid)
    par = len(route) - 1
    if par < 3:
        raise MazeError("this maze is too small for a key and a door: make it larger")
    widths = np.bincount(to_exit)[1 : max(par // 3, 1) + 1]
    grid.flat[to_exit == len(widths) - np.argmin(widths[::-1])] = Tile.DOOR
    # With the route's first stretch as exits, the survey measures the way back to it.
    before_door = route[: np.argmax(grid.flat[route] == Tile.DOOR)]
    probe = np.where(grid == Tile.EXIT, np.uint8(Tile.WALL), grid)
    probe.flat[before_door[1:]] = Tile.EXIT
    detour = _survey(probe)[0] * (grid.ravel() == Tile.FLOOR)
    grid.flat[detour.argmax() if detour.any() else before_door[-1]] = Tile.KEY


def _scatter(grid: Grid, allowed: Mask, rank: Floats, share: float, tile: Tile) -> None:
    cells = np.flatnonzero(allowed)
    if amount := int(np.ceil(share * len(cells))):
        grid.flat[cells[np.argpartition(rank.flat[cells], amount - 1)[:amount]]] = tile


def _neighbourhood(field: Floats) -> Floats:
    """The sum over each cell and the eight around it."""
    padded = np.pad(field, 1, mode="edge")
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return across[:-2] + across[1:-1] + across[2:]
