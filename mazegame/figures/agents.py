"""An agent's figure, and a scout's."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from mazegame.arrays import Ints
from mazegame.figures.axes import count_logarithmically
from mazegame.figures.fonts import fonts_for
from mazegame.figures.notebook_figure import Figure
from mazegame.scouting.scout import Scout
from mazegame.text import count
from mazegame.training.agent import Agent
from mazegame.training.views import boards, known_values
from mazegame.world.actions import ACTION_NAMES, ACTIONS, OFFSETS
from mazegame.world.states import Situation
from mazegame.world.tiles import Tile

_MOST_ARROWS = 2500
_MOST_PIXELS = 1024
_WINDOW = 50


def of_agent(agent: Agent) -> Figure:
    figure = Figure((15, 8.5), layout="constrained")
    title = f"{agent.level.title}: {agent.settings.learner.name}, seed {agent.seed}"
    figure.suptitle(title, parse_math=False, fontfamily=fonts_for(title))
    rewards, running, recent, heat, maze, last = figure.subplots(2, 3).flat
    history = agent.history
    episodes, means, moves = history.curve()
    stretch = "" if len(episodes) == agent.episodes else f" (means of {history.width:,})"
    _line(rewards, episodes, means, f"Reward per episode{stretch}")
    sums, window = np.cumsum(means), np.minimum(np.arange(1, len(means) + 1), _WINDOW)
    smooth = (sums - np.concatenate([np.zeros(_WINDOW), sums])[: len(sums)]) / window
    _line(
        running,
        episodes,
        smooth,
        f"Running mean reward, over {_WINDOW * (history.width if stretch else 1):,} episodes",
    )
    shown = min(len(history.recent_rewards), -(-agent.episodes // 2))  # not all of a short run
    latest = np.arange(agent.episodes - shown, agent.episodes) + 1
    last_rewards = history.recent_rewards[len(history.recent_rewards) - shown :]
    _line(recent, latest, last_rewards, f"The last {count(shown, 'episode')}")
    if agent.rules.gamma == 1:  # then a value is a total reward
        recent.axhline(agent.solution.optimal_value, color="0.4", linestyle="--", label="optimum")
        recent.legend()
    _heat_map(figure, heat, agent)
    first, *others = boards(agent.rules)
    _maze(figure, maze, agent, *first)
    if others:
        _maze(figure, last, agent, *others[-1])
    else:
        _line(last, episodes, moves, f"Moves per episode{stretch}", "moves")
        last.axhline(agent.solution.par, color="0.4", linestyle="--", label="par")
        count_logarithmically(last)
        last.legend()
    return figure


def of_scout(scout: Scout) -> Figure:
    figure = Figure((11, 4.5), layout="constrained")
    figure.suptitle(str(scout))
    out, moves = figure.subplots(1, 2)
    steps, *kinds = zip(*scout.exams_so_far(), strict=True)
    for scores, label, style in zip(kinds, ("trained on", "unseen"), ("o--", "s-"), strict=True):
        out.plot(steps, [100 * score.share_out for score in scores], style, label=label)
        moves.plot(steps, [score.median_moves for score in scores], style, label=label)
    out.set(title="Mazes that it gets out of", xlabel="steps", ylabel="%", ylim=(-3, 103))
    moves.set(title="Moves, median", xlabel="steps")
    count_logarithmically(moves)
    for axes in out, moves:
        axes.grid(alpha=0.3, which="both")
        axes.legend()
    return figure


def _line(axes: Axes, x: ArrayLike, y: ArrayLike, title: str, label: str = "reward") -> None:
    axes.plot(x, y, linewidth=1)
    axes.set(title=title, xlabel="episode", ylabel=label)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.grid(alpha=0.3)


def _heat_map(figure: Figure, axes: Axes, agent: Agent) -> None:
    states = agent.rules.states
    stride = -(-states // _MOST_PIXELS)
    snapshot, sample = agent.snapshot(), slice(None, None, stride)
    q = np.where(snapshot.tried(sample), snapshot.q(sample), np.nan)
    extent = (-0.5, 3.5, states - 0.5, -0.5)
    figure.colorbar(axes.imshow(q, aspect="auto", interpolation="nearest", extent=extent))
    axes.set_xticks(range(ACTIONS), ACTION_NAMES)
    axes.set(title="Q-values (blank: never tried)", ylabel="state")


def _maze(figure: Figure, axes: Axes, agent: Agent, situation: Situation, states: Ints) -> None:
    grid = agent.level.grid
    snapshot = agent.snapshot()
    values = known_values(snapshot, agent.rules, states)
    axes.imshow(grid == Tile.WALL, cmap=ListedColormap(["white", "0.6"]), vmin=0, vmax=1)
    figure.colorbar(axes.imshow(values))
    axes.set(title=situation.caption("Values and policy"), xticks=[], yticks=[])
    if grid.size > _MOST_ARROWS:
        return
    rows, cols = np.nonzero(~np.isnan(values))
    down, right = np.array(OFFSETS)[snapshot.policy(states[rows, cols])].T
    axes.quiver(
        cols,
        rows,
        right,
        down,
        angles="xy",
        scale_units="xy",
        scale=1.8,
        pivot="middle",
        units="xy",
        width=0.09,
        color="white",
        edgecolor="black",
        linewidth=0.4,
    )
    lines = agent.level.lines()
    for row, col in np.argwhere(~np.isin([list(line) for line in lines], list(".#M~"))):
        mark = lines[row][col]
        axes.text(
            col - 0.42, row - 0.42, mark, va="top", color="tab:red", weight="bold", parse_math=False
        )
