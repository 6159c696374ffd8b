import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mazegame.cli import options, progress, report
from mazegame.cli.output import say, say_json, tell, write
from mazegame.cli.progress import busy
from mazegame.engine.agent import Agent, Goal
from mazegame.engine.errors import MazeError
from mazegame.engine.judge import share_of_route_known
from mazegame.engine.patience import likely_cause
from mazegame.runs.api import prepare
from mazegame.runs.extras import faster_with_numba
from mazegame.runs.session import Ending, Session
from mazegame.runs.signals import on_stop_signals
from mazegame.storage import catalog
from mazegame.storage.agents import claim_new_file, load_agent
from mazegame.storage.files import Claim, blaming, is_same_file, refuse_to_replace, require_file
from mazegame.text import bars, count, number, printable, shell_command


@click.command("train")
@click.argument("level", required=False)
@options.training(repeatable=False)
@click.option("--save", type=options.FILE, help="Where the agent goes. Default: your data folder.")
@click.option("--no-save", is_flag=True, help="Keep nothing.")
@click.option("--resume", type=options.FILE, help="Go on with this agent, in this file.")
@options.force
@options.as_json
def command(
    level: str | None, episodes: int | None, steps: int | None, minutes: float | None,
    seed: int | None, preset: str | None, save: Path | None, no_save: bool, resume: Path | None,
    force: bool, as_json: bool, **settings: Any,
) -> int:  # fmt: skip
    """Train an agent with no screen, until it is solved.

    It saves every few seconds and when it is stopped, so --resume loses nothing.
    """
    if save and no_save:
        raise MazeError("--save and --no-save contradict each other: leave one out")
    in_place = resume is not None and not no_save and (not save or is_same_file(save, resume))
    if save and not in_place:
        refuse_to_replace(save, force)
        if level and is_same_file(save, catalog.find(level)):
            raise MazeError(f"{save}: this is the level itself: save the agent under another name")
    claim = None
    subject: Agent | str
    if resume is not None:
        with blaming(resume):
            require_file(resume)
        claim = Claim(resume) if in_place else None  # first, so that we read its last save
        with busy("Reading the agent"):
            subject = load_agent(resume, catalog.load_level(level) if level else None)
    elif name := level or preset:
        subject = name
    else:
        raise MazeError("name a level, as in `mazegame train rat-maze`, or give --resume FILE")
    with busy("Solving"):
        session = prepare(subject, seed, Goal(episodes, steps), minutes, preset, settings)
    if not no_save:
        session.file = claim or (Claim(save) if save else claim_new_file(session.agent))
    return _Run(session, preset is not None, as_json).finish()


class _Run:
    def __init__(self, session: Session, classic: bool, as_json: bool) -> None:
        self._session, self._agent = session, session.agent
        self._classic, self._as_json = classic, as_json
        self._stream = sys.stderr if as_json else sys.stdout
        self._signal = 0
        self._episode_told = self._agent.episodes
        self._hinted = False
        self._last_look = time.monotonic(), self._agent.steps

    def finish(self) -> int:
        session, agent = self._session, self._agent
        on_stop_signals(self._stop)
        session.warn = tell
        session.save()  # a place that cannot be written is found before any training
        self._print(report.heading(agent))
        if session.file:
            self._print(f"Saving to {printable(session.file.path)}")
        if self._classic:
            session.pause_every = 100
        with progress.showing(self._describe, live=not self._classic) as tick:
            ending = session.run(lambda: self._watch(tick))
        greedy = agent.greedy()
        if self._as_json:
            file = session.file and str(session.file.path)
            say_json(report.as_json(agent, greedy) | {"file": file})
        else:
            if self._classic and ending is Ending.DONE:
                for text in (
                    report.q_table(agent),
                    *report.walk(agent, greedy),
                    *report.shortest_path(agent),
                ):
                    say(text)
                if agent.history.records and not report.has_seen_the_shortest(agent, greedy):
                    say("The greedy walk is shorter still: no episode kept to it all the way.")
            say(f"\n{report.summary(agent, greedy)}")
        failed = ending is not Ending.DONE and session.goal.is_solving and not greedy.solved
        if ending is Ending.GAVE_UP and failed:
            tell(
                f"Gave up after {count(agent.steps, 'step')}. Likely cause: {likely_cause(agent)}."
            )
        elif ending is Ending.OUT_OF_TIME and failed:
            tell(f"Out of time. Likely cause: {likely_cause(agent)}.")
        self._point_onward(ending)
        return 128 + self._signal if self._signal else int(failed)

    def _point_onward(self, ending: Ending) -> None:
        if self._session.file is None:
            return
        path = shell_command(self._session.file.path)
        if ending is not Ending.DONE:
            self._print(f"Go on: mazegame train --resume {path}")
        elif self._classic:
            self._print(f"Plot it: mazegame plot {path} -o plots.png")
        else:
            self._print(f"Watch it: mazegame play --agent {path}")

    def _stop(self, signal: int) -> None:
        self._signal = self._signal or signal
        self._session.stop_requested = True

    def _print(self, text: str) -> None:
        write(self._stream, text + "\n")

    def _watch(self, tick: Callable[[], None]) -> None:
        agent = self._agent
        if agent.learner.loop.lacks_numba and not self._hinted:
            self._hinted = True
            tell(faster_with_numba())
        if not self._classic:
            tick()
        elif agent.episodes % 100 == 0 and agent.episodes > self._episode_told:
            self._episode_told, history = agent.episodes, agent.history
            self._print(
                f"Episode {agent.episodes:>5}  reward {history.recent_rewards[-1]:>5g}"
                f"  mean of last 100 {history.last_100:>8.2f}  epsilon {agent.epsilon:.3f}"
            )

    def _describe(self, live: bool) -> str:
        agent, goal = self._agent, self._session.goal
        (then, steps), self._last_look = self._last_look, (time.monotonic(), agent.steps)
        speed = (agent.steps - steps) / (self._last_look[0] - then)
        line = (
            f"Episode {agent.episodes:,}  Epsilon {agent.epsilon:.3g}"
            f"  {count(agent.steps, 'step')}  {speed:,.0f} steps/s"
        )
        if not live:
            return f"{line}  reward {number(agent.history.last_100 or 0)}"
        if goal.is_solving:
            done = (
                f"{progress.bar(share_of_route_known(agent.solution, agent.ranking))} of the route"
            )
        else:
            done = progress.bar(max(done / wanted for done, wanted in goal.counts(agent) if wanted))
        rewards = agent.history.curve(20)[1]
        span = f"{number(rewards.min())} … {number(rewards.max())}" if len(rewards) else ""
        return f"{line}\n{done}  {bars(rewards.tolist())[0]} {span}"
