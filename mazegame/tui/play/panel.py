"""The side panel: how the agent is doing, and the training controls."""

import math
import time
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button

from mazegame.extras import faster_with_numba
from mazegame.solving.judge import Greedy
from mazegame.text import bars
from mazegame.training.agent import Agent
from mazegame.training.background import BackgroundTraining
from mazegame.tui.background import Latest
from mazegame.tui.explain import short
from mazegame.tui.play import controls
from mazegame.tui.widgets.parts import Section, Stepper, Words

_WIDTH = 28
_GAUGE = 10
_REST_A_SECOND_JUDGED, _LONGEST_REST = 8, 5  # judging must not slow training


class AgentPanel(Vertical):
    def __init__(self, training: BackgroundTraining, on_verdict: Callable[[], None]) -> None:
        super().__init__(id="panel")
        self.notes = Section("Notes", id="notes")
        self.says_solved = False
        self._training, self._on_verdict = training, on_verdict
        self._figures = Section("Agent", id="figures")
        self._verdict = Words(id="verdict")
        self._steppers = {name: Stepper(label, id=name) for name, label in controls.LABELS.items()}
        self._train = _button("Train", "train")
        self._judging = Latest(self, lambda error: self.notify(str(error), markup=False))
        self._judged: object = None
        self._next_judgement = 0.0
        self._has_hinted = False

    def compose(self) -> ComposeResult:
        yield self._figures
        yield self._verdict
        with Vertical(id="training") as training:
            training.border_title = "Training"
            yield Horizontal(self._train, _button("Step", "step"), _button("Reset", "reset"))
            yield from self._steppers.values()
        yield self.notes

    def show(self) -> None:
        agent = self._training.agent
        self._show_figures(agent)
        self._judge(agent)
        if agent.trainer.slicer.lacks_numba and not self._has_hinted:
            self._has_hinted = True
            self.notify(faster_with_numba(), markup=False, timeout=10)
        label = "Pause" if self._training.is_running else "Train"
        if self._train.label != label:
            self._train.label = label
        for name, stepper in self._steppers.items():
            stepper.show(controls.shown(self._training, name))

    def _show_figures(self, agent: Agent) -> None:
        episode, steps = f"Episode {agent.episodes}", f"Steps {short(agent.steps)}"
        epsilon, gauge = "-", ""
        if agent.epsilon is not None:
            epsilon = f"{agent.epsilon:.3f}"
            gauge = ("▰" * math.ceil(_GAUGE * min(agent.epsilon, 1))).ljust(_GAUGE, "▱")
        rewards = agent.history.curve(_WIDTH)[1]
        span = f"{short(rewards.min())} … {short(rewards.max())}" if len(rewards) else "-"
        height = max(self._figures.size.height - 3, 1)
        self._figures.set(
            (episode, "bold"),
            f" {steps}".rjust(_WIDTH - len(episode)),
            f"\nEpsilon {epsilon:<10}",
            (gauge, "$text-accent"),
            f"\nReward  {span}\n",
            ("\n".join(bars(rewards.tolist(), height)), "$text-success"),
        )

    def _judge(self, agent: Agent) -> None:
        subject = (agent, agent.solution, agent.steps)
        resting = self._judging.is_busy or time.monotonic() < self._next_judgement
        if subject == self._judged or (self._training.is_running and resting):
            return
        self._judged = subject
        if agent.is_blank:
            self._judging.cancel()
            self._verdict.set("Greedy  untrained")
            self.says_solved = False
            return
        began = time.monotonic()

        def tell(greedy: Greedy) -> None:
            now = time.monotonic()
            self._next_judgement = now + min(_REST_A_SECOND_JUDGED * (now - began), _LONGEST_REST)
            line = str(greedy)
            if greedy.exit_chance is None:
                line += f", par {agent.solution.par}"
            if greedy.solved:
                self._verdict.set(
                    Content.styled(" Solved ", "bold reverse $text-success"), f" {line}"
                )
            else:
                self._verdict.set(f"Greedy  {line}")
            self.says_solved = greedy.solved
            self._on_verdict()

        self._judging.run(agent.greedy, tell)


def _button(label: str, action: str) -> Button:
    button = Button(label, id=action, action=f"screen.{action}", compact=True)
    button.can_focus, button.active_effect_duration = False, 0
    return button
