"""The rules of cats and crumbs, written apart from the product: tuples, and no tables."""

WAYS = (-1, 0), (1, 0), (0, -1), (0, 1)
REWARDS = {"step": -1, "bump": -2, "exit": 10, "trap": -200, "cliff": -4, "mud": -3, "crumb": 5}


class World:
    """`x` is floor that costs 6, and `b` an exit that pays 14."""

    def __init__(self, rows):
        self.marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        (self.home,) = self.find("S")
        self.start = self.home, False, frozenset(), tuple(self.find("&"))

    def find(self, wanted):
        return [cell for cell, mark in self.marks.items() if mark == wanted]

    def is_open(self, cell, has_key):
        return self.marks.get(cell, "#") not in ("#" if has_key else "#D")

    def chase(self, cat, rat, has_key):
        for axis in 1, 0:
            if cat[axis] != rat[axis]:
                ahead = list(cat)
                ahead[axis] += 1 if rat[axis] > cat[axis] else -1
                if self.is_open(tuple(ahead), has_key):
                    return tuple(ahead)
        return cat

    def move(self, state, way):
        """The next state, or None if it is over; the reward; and the ending."""
        rat, has_key, eaten, cats = state
        ahead = rat[0] + WAYS[way][0], rat[1] + WAYS[way][1]
        mark, reward = "#", REWARDS["bump"]
        if self.is_open(ahead, has_key):
            rat, mark = ahead, self.marks[ahead]
            by_mark = {"G": "exit", "T": "trap", "C": "cliff", "M": "mud"}
            reward = {"x": -6, "b": 14}.get(mark, REWARDS[by_mark.get(mark, "step")])
        if mark == "*" and rat not in eaten:
            eaten, reward = eaten | {rat}, REWARDS["crumb"]
        has_key = has_key or mark == "K"
        rat = self.home if mark == "C" else rat
        if rat not in cats and mark in "GbT":
            return None, reward, "trap" if mark == "T" else "exit"
        if rat not in cats:
            cats = [self.chase(self.chase(cat, rat, has_key), rat, has_key) for cat in cats]
        if rat in cats:
            return None, REWARDS["trap"], "caught"
        return (rat, has_key, eaten, tuple(sorted(cats))), reward, None

    def explore(self):
        moves, waiting = {}, [self.start]
        while waiting:
            if (state := waiting.pop()) not in moves:
                moves[state] = [self.move(state, way) for way in range(4)]
                waiting += [ahead for ahead, _, _ in moves[state] if ahead]
        return moves

    def optimal_value(self, slip, gamma):
        moves = self.explore()
        values, change = dict.fromkeys([*moves, None], 0.0), 1
        while change > 1e-9:
            change = 0
            for state, results in moves.items():
                worth = [reward + gamma * values[ahead] for ahead, reward, _ in results]
                sideways = [(worth[2] + worth[3]) / 2] * 2 + [(worth[0] + worth[1]) / 2] * 2
                best = max((1 - slip) * a + slip * b for a, b in zip(worth, sideways, strict=True))
                change, values[state] = max(change, abs(best - values[state])), best
        return values[self.start]
