"""What the two lines under the maze say."""

from typing import NamedTuple

from mazegame.games.pilot import Manner
from mazegame.games.solo import Control, Solo
from mazegame.text import count, number
from mazegame.tui import explain
from mazegame.tui.cats import CAT_RULE
from mazegame.tui.explain import stars, why_stars
from mazegame.world.actions import ACTION_NAMES, ARROWS

_AGENT_AT_WORK = {
    Manner.THINKING: "The agent is looking for its way from here.",
    Manner.PRACTISING: "The agent has seldom been here, so first it practises from here.",
    Manner.GREEDY: "The agent is taking the way that it thinks best.",
    Manner.SHOWN: "The agent is taking the way that you showed it.",
    Manner.WANDERING: "The agent knows no way from here, so it wanders and learns as it goes.",
    Manner.UNSTICKING: "Its best guess goes round in a loop, so now it explores and learns.",
    Manner.LOST: "Its best guess goes round in a loop, and a finished table cannot learn.",
}
_TRY_THE_AGENT = "Or press [t] to watch the agent learn the way, and [space] to hand it the rat."
_TRY_THE_TABLE = "Or press [space] to hand the rat to the table, and [v] to see what it holds."
_AGENT_KEYS = "[t] watch the agent learn the way   [space] hand it the rat"
_CAT_KEYS = "[m] show or hide the fatal moves   [b] a hint from the agent"


class Saying(NamedTuple):
    news: str
    hint: str
    mood: str = ""


def saying(solo: Solo, remark: str, is_solved: bool) -> Saying:
    """`remark` is about the last move, or the next."""
    if solo.adviser.practice or solo.adviser.advice:
        return _advice(solo)
    if solo.walk.terminated:
        return _result(solo)
    if solo.step is not None:
        _, target, update = explain.explanation(solo.agent, solo.step)
        return Saying(target, update)
    if pilot := solo.attempt.pilot:
        hint = "[t] trains the agent much faster." if solo.agent.can_learn else ""
        if pilot.practice:
            hint = f"Practice: {count(pilot.practice.steps, 'step')}."
        return Saying(_AGENT_AT_WORK[pilot.manner], f"[space] takes the rat back. {hint}")
    if solo.pointer is not None:
        how = "The arrow keys or a click move" if solo.control is Control.POINT else "Click to move"
        hint = "[x] open or close a wall here   [c] change the rules   [i] stop inspecting"
        return Saying(f"{how} the pointer.", hint)
    if solo.control is Control.TEACH:
        news = "Teaching: the agent learns from each move that you make."
        return Saying(news, "[e] stops teaching.")
    invitation = _TRY_THE_AGENT if solo.agent.can_learn else _TRY_THE_TABLE
    has_cats = bool(solo.solution.rules.space.opening.cats)
    invitation = _CAT_KEYS if has_cats else invitation
    if remark and not (solo.training.is_running and not solo.has_steered):
        return Saying(remark, _AGENT_KEYS if invitation is _TRY_THE_AGENT else invitation)
    if is_solved:
        onward = "[enter] next level" if solo.may_go_on and not solo.is_trial else "[g] race it"
        hint = f"[space] watch it walk   [v] see what it knows   [i] inspect   {onward}"
        return Saying("The agent has learnt the best way out.", hint)
    if solo.training.is_running:
        hint = "[+] faster   [-] slower   [n] one step, explained   [v] next view   [t] pause"
        return Saying(
            "The pink rat is the agent. It learns by trial and error, from rewards alone.", hint
        )
    if has_cats:
        return Saying(CAT_RULE, invitation)
    if solo.solution.rules.space.crumbs:
        return Saying("Crumbs pay, and steps cost. Par is the route that earns most.", invitation)
    return Saying("Use the arrow keys to get the rat to the cheese.", invitation)


def _advice(solo: Solo) -> Saying:
    advice, cost = solo.adviser.advice, "A run with a hint earns two stars at most."
    if advice is None:
        steps = solo.adviser.practice.steps if solo.adviser.practice else 0
        return Saying(f"The agent is learning its way from here: {count(steps, 'step')}.", cost)
    way = f"{ACTION_NAMES[advice.action]} {ARROWS[advice.action]}"
    if back := solo.walk.moves - advice.after_moves:
        news = f"There is no way out from here. Undo {count(back, 'move')}, and then go {way}"
        return Saying(news, f"[u] undo. {cost}")
    return Saying(f"The agent would go {way}", cost)


def _result(solo: Solo) -> Saying:
    walk, run = solo.walk, solo.attempt.run
    if walk.died:
        return Saying(explain.death(walk), "[u] undo   [r] restart   [b] hint", "bad")
    figures = f"{count(walk.moves, 'move')}, par {solo.solution.par}. Reward {number(walk.reward)}."
    news = f"Out in {figures} No stars for a run with help."
    if run:
        why = why_stars(run, solo.solution) or ("With a hint." if solo.attempt.hinted else "")
        if run.wasted(solo.solution) and (missed := explain.crumbs_missed(walk, solo.solution)):
            why = missed
        elif run.wasted(solo.solution) and walk.moves <= solo.solution.par:
            why = explain.dearer_than_par(solo.solution) or why
        news = f"{stars(run.stars)} Out in {figures} {why}"
    onward = "[enter] back to the editor" if solo.is_trial else "[enter] next level   [g] race"
    return Saying(news, f"{onward}   [r] restart   [t] train the agent   [space] watch it", "good")
