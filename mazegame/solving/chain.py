"""What a fixed policy comes to, exactly: its Markov chain, solved as linear equations."""

import numpy as np
lazy from scipy.sparse import csc_array, csr_array
lazy from scipy.sparse.csgraph import breadth_first_order
lazy from scipy.sparse.linalg import splu

from mazegame.arrays import Floats, Ints, Mask
from mazegame.world.rules import Rules
from mazegame.world.tiles import TERMINAL, Effect

_DENSE_LIMIT = 300  # up to here NumPy has solved it before SciPy has loaded
_SKIPPING_PASSES = 6


class Chain:
    """Results are arrays over `states`, from which the policy must not lead elsewhere."""

    def __init__(self, rules: Rules, states: Ints, policy: Ints | Floats) -> None:
        """`policy` has, for each of `states`, an action or a row of four chances."""
        self._flow = (
            rules.directions(states, policy)
            if policy.ndim == 1
            else rules.with_slip(policy.astype(float), states)
        )
        self._outcome = rules.outcome[states]
        self._rules = rules
        self._stages = None if rules.space.stages is None else rules.space.stages[states]
        position = np.zeros(rules.states, np.int32)
        position[states] = np.arange(len(states))
        goes_on = (self._flow > 0) & (rules.effects[self._outcome] < TERMINAL)
        self._source = np.nonzero(goes_on)[0].astype(np.int32)
        self._target = position[rules.next_state[states][goes_on]]
        self._chance = self._flow[goes_on]

    def values(self, gamma: float) -> Floats:
        """The expected discounted return; minus infinity where it may pay to wander for ever."""
        earned = self._per_move(self._rules.rewards)
        if gamma < 1:
            return self._solve(earned, gamma, np.ones(len(earned), bool))
        ends = self.can_end()
        if ends.all():
            return self._solve(earned, gamma, ends)
        resting = ~ends & ~self._leads_to(~ends & (earned != 0))
        doomed = self._leads_to(~self._leads_to(ends | resting))
        return np.where(doomed, -np.inf, self._solve(earned, gamma, ~doomed & ~resting))

    def can_end(self) -> Mask:
        return self._leads_to(self._per_move(self._rules.effects >= TERMINAL) > 0)

    def can_exit(self) -> Mask:
        return self._leads_to(self._exits() > 0)

    def exit_chance(self) -> Floats:
        return self._solve(self._exits(), 1.0, self.can_exit()).clip(0, 1)

    def expected_moves(self) -> Floats:
        """Moves until the episode ends, or until it no longer can."""
        return self._solve(np.ones(len(self._flow)), 1.0, self.can_end())

    def _exits(self) -> Floats:
        return self._per_move(self._rules.effects == Effect.ESCAPE)

    def _per_move(self, by_outcome: Floats | Mask) -> Floats:
        expected: Floats = np.einsum("ij,ij->i", self._flow, by_outcome[self._outcome])
        return expected

    def _leads_to(self, goals: Mask) -> Mask:
        if len(goals) <= _DENSE_LIMIT:
            marked = goals.copy()
            while (edges := marked[self._target] & ~marked[self._source]).any():
                marked[self._source[edges]] = True
            return marked
        # Search backwards, from one more node that every goal leads to.
        root, firsts = len(goals), np.flatnonzero(goals).astype(np.int32)
        rows = np.concatenate([self._target, np.full_like(firsts, root)])
        cols = np.concatenate([self._source, firsts])
        graph = csr_array((np.ones(len(rows)), (rows, cols)), shape=(root + 1, root + 1))
        marked = np.zeros(root + 1, bool)
        marked[breadth_first_order(graph, root, return_predecessors=False)] = True
        return marked[:root]

    def _solve(self, earned: Floats, gamma: float, unknown: Mask) -> Floats:
        """x = earned + gamma P x where `unknown`, and 0 elsewhere."""
        known, kept = np.where(unknown, earned, 0.0), unknown[self._source]
        source, target, weight = self._source[kept], self._target[kept], gamma * self._chance[kept]
        try:
            if self._stages is None or len(known) <= _DENSE_LIMIT:
                return _solve_linear(source, target, weight, known)
            # Taken together, the stages would fill the factors in. The last needs no other.
            for stage in np.unique(self._stages)[::-1]:
                is_member = self._stages == stage
                place, leaves = np.cumsum(is_member) - 1, is_member[source] & ~is_member[target]
                np.add.at(known, source[leaves], weight[leaves] * known[target[leaves]])
                stays = is_member[source] & is_member[target]
                known[is_member] = _solve_linear(
                    place[source[stays]], place[target[stays]], weight[stays], known[is_member]
                )
            return known
        except (np.linalg.LinAlgError, RuntimeError) as error:
            if "singular" not in str(error).lower():  # SuperLU has one other way to fail
                raise MemoryError from error
            # Singular to double precision: an ending is possible, but takes some 1e16 moves.
            return np.where(unknown & (earned.min() < 0), -np.inf, 0.0)


def _solve_linear(source: Ints, target: Ints, weight: Floats, known: Floats) -> Floats:
    """x = known + W x, where W has each weight in the row of its source."""
    if len(known) <= _DENSE_LIMIT:
        matrix = np.eye(len(known))
        np.add.at(matrix, (source, target), -weight)
        return np.linalg.solve(matrix, known).astype(float)

    # Off the ice a state leads to just one other. Each pass doubles how many are skipped.
    is_alone = (np.bincount(source, minlength=len(known)) == 1)[source] & (source != target)
    ahead, factor, earned = np.arange(len(known)), np.ones(len(known)), np.zeros(len(known))
    firm = source[is_alone]
    ahead[firm], factor[firm], earned[firm] = target[is_alone], weight[is_alone], known[firm]
    for _ in range(_SKIPPING_PASSES):
        earned += factor * earned[ahead]
        factor, ahead = factor * factor[ahead], ahead[ahead]

    # Now x = earned + factor x[ahead], which leaves equations only for the states that are ahead.
    is_kept = np.zeros(len(known), bool)
    is_kept[ahead] = True
    place, edges = np.cumsum(is_kept) - 1, is_kept[source]
    source, target, weight = place[source[edges]], target[edges], weight[edges]
    known = known[is_kept] + np.bincount(source, weight * earned[target], place[-1] + 1)
    kept = _solve_sparse(source, place[ahead[target]], weight * factor[target], known)
    values: Floats = earned + factor * kept[place[ahead]]
    return values


def _solve_sparse(source: Ints, target: Ints, weight: Floats, known: Floats) -> Floats:
    diagonal = np.arange(len(known))
    rows, cols = np.concatenate([diagonal, source]), np.concatenate([diagonal, target])
    matrix = csc_array((np.concatenate([np.ones(len(known)), -weight]), (rows, cols)))
    # The matrix is diagonally dominant, so it needs no pivoting.
    factors = splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, relax=1, panel_size=1)
    return np.asarray(factors.solve(known))
