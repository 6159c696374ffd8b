"""The exact answer to a level: par, the optimal values, or the reason that it cannot be played."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mazegame.arrays import Floats, Ints, Mask, row_maxima
from mazegame.errors import MazeError
from mazegame.solving.chain import Chain
from mazegame.solving.routes import LOOP, Route, Routes, best_routes, follow
from mazegame.world.actions import ACTIONS
from mazegame.world.level import MAX_SLIPPERY_STATES, Cell, Level
from mazegame.world.numbers import MAX_REWARD
from mazegame.world.rules import Rules
from mazegame.world.tiles import TRAP, Effect, Tile
lazy from mazegame.pictures import level_picture, png

# Policy iteration searches just below gamma 1, where even a policy that never ends has finite
# values to improve on. The policy that it finds is then valued at the true gamma.
SEARCH_GAMMA = 1 - 1e-9
NEVER_OUT = -1e15  # in place of minus infinity, which a chance of 0 would turn into NaN
_LOOKAHEAD_SWEEPS = 10
_MANY_STATES = 10_000
_TRAP_MARGIN = 10
_HELD = -1e7  # below this, the search is valuing a walk that never ends
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Solution:
    rules: Rules  # with the trap penalty settled
    values: Floats  # optimal, by state; NaN where no rat can be
    policy: Ints  # an optimal action, by state
    route: Route  # the best route with slip set to 0
    moves_left: Ints  # by state, with slip set to 0
    live: Ints  # the states in which moves are made. No move leads from one to any other kind
    stays: bool  # never leaving is as good as anything

    @property
    def level(self) -> Level:
        return self.rules.level

    @property
    def par(self) -> int:
        return self.route.moves

    @property
    def optimal_value(self) -> float:
        return float(self.values[self.rules.start])

    @property
    def path(self) -> list[Cell]:
        return [self.rules.space.cell(state) for state in self.route.states.tolist()]

    @cached_property
    def q(self) -> Floats:
        """The exact Q-values, by state and action; NaN where no move is made."""
        q = np.full((self.rules.states, ACTIONS), np.nan)
        q[self.live] = self.rules.action_values(self.values, self.live)
        return q

    def evaluate(self, policy: ArrayLike | str) -> Floats:
        """The exact value of each state under a policy: "random", or by state an action or a
        row of four chances."""
        values = np.full(self.rules.states, np.nan)
        chain = Chain(self.rules, self.live, _checked_policy(policy, self.rules.states, self.live))
        values[self.live] = chain.values(self.rules.gamma)
        return values

    def __repr__(self) -> str:
        return f"<Solution of {self.level.title!r}: par {self.par}, value {self.optimal_value:.6g}>"

    def _repr_png_(self) -> bytes:
        return png(level_picture(self.level, self.path))

    @cached_property
    def reachable(self) -> Ints:
        """The live states that some walk from the start can get to."""
        return np.flatnonzero(self.rules.reached & self.rules.standable)

    @cached_property
    def can_escape(self) -> Mask:
        """By state. Only a cat or the wind can make a move that is safe now fatal later."""
        if not (self.rules.space.opening.cats or self.level.wind):
            return self.moves_left > 0
        return best_routes(self.rules, allow_death=False).moves > 0

    def place(self, state: int) -> int:
        """Where a state stands in `live`."""
        return int(np.searchsorted(self.live, state))

    @cached_property
    def expected_moves(self) -> float:
        """How long the optimal policy takes on average: par, unless moves slip."""
        if not self.rules.slippery:
            return self.par
        chain = Chain(self.rules, self.live, self.policy[self.live])
        return float(chain.expected_moves()[self.place(self.rules.start)])

    @cached_property
    def exit_chance(self) -> float:
        """How often the optimal policy gets out."""
        chain = Chain(self.rules, self.live, self.policy[self.live])
        return float(chain.exit_chance()[self.place(self.rules.start)])


def solve(level: Level, *, may_stay: bool = False) -> Solution:
    """Raises `MazeError` for a level that cannot be played. With `may_stay` and a discount, a
    best plan that never leaves is an answer like any other."""
    solution = _solve(level)
    if solution.stays and not (may_stay and solution.rules.gamma < 1):
        cure = "raise exit or gamma, or make step and bump cost more"
        if any(tile == Tile.FLOOR and (reward or 0) > 0 for tile, reward in level.rewarded):
            cure = "make the floor that pays a crumb, which pays once"
        raise MazeError(
            f"with these rewards and this gamma, never leaving is the best plan: {cure}"
        )
    return solution


def _solve(level: Level) -> Solution:
    level.check_slippery_size()
    rules = Rules.of(level)
    if rules.slippery and rules.open_states > MAX_SLIPPERY_STATES:
        raise MazeError(
            f"it has too many states: where moves slip the limit is {MAX_SLIPPERY_STATES:,}"
        )
    ways_out = best_routes(rules, allow_death=False)
    if not ways_out.moves[rules.start]:
        raise MazeError(_why_no_way_out(level))
    deaths = {each.reward_key for each in rules.possible_outcomes if each.effect is Effect.DEATH}
    if not deaths:
        return _optimise(rules, ways_out)
    if TRAP.name in level.numbers or TRAP.name not in deaths:
        return _optimise(rules, best_routes(rules))
    walking_out = rules.rewards[follow(rules, ways_out.policy, rules.start).outcomes].sum()
    penalty = min(level.number(TRAP.name), walking_out - _TRAP_MARGIN - rules.one_off_rewards)
    while True:
        rules = rules.with_reward(TRAP.name, penalty)
        solution = _optimise(rules, best_routes(rules))
        is_low_enough = solution.optimal_value > penalty + rules.one_off_rewards
        if is_low_enough or solution.stays or penalty < -MAX_REWARD:
            return solution
        penalty *= 2  # slips make walking out dearer than its best route


def _why_no_way_out(level: Level) -> str:
    if level.has(Tile.CAT):
        ground = Rules.of_ground(level)
        if best_routes(ground, allow_death=False).moves[ground.start]:
            return "the cat cannot be escaped, on any route: add a wall for it to get stuck behind"
    return "there is no route from the start to an exit: open a way"


def _checked_policy(policy: ArrayLike | str, states: int, live: Ints) -> Ints | Floats:
    table = (
        np.full((states, ACTIONS), 1 / ACTIONS) if str(policy) == "random" else np.asarray(policy)
    )
    if table.shape == (states,) and np.isin(table[live], range(ACTIONS)).all():
        return table[live].astype(int)
    if table.shape == (states, ACTIONS) and table.dtype.kind in "biuf":
        chances: Floats = table[live].astype(float)
        if (chances >= 0).all() and np.allclose(chances.sum(axis=1), 1):
            return chances
    raise MazeError(
        f'a policy is "random", or for each of the {states:,} states an action from 0 to 3 or a'
        " row of four chances that add up to 1"
    )


def aimed_route(solution: Solution) -> Route:
    """Where the best play goes if no move happens to slip. That need not be par's route."""
    return follow(solution.rules, solution.policy, solution.rules.start)


