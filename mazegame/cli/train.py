import math
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import click

from mazegame.cli import options, progress, report
from mazegame.cli.output import only_results, say, say_json, tell, write
from mazegame.cli.progress import busy
from mazegame.cli.saving import SavePlan, saving_options
from mazegame.errors import MazeError
from mazegame.extras import faster_with_numba
from mazegame.learners.learner import NOT_RESUMABLE
from mazegame.learners.naming import is_built_in, learner_named
from mazegame.setting_up import agent_for, goal_for, prepare, with_preset
from mazegame.signals import on_stop_signals
from mazegame.solving.judge import Greedy, share_of_route_known
from mazegame.storage import catalog
from mazegame.storage.agents import load_agent
from mazegame.storage.checkpoints import Checkpoints, Savable
from mazegame.storage.files import is_same_file
from mazegame.text import count, number, printable, shell_command, sparkline
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.patience import likely_cause
from mazegame.training.run import Ending, TrainingRun, check_minutes

_EPISODES_PER_LINE = 100
_SPARKLINE_COLUMNS = 20
_STUCK_SECONDS = 1.0


@click.command("train")
@click.argument("level", required=False)
@options.training(repeatable=False)
@click.option("--every-episode", is_flag=True, help="Keep each episode, however many there are.")
@saving_options("agent")
@options.as_json
def command(
    level: str | None,
    episodes: int | None,
    steps: int | None,
    minutes: float | None,
    seed: int | None,
    preset: str | None,
    save: Path | None,
    no_save: bool,
    resume: Path | None,
    learner: str | None,
    switch: tuple[str, ...],
    every_episode: bool,
    force: bool,
    as_json: bool,
    **settings: float | None,
) -> int:
    """Train an agent with no screen, until it is solved.

    It saves every few seconds and when it is stopped, so --resume loses nothing.
    """
    plan = SavePlan(save, no_save, resume, force)
    if save and level and is_same_file(save, catalog.find(level)):
        raise MazeError(f"{save}: this is the level itself: save the agent under another name")
    subject: Agent | str
    if resume is not None:
        with busy("Reading the agent"):
            subject = load_agent(resume, catalog.load_level(level) if level else None)
    elif name := level or preset:
        subject = name
    else:
        raise MazeError("name a level, as in `mazegame train rat-maze`, or give --resume FILE")
    check_minutes(minutes)
    given, goal = with_preset(preset, settings, Goal(episodes, steps))
    with busy("Solving"), only_results(as_json):
        agent = agent_for(subject, None if learner is None else learner_named(learner), seed, given)
        prepare(agent, switch, every_episode)
    run = TrainingRun(agent, goal_for(agent, goal), minutes)
    checkpoints = plan.checkpoints(Savable.agent(agent))
    return _Console(run, checkpoints, preset is not None, as_json).finish()


