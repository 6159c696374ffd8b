"""The side panel: how the agent is doing, and the training controls."""

import time
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from mazegame.extras import faster_with_numba
from mazegame.solving.judge import Greedy
from mazegame.text import short, sparkline
from mazegame.training.agent import Agent
from mazegame.training.background import BackgroundTraining
from mazegame.tui.background import LatestJob
from mazegame.tui.play import controls
from mazegame.tui.widgets.parts import PushButton, Section, Stepper, Words
from mazegame.world.tiles import EXIT

_WIDTH = 28
_REST_PER_SECOND_JUDGED, _LONGEST_REST = 8, 5  # judging must not slow training


class AgentPanel(Vertical):
    def __init__(self, training: BackgroundTraining, on_verdict: Callable[[], None]) -> None:
        super().__init__(id="panel")
        self.notes = Section("Notes", id="notes")
        self.says_solved = False
        self._training, self._on_verdict = training, on_verdict
        self._figures = Section("The agent", id="figures")
        self._verdict = Words(id="verdict")
        self._steppers = {name: Stepper(label, id=name) for name, label in controls.LABELS.items()}
        self._controls = Vertical(id="training")
        self._train = PushButton("Train", action="train")
        self._judging = LatestJob(self, lambda error: self.notify(str(error), markup=False))
        self._judged: object = None
        self._next_judgement = 0.0
        self._has_hinted = False

    def compose(self) -> ComposeResult:
        yield self._figures
        yield self._verdict
        with self._controls:
            yield Horizontal(
                self._train, PushButton("Step", action="step"), PushButton("Reset", action="reset")
            )
            yield from self._steppers.values()
        yield self.notes

    def show(self) -> None:
        agent = self._training.agent
        self._show_figures(agent)
        self._judge(agent)
        if agent.trainer.slicer.lacks_numba and not self._has_hinted:
            self._has_hinted = True
            self.notify(faster_with_numba(), markup=False, timeout=10)
        self._train.set("Pause" if self._training.is_running else "Train")
        for name, stepper in self._steppers.items():
            stepper.show(controls.shown(self._training, name))

    def _show_figures(self, agent: Agent) -> None:
        epsilon = "-" if agent.epsilon is None else f"{agent.epsilon:.3f}"
        rewards = agent.history.curve(_WIDTH, growing=True)[1]
        span = f"{short(rewards.min())} … {short(rewards.max())}" if len(rewards) else "-"
        height = max(self._figures.size.height - 3, 1)
        self._figures.set(
            *_figure(f"Episode {agent.episodes}", "tries so far"),
            *_figure(f"Epsilon {epsilon}", "random moves"),
            *_figure(f"Reward {span}", "per episode"),
            ("\n".join(sparkline(rewards.tolist(), height)), "$text-success"),
        )
        title = f"Training: {short(agent.steps)} step{'' if agent.steps == 1 else 's'}"
        if self._controls.border_title != title:
            self._controls.border_title = title

    def _judge(self, agent: Agent) -> None:
        subject = (agent, agent.solution, agent.steps)
        resting = self._judging.is_busy or time.monotonic() < self._next_judgement
        if subject == self._judged or (self._training.is_running and resting):
            return
        self._judged = subject
        if agent.is_blank:
            self._judging.cancel()
            self._verdict.set("Its plan: none yet")
            self.says_solved = False
            return
        began = time.monotonic()

        def tell(greedy: Greedy) -> None:
            now = time.monotonic()
            self._next_judgement = now + min(_REST_PER_SECOND_JUDGED * (now - began), _LONGEST_REST)
            line = str(greedy)
            if greedy.exit_chance is None and greedy.outcome == EXIT.name:
                line += f", par {agent.solution.par}"
            if greedy.solved:
                self._verdict.set(
                    Content.styled(" Solved ", "bold reverse $text-success"), f" {line}"
                )
            else:
                self._verdict.set(f"Its plan: {line}")
            self.says_solved = greedy.solved
            self._on_verdict()

        self._judging.run(agent.greedy, tell)


def _figure(figure: str, meaning: str) -> list[tuple[str, str]]:
    room = _WIDTH - len(figure)
    return [
        (figure, "bold"),
        (f"{meaning if room > len(meaning) else '':>{room}}\n", "$text-muted"),
    ]
