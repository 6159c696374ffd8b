"""What the school's board shows."""

import numpy as np

from mazegame.arrays import Mask
from mazegame.games.school.desk import Desk
from mazegame.games.school.goal import Fault
from mazegame.games.school.lesson import Lesson
from mazegame.games.school.pieces import Piece
from mazegame.tui.board.scene import BARRIER, SHOCK, TREAT, Badge, Scene, figures_of
from mazegame.tui.cats import cat_figures
from mazegame.tui.overlays import VALUES, VISITS
from mazegame.tui.school.showing import Phase, Showing
from mazegame.world.level import Cell
from mazegame.world.tiles import Tile

PIECE_LOOKS = {
    Piece.CRUMB: Tile.CRUMB,
    Piece.FEEDER: TREAT,
    Piece.SHOCK: SHOCK,
    Piece.WALL: BARRIER,
}


def goal_marks(lesson: Lesson) -> list[Badge]:
    """For each kind of rat."""
    return [Badge.WANTED] if len(lesson.pupils) == 1 else [Badge.FIRST, Badge.SECOND]


def goal_badges(lesson: Lesson) -> dict[Cell, int]:
    badges: dict[Cell, int] = {}
    for pupil, mark in zip(lesson.pupils, goal_marks(lesson), strict=True):
        badges |= dict.fromkeys(pupil.goal.avoid, Badge.FATAL)
        badges |= dict.fromkeys(pupil.goal.end | pupil.goal.visit, mark)
    return badges


def scene_of(desk: Desk, cursor: Cell | None, showing: Showing | None) -> Scene:
    """The last walk stays on the board while the person tries again."""
    level, badges = desk.lesson.level_with(desk.placing), goal_badges(desk.lesson)
    if desk.hint and desk.hint[0] not in desk.placing:
        badges[desk.hint[0]] = Badge.TRY_HERE
    grid, overlay = level.grid, None
    figures = figures_of(grid, None, level.start)
    if showing and showing.phase is not Phase.OVER:
        agent, rules = showing.rat.agent, showing.trial.world.rules
        is_learning = showing.phase is Phase.LEARNING
        state = agent.trainer.episode.state if is_learning else showing.walks[-1][-1]
        situation = rules.space.situation(state)
        grid = rules.space.tiles(situation)
        figures = figures_of(grid, None, rules.space.cell(state)) | cat_figures(rules, state)
        overlay = VALUES.of(agent, rules.start) if is_learning else None
    elif cursor:
        badges[cursor] = Badge.POINTER
        if showing and showing.rat.fault is Fault.STAYS and showing.rat.pupil.episodes:
            overlay = VISITS.of(showing.rat.agent, showing.trial.world.rules.start)
    grid = grid.copy()
    for cell, piece in desk.placing.items():
        if piece is not Piece.CRUMB:  # which may have been eaten
            grid[cell] = PIECE_LOOKS[piece]
    first, second = (_trail(showing, kind) for kind in range(2))
    focus, rewards = cursor or level.start, desk.lesson.level.own_rewards
    return Scene(
        grid,
        focus,
        figures,
        first,
        second,
        overlay,
        badges=badges,
        rewards=rewards,
        wind=level.wind,
    )


def _trail(showing: Showing | None, kind: int) -> Mask | None:
    if showing is None or kind >= len(showing.walks):
        return None
    space = showing.trial.world.rules.space
    trail = np.zeros(space.level.grid.shape, bool)
    trail.flat[space.cells(np.array(showing.walks[kind]))] = True
    return trail
