"""The side panel: how the agent is doing, and the training controls."""

import math
import time
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button

from mazegame.engine.agent import Agent
from mazegame.engine.judge import Greedy
from mazegame.runs.coach import Coach
from mazegame.text import bars
from mazegame.tui.background import Latest
from mazegame.tui.explain import short
from mazegame.tui.widgets.parts import Section, Stepper, Words

_WIDTH = 28
_STEPPERS = {
    "speed": "Speed", "alpha": "Learning rate", "gamma": "Discount", "epsilon": "Epsilon",
    "learner": "Learner",
}  # fmt: skip


class AgentPanel(Vertical):
    def __init__(self, coach: Coach, on_verdict: Callable[[], None]) -> None:
        super().__init__(id="panel")
        self.notes = Section("Notes", id="notes")
        self.says_solved = False
        self._coach, self._on_verdict = coach, on_verdict
        self._figures = Section("Agent", id="figures")
        self._verdict = Words(id="verdict")
        self._steppers = {name: Stepper(label, id=name) for name, label in _STEPPERS.items()}
        self._train = _button("Train", "train")
        self._judging = Latest(self, self.notify)
        self._judged: object = None
        self._next_judgement = 0.0

    def compose(self) -> ComposeResult:
        yield self._figures
        yield self._verdict
        with Vertical(id="training") as training:
            training.border_title = "Training"
            yield Horizontal(self._train, _button("Step", "step"), _button("Reset", "reset"))
            yield from self._steppers.values()
        yield self.notes

    def show(self) -> None:
        coach, agent = self._coach, self._coach.agent
        self._show_figures(agent)
        self._judge(agent)
        label = "Pause" if coach.is_training else "Train"
        if self._train.label != label:
            self._train.label = label
        settings, pace = agent.settings, coach.pace
        speed = "flat out" if pace == math.inf else f"{short(pace)}/s"
        rate = "auto" if agent.tuning.plan.alpha_by_visits else f"{agent.position.alpha:.3g}"
        shown = {
            "speed": "auto" if coach.speed is None else speed,
            "alpha": "auto" if settings.alpha is None else rate,
            "gamma": f"{agent.rules.gamma:g}",
            "epsilon": "auto" if settings.epsilon is None else f"{agent.epsilon:.3g}",
            "learner": agent.learner.title,
        }
        for name, value in shown.items():
            self._steppers[name].show(value)

    def _show_figures(self, agent: Agent) -> None:
        episode, steps = f"Episode {agent.episodes}", f"Steps {short(agent.steps)}"
        gauge = ("▰" * math.ceil(10 * agent.epsilon)).ljust(10, "▱")
        rewards = agent.history.curve(_WIDTH)[1]
        span = f"{short(rewards.min())} … {short(rewards.max())}" if len(rewards) else "-"
        height = max(self._figures.size.height - 3, 1)
        self._figures.set(
            (episode, "bold"), f" {steps}".rjust(_WIDTH - len(episode)),
            f"\nEpsilon {agent.epsilon:<10.3f}", (gauge, "$text-accent"),
            f"\nReward  {span}\n", ("\n".join(bars(rewards.tolist(), height)), "$text-success"),
        )  # fmt: skip

    def _judge(self, agent: Agent) -> None:
        subject = (agent, agent.solution, agent.steps)
        resting = self._judging.is_busy or time.monotonic() < self._next_judgement
        if subject == self._judged or (self._coach.is_training and resting):
            return
        self._judged = subject
        if not agent.steps:
            self._judging.cancel()
            self._verdict.set("Greedy  untrained")
            self.says_solved = False
            return
        began = time.monotonic()

        def tell(greedy: Greedy) -> None:
            now = time.monotonic()
            self._next_judgement = now + min(8 * (now - began), 5)  # judging must not slow training
            line = f"{greedy}" + (
                f", par {agent.solution.par}" if greedy.exit_chance is None else ""
            )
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
