"""A binary heap of states in arrays, since `heapq` can neither raise an entry nor be saved."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.kernel import compilable


@dataclass(frozen=True)
class PriorityQueue:
    heap: Ints  # the states that wait, most urgent first, counting from 1
    priority: Floats  # by place in the heap
    place: Ints  # by state; 0 if it does not wait
    size: Ints  # one number

    @classmethod
    def empty(cls, states: int) -> Self:
        return cls(
            heap=np.zeros(states + 1, np.uint32),
            priority=np.zeros(states + 1),
            place=np.zeros(states, np.uint32),
            size=np.zeros(1, np.int64),
        )

    @compilable
    def push(self, state: int, priority: float) -> None:
        """A state that waits already keeps the higher of its priorities. One of 0 is ignored."""
        place = self.place[state] + 0  # as a signed number, for Numba
        if priority <= (self.priority[place] if place else 0.0):
            return
        if not place:
            self.size[0] += 1
            place = self.size[0]
        while place > 1 and self.priority[place // 2] < priority:
            self._put(place, self.heap[place // 2], self.priority[place // 2])
            place //= 2
        self._put(place, state, priority)

    @compilable
    def pop(self) -> int:
        heap, priority = self.heap, self.priority
        top: int = heap[1]
        last, place = self.size[0], 1
        while 2 * place < last:
            child = 2 * place
            if child + 1 < last and priority[child + 1] > priority[child]:
                child += 1
            if priority[child] <= priority[last]:
                break
            self._put(place, heap[child], priority[child])
            place = child
        self._put(place, heap[last], priority[last])
        self.size[0], self.place[top] = last - 1, 0
        return top

    @compilable
    def _put(self, place: int, state: int, priority: float) -> None:
        self.heap[place], self.priority[place], self.place[state] = state, priority, place