def _optimise(rules: Rules, routes: Routes) -> Solution:
    # The wind can blow a rat where it can never leave.
    live = np.flatnonzero(rules.standable if rules.level.wind else routes.moves)
    values, policy = routes.values, routes.policy
    if np.nanmin(values) < _value_of_staying(rules) or not routes.moves[live].all():
        # Only then can a detour or a loop beat the search's routes.
        values, policy = _iterate_policy(replace(rules, slip=0 * rules.slip), live, policy)
    route = follow(rules, policy, rules.start)
    leaves = route.ending != LOOP
    if rules.slippery and (leaves or rules.gamma < 1):
        if len(live) > _MANY_STATES and values is routes.values:
            policy = _allowing_for_slips(rules, live, values)
        values, policy = _iterate_policy(rules, live, policy)
        leaves &= Chain(rules, live, policy[live]).can_end()[np.searchsorted(live, rules.start)]
    if leaves and values[rules.start] == -np.inf:
        raise MazeError(
            "a slip can leave the rat where the wind holds it for ever: set a gamma below 1"
        )
    values = np.maximum(values, NEVER_OUT)
    stays = not leaves or (rules.best_lasting_reward == 0 and rules.best_exit_reward <= 0)
    return Solution(rules, values, policy, route, routes.moves, live, stays)


def _allowing_for_slips(rules: Rules, live: Ints, values: Floats) -> Ints:
    """A near start for policy iteration: the best routes if each state charged what slipping there
    costs. Iteration alone would move the border between two routes a few cells a round."""
    tolls = np.zeros(rules.states)
    lost = values[live] - row_maxima(rules.action_values(values, live))
    tolls[live] = lost.clip(0) / (1 - rules.slip[live])  # a move that slips is made again
    return best_routes(rules, tolls=tolls).policy


def _value_of_staying(rules: Rules) -> float:
    """The most that never ending an episode could earn, less a little for rounding."""
    reward = rules.best_ongoing_reward
    if rules.gamma == 1:
        return reward * np.inf if reward else 0.0
    return (reward - _ROUNDING * abs(reward)) / (1 - rules.gamma)


def improved(worth: Floats, policy: Ints) -> Ints:
    """The best action of each row, but the present one unless that is truly worse."""
    rows, best = np.arange(len(policy)), worth.argmax(axis=1)
    now = worth[rows, policy]
    return np.where(worth[rows, best] > now + _ROUNDING * np.abs(now), best, policy)


def _iterate_policy(rules: Rules, live: Ints, policy: Ints) -> tuple[Floats, Ints]:
    gamma = min(rules.gamma, SEARCH_GAMMA)
    values, actions = np.full(rules.states, np.nan), policy[live]
    backup = rules.backup(live, gamma)
    while True:
        chain = Chain(rules, live, actions)
        before = values[live]
        values[live] = chain.values(gamma)
        worth = backup(values)
        better = improved(worth, actions)
        gain = np.abs(values[live] - before).max()
        if (better == actions).all() or gain <= _ROUNDING * np.abs(before[before > _HELD]).max(
            initial=0
        ):
            break
        # A sweep costs far less than a solve, and carries each improvement one cell further.
        ahead = values.copy()
        for _ in range(_LOOKAHEAD_SWEEPS):
            ahead[live] = row_maxima(worth)
            worth = backup(ahead)
        actions = improved(worth, better)
    if gamma != rules.gamma:
        values[live] = chain.values(rules.gamma)
    policy = policy.copy()
    policy[live] = actions
    return values, policy
