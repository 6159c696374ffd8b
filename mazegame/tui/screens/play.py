"""Walking the maze, and handing the rat to the agent."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType
from textual.timer import Timer

from mazegame.engine.agent import Agent, new_seed
from mazegame.engine.pilot import Manner, Pilot
from mazegame.engine.play import Play
from mazegame.engine.solver import Solution
from mazegame.engine.stars import Score
from mazegame.runs.coach import Coach
from mazegame.text import count, number
from mazegame.tui.background import Latest, work_a_while
from mazegame.tui.explain import last_move, slip, stars, why_stars
from mazegame.tui.keys import ZOOM, key, movement
from mazegame.tui.screens.base import MazeScreen

_BUMP_SECONDS = 0.35
_AGENT_AT_WORK = {
    Manner.THINKING: "The agent is looking for its way from here.",
    Manner.PRACTISING: "The agent has seldom been here, so first it practises from here.",
    Manner.GREEDY: "The agent is taking the way that it thinks best.",
    Manner.SHOWN: "The agent is taking the way that you showed it.",
    Manner.WANDERING: "The agent knows no way from here, so it wanders and learns as it goes.",
    Manner.UNSTICKING: "Its best guess goes round in a loop, so now it explores and learns.",
}


class PlayScreen(MazeScreen):
    """`TrainingScreen` builds on this, and `LabScreen` on that, to make the whole play screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move the rat; WASD and hjkl work too"),
        key("space", "hand_over", "Agent", "Hand the rat to the agent, or take it back", show=True),
        key("enter", "next_level", "Next level", "Go on to the next level, after a run"),
        key("g", "race", "Race", "Race an agent on this level"),
        ZOOM,
    ]

    def __init__(self, solution: Solution, coach: Coach, *, trial: bool = False) -> None:
        """A trial, from the editor, is not scored and leads nowhere else."""
        super().__init__(solution.level.title)
        self.coach = coach
        self.play = Play(solution, new_seed())
        self.original = solution.level
        self.is_scored = not trial
        self.is_trial = trial
        self.news: tuple[str, str] | None = None  # stands in the prompt until the next move
        self.remark = ""  # on the last move
        self.bumped = False
        self._walker: Timer | None = None
        self._readying = Latest(self, self.complain)
        self._bump_timer: Timer | None = None

    @property
    def agent(self) -> Agent:
        return self.coach.agent

    @property
    def holds_input(self) -> bool:
        return self.background.is_busy

    def hold_still(self) -> None:
        self.take_back()

    def on_screen_resume(self) -> None:
        self.redraw()

    def action_move(self, action: int) -> None:
        if not self.play.walk.ended:
            self.take_back()
            self.news = None
            self.steer(action)
            self._after_move()

    def steer(self, action: int) -> None:
        self.play.walk.move(action)

    def action_hand_over(self) -> None:
        if self.play.pilot is not None:
            self.take_back()
        else:
            if self.play.walk.ended:
                self.action_restart()
            self.coach.pause()
            pilot = self.play.pilot = Pilot(self.agent)
            self._get_ready(pilot, pilot.get_ready(self.play.walk.state))
        self.news = None
        self.board.show_whole(False)
        self.redraw()

    def _get_ready(self, pilot: Pilot, work: Iterator[float]) -> None:
        def carry_on(ready: bool) -> None:
            if ready:
                self._set_off(pilot)
            else:
                self._get_ready(pilot, work)
            self.redraw()

        self._readying.run(lambda: work_a_while(work), carry_on)

    def _set_off(self, pilot: Pilot) -> None:
        if pilot.is_worth_keeping:
            self.coach.replace_agent(pilot.agent)
        pace = min(max(10, self.play.solution.par / 8), 2000)  # moves a second
        stride = -(-int(pace) // 25)
        self._walker = self.set_interval(stride / pace, lambda: self._agent_moves(stride))

    def take_back(self) -> None:
        self._readying.cancel()
        if self._walker is not None:
            self._walker.stop()
        self._walker = self.play.pilot = None

    def action_restart(self) -> None:
        self.take_back()
        self.play, self.news, self.bumped = Play(self.play.solution, new_seed()), None, False
        self.remark = ""
        self.redraw()

    def action_next_level(self) -> None:
        if self.play.walk.ended and self.is_trial:
            self.game.back()
        elif self.play.walk.ended:
            self.game.play(self.game.level_after(self.play.solution.level))

    def action_race(self) -> None:
        if not self.is_trial:
            self.game.choose_race(self.play.solution)

    def show_run(self) -> None:
        walk, play = self.play.walk, self.play
        driver = "You steer" if play.pilot is None else "Agent steers"
        self.tally.set(
            f"{'Key held   ' * walk.has_key}{driver}   ",
            (f"Moves {walk.moves}", "bold"), f"   Par {play.solution.par}",
        )  # fmt: skip
        if self.news:
            self.prompt.say(*self.news)
        elif walk.ended:
            self._show_result()
        elif play.pilot is not None:
            hint = "[t] trains the agent much faster."
            if play.pilot.practice_steps:
                hint = f"Practice: {count(play.pilot.practice_steps, 'step')}."
            self.prompt.say(
                _AGENT_AT_WORK[play.pilot.manner], f"[space] takes the rat back. {hint}"
            )
        else:
            self.prompt.say(*self.advice())

    def advice(self) -> tuple[str, str]:
        return (
            self.remark or "Use the arrow keys to get the rat to the cheese.",
            "Or press [t] to watch the agent learn the way, and [space] to hand it the rat.",
        )

    def _show_result(self) -> None:
        walk, run = self.play.walk, self.play.run
        out, par = walk.ending == "exit", self.play.solution.par
        news = f"{'Out in' if out else 'Caught in a trap after'} {count(walk.moves, 'move')}"
        news += f", par {par}. Reward {number(walk.reward)}."
        if run:
            news = f"{stars(run.stars)} {news} {why_stars(run, self.play.solution)}"
        elif out:
            news += " No stars for a run with help."
        elif walk.slipped:
            news = f"Caught in a trap after {count(walk.moves, 'move')}. {slip(walk)}"
        onward = "[enter] back to the editor" if self.is_trial else "[enter] next level   [g] race"
        hint = f"{onward}   [r] again   [t] train the agent   [space] watch it"
        self.prompt.say(news, hint, "good" if out else "bad")

    def _agent_moves(self, moves: int) -> None:
        with self.coach.lock:
            for _ in range(moves):
                if self._walker is not None and not self.play.walk.ended:
                    self.play.agent_move()
        self._after_move()

    def _after_move(self) -> None:
        walk = self.play.walk
        self.remark, self.bumped = last_move(walk), walk.is_hurt
        if self._bump_timer is not None:
            self._bump_timer.stop()
        if walk.ended:
            self.take_back()
            if self.is_scored and (run := self.play.run):
                self.game.record(self.play.solution.level, Score(run))
        elif self.bumped:
            self._bump_timer = self.set_timer(_BUMP_SECONDS, self._recover)
        self.redraw()

    def _recover(self) -> None:
        self.bumped = False
        self.redraw()
