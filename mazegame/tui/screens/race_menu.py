"""Choosing a mode and a rival."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from mazegame.engine.racing.modes import MODES
from mazegame.engine.racing.rivals import PERSONAS, Persona
from mazegame.engine.stars import Score
from mazegame.text import count
from mazegame.tui.screens.dialogs import Choice


def race_menu(title: str, score: Score, start: Callable[[str, Persona | None], None]) -> Choice:
    choices = []
    for name, mode in sorted(MODES.items(), key=lambda item: item[1].takes_rival):
        for persona in PERSONAS.values() if mode.takes_rival else [None]:
            about = mode.pitch
            if persona:
                beaten = ", beaten" if f"{name}:{persona.key}" in score.beaten else ""
                if persona.key in score.beaten:  # those scores did not say how
                    beaten = beaten or ", beaten somehow"
                about = (
                    f"({persona.face[0]}.{persona.face[1]}) {persona.name}, {persona.key}{beaten}"
                )
            elif name == "heats" and score.heats:
                about += f" (best: {count(score.heats, 'round')})"
            label = Content.assemble((f"{mode.title:<19}", "bold"), about)
            choices.append((label, partial(start, name, persona)))
    return Choice(f"Race on {title}", choices)
