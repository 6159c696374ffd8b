"""Walking the maze, and handing the rat to the agent."""

from typing import ClassVar

from textual.binding import BindingType
from textual.timer import Timer

from mazegame.engine.agent import Agent, new_seed
from mazegame.engine.play import Driver, Play
from mazegame.engine.solver import Solution
from mazegame.engine.stars import Score
from mazegame.runs.coach import Coach
from mazegame.text import count, number
from mazegame.tui.explain import last_move, stars
from mazegame.tui.keys import ZOOM, key, movement
from mazegame.tui.screens.base import MazeScreen

_BUMP_SECONDS = 0.35
_AGENT_AT_WORK = {
    Driver.GREEDY: "The agent is taking the way that it thinks best.",
    Driver.WANDERING: "The agent does not know this maze, so it wanders and learns as it goes.",
    Driver.UNSTICKING: "Its best guess goes round in a loop, so now it explores and learns.",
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
        self.is_scored = not trial
        self.is_trial = trial
        self.news: tuple[str, str] | None = None  # stands in the prompt until the next move
        self.remark = ""  # on the last move
        self.bumped = False
        self._walker: Timer | None = None
        self._bump_timer: Timer | None = None

    @property
    def agent(self) -> Agent:
        return self.coach.agent

    def on_screen_suspend(self) -> None:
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
        if self._walker is not None:
            self.take_back()
        else:
            if self.play.walk.ended:
                self.action_restart()
            self.coach.pause()
            self.play.hand_over(self.agent)
            pace = min(max(10, self.play.solution.par / 8), 2000)  # moves a second
            stride = -(-int(pace) // 25)
            self._walker = self.set_interval(stride / pace, lambda: self._agent_moves(stride))
        self.news = None
        self.board.show_whole(False)
        self.redraw()

    def take_back(self) -> None:
        if self._walker is not None:
            self._walker.stop()
        self._walker, self.play.driver = None, Driver.PERSON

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
        driver = "You steer" if play.driver is Driver.PERSON else "Agent steers"
        self.tally.set(
            f"{'Key held   ' * walk.has_key}{driver}   ",
            (f"Moves {walk.moves}", "bold"), f"   Par {play.solution.par}",
        )  # fmt: skip
        if self.news:
            self.prompt.say(*self.news)
        elif walk.ended:
            self._show_result()
        elif play.driver is not Driver.PERSON:
            self.prompt.say(
                _AGENT_AT_WORK[play.driver],
                "[space] takes the rat back. [t] trains the agent much faster.",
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
            news = f"{stars(run.stars)} {news}"
        elif out:
            news += " No stars for a run with help."
        onward = "[enter] back to the editor" if self.is_trial else "[enter] next level   [g] race"
        hint = f"{onward}   [r] again   [t] train the agent   [space] watch it"
        self.prompt.say(news, hint, "good" if out else "bad")

    def _agent_moves(self, moves: int) -> None:
        with self.coach.lock:
            for _ in range(moves):
                if self._walker is not None and not self.play.walk.ended:
                    self.play.agent_move(self.agent)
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
