"""Key bindings. Help and the palette are made from the labels and tooltips."""

from textual.binding import Binding
from textual.screen import Screen

from mazegame.world.actions import Action


def key(
    keys: str,
    action: str,
    label: str,
    tooltip: str,
    *,
    show: bool = False,
    shown_as: str | None = None,
) -> Binding:
    return Binding(keys, action, label, show, shown_as, id=action, tooltip=tooltip)


def movement(label: str, tooltip: str, *, letters: bool = True, show: bool = True) -> list[Binding]:
    """Arrows, WASD and hjkl, with or without caps lock."""
    others = ["w,k,W,K", "s,j,S,J", "a,h,A,H", "d,l,D,L"]
    bindings = [key("up", "move(0)", label, tooltip, show=show, shown_as="arrows")]
    for action in Action:
        keys = [] if action is Action.UP else [action.name.lower()]
        if letters:
            keys.append(others[action])
        if keys:
            bindings.append(Binding(",".join(keys), f"move({action})", label, show=False))
    return bindings


# Under the kitty protocol, the keypad has names of its own.
FASTER = "plus,equals_sign,add,equal"
SLOWER = "minus,underscore,subtract"

ZOOM = key("z", "zoom", "Zoom", "Zoom out on a large maze, and back in")
RELOAD = key(
    "f,f5,ctrl+r", "reload", "Reload", "Read your learner's file again, and start it afresh"
)
UNDO = key("u,U", "undo", "Undo", "Take a move back, even a fatal one", show=True)
MARKS = key("m", "mark_fatal", "Danger", "Show the moves that would be fatal, or stop")
HELP = key("question_mark", "help", "Help", "Show the keys and tiles", show=True)
QUIT = key(
    "q", "app.quit", "Quit", "Leave; your agent, scores, descent and drawing are kept", show=True
)


def leaving(label: str = "Menu") -> list[Binding]:
    return [
        key("escape", "back", label, "Go back, or to the menu of levels", show=True),
        HELP,
        QUIT,
    ]


def documented(screen: Screen[None] | Screen[object]) -> list[Binding]:
    """The screen's bindings that have a tooltip, one for each action."""
    found: dict[str, Binding] = {}
    for active in screen.active_bindings.values():
        if active.binding.tooltip and active.node is screen:
            found.setdefault(active.binding.action, active.binding)
    return list(found.values())
