"""The agents of a level that is open: one for each learner, and kept from one game to the next."""

from mazegame.errors import MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.naming import DEFAULT_LEARNER
from mazegame.solving.solver import Solution
from mazegame.storage.agent_store import AgentStore
from mazegame.storage.checkpoints import SaveClock
from mazegame.training.agent import Agent
from mazegame.training.background import BackgroundTraining
from mazegame.training.settings import Settings
lazy from mazegame.learners.registry import LEARNERS

_SAVE_EVERY = 30.0


class LevelAgents:
    def __init__(self, solution: Solution, first: Agent | Algorithm | None, *, keep: bool) -> None:
        """Without an agent, it starts with one that the level has kept, or a new one."""
        self.problems: list[str] = []  # for the screen to tell
        self._store = AgentStore(solution.level, self.problems.append) if keep else None
        agent = first if isinstance(first, Agent) else self._kept_or_new(solution, first)
        self.training = BackgroundTraining(agent, self._save_if_due)
        self._learners_met = {agent.settings.learner.name: agent.settings.learner}
        self._resting: dict[str, Agent] = {}  # by learner
        self._saved = self._version()
        self._clock = SaveClock(_SAVE_EVERY)
        self._has_checked_folder = False

    @property
    def current(self) -> Agent:
        return self.training.agent

    def start_afresh(self, settings: Settings) -> None:
        old = self.current
        self.training.replace_agent(Agent(old.level, settings, solution=old.solution))
        self._learners_met[settings.learner.name] = settings.learner

    def shift_learner(self, by: int, solution: Solution) -> None:
        """Each learner has an agent of its own, so nothing is thrown away."""
        learners = LEARNERS | self._learners_met
        names = list(learners)
        place = names.index(self.current.settings.learner.name) + by
        learner = learners[names[place % len(names)]]
        self.training.pause()
        self._save_or_note()
        old = self.current
        self._resting.pop(old.settings.learner.name, None)
        if self.training.failure is None:
            self._resting[old.settings.learner.name] = old
        agent = self._resting.get(learner.name)
        if agent is None and self._store is not None:
            agent = self._store.load(solution, learner.name)
        if agent is None:
            agent = Agent(old.level, old.settings.for_learner(learner), solution=old.solution)
        elif agent.level != old.level:
            agent.change(old.level, old.solution)
        self.training.replace_agent(agent)
        self._saved = self._version()

    def check_folder(self) -> None:
        """As soon as there is training to lose, find out whether it can be kept."""
        if self._store is not None and not self._has_checked_folder and self._is_unsaved:
            self._has_checked_folder = True
            try:
                self._store.check()
            except MazeError as error:
                self.problems.append(f"The agent's training is not being kept. {error}")

    def save(self) -> None:
        with self.training.lock:
            if self._store is not None and self._is_unsaved:
                self._store.save(self.current)
                self._saved = self._version()

    def leave_kept_agents(self) -> None:
        """Before the world changes: what is learnt there is no part of this level's agents."""
        self._save_or_note()
        self.stop_keeping()

    def keep_again(self) -> None:
        """The world is as it was. The agent is a newcomer now, so it cannot hide a better one."""
        self._store = AgentStore(self.current.level, self.problems.append)

    def stop_keeping(self) -> list[str]:
        """Leave the kept agents as they are from now on. Returns what there is to tell."""
        with self.training.lock:
            told = len(self.problems)
            if self._store is not None:
                self._store.release()
            self._store = None
            return self.problems[told:]

    def _kept_or_new(self, solution: Solution, learner: Algorithm | None) -> Agent:
        kept = self._store and self._store.load(solution, learner.name if learner else None)
        return kept or Agent(solution, Settings(learner or DEFAULT_LEARNER))

    @property
    def _is_unsaved(self) -> bool:
        can_be_saved = self.current.can_learn and self.training.failure is None
        return can_be_saved and self._saved != self._version()

    def _version(self) -> tuple[object, ...]:
        return self.current.seed, self.current.steps, self.current.settings

    def _save_if_due(self) -> None:
        if self._clock.is_due:
            self._clock.run(self._save_or_note)

    def _save_or_note(self) -> None:
        try:
            self.save()
        except MazeError as error:
            self.problems.append(f"The agent could not be kept. {error}")