class _Console:
    """Tells of a run as it goes."""

    def __init__(
        self, run: TrainingRun, checkpoints: Checkpoints | None, classic: bool, as_json: bool
    ) -> None:
        self._run, self._agent, self._checkpoints = run, run.agent, checkpoints
        self._classic, self._as_json = classic, as_json
        self._stream = sys.stderr if as_json else sys.stdout
        self._signal = 0
        self._stop_asked = math.inf  # when
        self._episode_told = self._agent.episodes
        self._hinted = False
        self._last_look = time.monotonic(), self._agent.steps

    def finish(self) -> int:
        run, agent, checkpoints = self._run, self._agent, self._checkpoints
        on_stop_signals(self._stop)
        if checkpoints:
            checkpoints.begin()
        self._print(report.heading(agent))
        if checkpoints:
            self._print(f"Saving to {printable(checkpoints.path)}")
        if self._classic:
            run.pause_every = _EPISODES_PER_LINE
        with (
            checkpoints.none_if_it_fails() if checkpoints else nullcontext(),
            only_results(self._as_json),
            progress.showing(self._describe, live=not self._classic) as tick,
        ):
            ending = run.finish(lambda: self._watch(tick))
        self._stop_asked = math.inf
        if checkpoints:
            checkpoints.save_at_the_end()
            is_own = not is_built_in(agent.settings.learner)
            if is_own and (why := agent.trainer.learner.save().figures.get(NOT_RESUMABLE)):
                tell(f"mazegame: {printable(why)}")
        greedy = agent.greedy()
        self._report(greedy, ending)
        failed = ending is not Ending.DONE and run.goal.is_solving and not greedy.solved
        if ending is Ending.GAVE_UP and failed:
            steps = count(agent.steps, "step")
            tell(f"Gave up after {steps}. Likely cause: {likely_cause(agent)}.")
        elif ending is Ending.OUT_OF_TIME and failed:
            tell(f"Out of time. Likely cause: {likely_cause(agent)}.")
        if checkpoints:
            self._point_onward(ending, shell_command(checkpoints.path))
        return 128 + self._signal if self._signal else int(failed)

    def _report(self, greedy: Greedy, ending: Ending) -> None:
        agent = self._agent
        if self._as_json:
            file = self._checkpoints and str(self._checkpoints.path)
            say_json(report.as_json(agent, greedy) | {"file": file})
            return
        if self._classic and ending is Ending.DONE:
            say(report.q_table(agent))
            say("\n".join([*report.walk(agent, greedy), *report.shortest_path(agent)]))
            if agent.history.records and not report.has_seen_the_shortest(agent, greedy):
                say("The greedy walk is shorter still: no episode kept to it all the way.")
        say(f"\n{report.summary(agent, greedy)}")

    def _point_onward(self, ending: Ending, path: str) -> None:
        if ending is not Ending.DONE:
            learner = self._agent.settings.learner
            own = "" if is_built_in(learner) else f" --learner {shell_command(learner.name)}"
            self._print(f"Go on: mazegame train --resume {path}{own}")
        elif self._classic:
            self._print(f"Plot it: mazegame plot {path} -o plots.png")
        else:
            self._print(f"Watch it: mazegame play --agent {path}")

    def _stop(self, signal: int) -> None:
        if time.monotonic() > self._stop_asked + _STUCK_SECONDS:
            raise KeyboardInterrupt  # a user's learner has not come back to be stopped
        if not self._signal:
            self._signal, self._stop_asked = signal, time.monotonic()
        self._run.stop_requested = True

    def _print(self, text: str) -> None:
        write(self._stream, text + "\n")

    def _watch(self, tick: Callable[[], None]) -> None:
        agent = self._agent
        if self._checkpoints:
            self._checkpoints.save_if_due()
        if agent.trainer.slicer.lacks_numba and not self._hinted:
            self._hinted = True
            tell(faster_with_numba())
        if not self._classic:
            tick()
        elif agent.episodes % _EPISODES_PER_LINE == 0 and agent.episodes > self._episode_told:
            self._episode_told, history = agent.episodes, agent.history
            epsilon = "" if agent.epsilon is None else f"  epsilon {agent.epsilon:.3f}"
            self._print(
                f"Episode {agent.episodes:>5}  reward {history.recent_rewards[-1]:>5g}"
                f"  mean of last 100 {history.last_100:>8.2f}{epsilon}"
            )

    def _describe(self, live: bool) -> str:
        agent, goal = self._agent, self._run.goal
        (then, steps), self._last_look = self._last_look, (time.monotonic(), agent.steps)
        speed = (agent.steps - steps) / (self._last_look[0] - then)
        epsilon = "" if agent.epsilon is None else f"  Epsilon {agent.epsilon:.3g}"
        line = (
            f"Episode {agent.episodes:,}{epsilon}"
            f"  {count(agent.steps, 'step')}  {speed:,.0f} steps/s"
        )
        if not live:
            return f"{line}  reward {number(agent.history.last_100 or 0)}"
        if goal.is_solving:
            known = share_of_route_known(agent.solution, agent.snapshot().preferences)
            done = f"{progress.bar(known)} of the route"
        else:
            counts = goal.counts(agent.episodes, agent.steps)
            done = progress.bar(max(done / wanted for done, wanted in counts if wanted))
        rewards = agent.history.curve(_SPARKLINE_COLUMNS, growing=True)[1]
        span = f"{number(rewards.min())} … {number(rewards.max())}" if len(rewards) else ""
        return f"{line}\n{done}  {sparkline(rewards.tolist())[0]} {span}"
