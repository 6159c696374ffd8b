"""How each tile and rat is drawn, at every size. They differ in shape as well as colour."""

from typing import NamedTuple

import numpy as np

from mazegame.tui.board.scene import BARRIER, BREEZE, FOG, GALE, SHOCK, TREAT, Badge, Figure, Mark
from mazegame.world.actions import ARROWS
from mazegame.world.tiles import Tile


class Sprite(NamedTuple):
    """In `small` and `medium`, EE stands for the agent's eyes.

    In pixel art, x is the sprite's colour, d is darker, p is pink, y is yellow, g is green,
    w is white and k is black.
    """

    colour: str  # a name in the painter's palette
    small: str  # a cell of 2x1 characters
    medium: tuple[str, ...] = ()  # 4x2
    pixels: tuple[str, ...] = ()  # square pictures, with their rows split by spaces
    solid: bool = False  # letters are cut out of a block of its colour
    texture: bool = False  # it tints the whole cell, and repeats across it


_YOU = (
    "xx..xx xpxxpx .xxxx. .kxxk. .xxxx. ..pp..",
    ".xx..xx. xppxxppx xpxxxxpx .xkxxkx. .xxxxxx. d.xxxx.d .d.pp.d. ........",
)
_AGENT = (
    "xx..xx xdxxdx .xxxx. .wxxw. .xxxx. ..kk..",
    ".xx..xx. xddxxddx xdxxxxdx .wkxxkw. .xxxxxx. ..xxxx.. ...xx... ...kk...",
)
_BUMPED = (
    "y....y xx..xx xpxxpx kkxxkk .xxxx. ..pp..",
    "y..yy..y .xx..xx. xppxxppx xpxxxxpx .kkxxkk. .xxxxxx. d.xxxx.d .d.pp.d.",
)
_DEAD = (
    "..pp.. .xxxx. kxkkxk xkxxkx kxkkxk xx..xx",
    "...pp... ..xxxx.. .xxxxxx. kxkxxkxk xkxxxxkx kxkxxkxk xxxxxxxx .xx..xx.",
)
_BOTH = tuple(
    " ".join(
        a[: len(a) // 2] + b[len(b) // 2 :].replace("x", "a")
        for a, b in zip(you.split(), agent.split(), strict=True)
    )
    for you, agent in zip(_YOU, _AGENT, strict=True)
)

_CAT = (
    "x....x xxddxx gkxxkg xxppxx wxxxxw .x..x.",
    "x......x xx.dd.xx xxxddxxx xgkxxkgx xxxxxxxx wwxppxww .xxkkxx. w.xxxx.w",
)
_STUCK_CAT = (
    "x....x xxddxx kkxxkk xxppxx wxxxxw .x..x.",
    "x......x xx.dd.xx xxxddxxx xkkxxkkx xxxxxxxx wwxppxww .xxxxxx. w.xxxx.w",
)
_TWO_CATS = (
    "x.x... xxx... gxgd.d xpxddd ...gdg ...dpd",
    "x...x... xxxxx... xgxgx... xxpxx... ...d...d ...ddddd ...dgdgd ...ddpdd",
)
_FED_CAT = (
    "x....x xxddxx xkxxkx kxxxxk xkkkkx ..pppp",
    "x......x xx.dd.xx xxkddkxx xkxxxxkx xxxxxxxx wkxxxxkw .xkkkkx. ...ppppp",
)

FIGURES: dict[int, Sprite] = {
    Figure.YOU: Sprite("you", "••", ("█▄▄█", "▀••▀"), _YOU, solid=True),
    Figure.BUMPED: Sprite("you", "><", ("█▄▄█", "▀><▀"), _BUMPED, solid=True),
    Figure.DEAD: Sprite("danger", "XX", ("▄XX▄", "█▀▀█"), _DEAD, solid=True),
    Figure.AGENT_DEAD: Sprite("agent", "xx", ("▟xx▙", "▛▀▀▜"), _DEAD, solid=True),
    Figure.BOTH_DEAD: Sprite("danger", "Xx", ("▄Xx▙", "█▀▀▜"), _DEAD, solid=True),
    Figure.AGENT: Sprite("agent", "EE", ("▙▄▄▟", "▜EE▛"), _AGENT, solid=True),
    Figure.BOTH: Sprite("you", "•E", ("█▄▄▟", "▀•E▛"), _BOTH, solid=True),
    Figure.CAT: Sprite("cat", "^^", ("▲▄▄▲", "=••="), _CAT, solid=True),
    Figure.STUCK_CAT: Sprite("cat", "^^", ("▲▄▄▲", "=--="), _STUCK_CAT, solid=True),
    Figure.FED_CAT: Sprite("cat", "^~", ("▲▄▄▲", "^^~~"), _FED_CAT, solid=True),
    Figure.TWO_CATS: Sprite("cat", "^2", ("▲▲▲▲", "••••"), _TWO_CATS, solid=True),
}

TILE_SPRITES: dict[int, Sprite] = {
    Tile.START: Sprite("faint", "S "),
    Tile.EXIT: Sprite(
        "cheese",
        "°o",
        (" ▄▄█", "█°o█"),
        (
            "...... ....xx ..xxxx xxxxdx xdxxxx xxxdxx",
            "........ ......xx ....xxxx ..xxxxdx xxxxxxxx xddxxdxx xddxxxxx xxxxxxdx",
        ),
        solid=True,
    ),
    Tile.TRAP: Sprite(
        "danger",
        "/\\",
        ("╲╱╲╱", "╱╲╱╲"),
        (
            "...... x.x.x. x.x.x. xdxdxd xxxxxx dddddd",
            "........ x..x..x. x..x..x. xd.xd.xd xd.xd.xd xxxxxxxx dddddddd ........",
        ),
    ),
    Tile.CLIFF: Sprite("cliff", "vv", texture=True),
    Tile.MUD: Sprite("mud", ":,", texture=True),
    Tile.ICE: Sprite("ice", "~ ", texture=True),
    Tile.KEY: Sprite(
        "key",
        "o╖",
        ("╭╮  ", "╰╯╥╖"),
        (
            "...... xxx... x.xxxx xxx.xx ....x. ......",
            "........ ........ xxx..... x.xxxxxx xxx..x.x .....x.x ........ ........",
        ),
    ),
    Tile.DOOR: Sprite(
        "key",
        "[]",
        ("█[]█", "█[]█"),
        (
            "xxxxxx xddddx xdkkdx xdkkdx xddddx xddddx",
            "xxxxxxxx xddddddx xddkkddx xddkkddx xdddkddx xdddkddx xddddddx xddddddx",
        ),
        solid=True,
    ),
    Tile.CRUMB: Sprite(
        "cheese",
        "* ",
        (" ▄▄ ", " ▀ ∙"),
        (
            "...... ...... ..xx.. .xxxd. ....x. ......",
            "........ ........ ...xx... ..xxxx.. ..xdxx.x ........ .x...... ........",
        ),
    ),
    Tile.CAT: FIGURES[Figure.CAT],
    TREAT: Sprite(
        "key",
        "\\/",
        ("▄°°▄", "▜██▛"),
        (
            "..yy.. .yyyy. xxxxxx .xxxx. ..dd.. ......",
            "...yy... ..yyyy.. .yyyyyy. xxxxxxxx .xxxxxx. ..dddd.. ........ ........",
        ),
        solid=True,
    ),
    SHOCK: Sprite(
        "ice",
        "!!",
        ("▄!!▄", "▀!!▀"),
        (
            "...xx. ..xx.. .xxxx. ...x.. ..x... ......",
            "....xx.. ...xx... ..xx.... .xxxxxx. ....xx.. ...xx... ..x..... ........",
        ),
        solid=True,
    ),
    BARRIER: Sprite(
        "mud",
        "##",
        ("_|__", "__|_"),
        ("xxdxxx dddddd xxxxdx dddddd xdxxxx dddddd",),
        solid=True,
    ),
    BREEZE: Sprite("wind", "^ ", texture=True),
    GALE: Sprite("wind", "^^", texture=True),
    FOG: Sprite("fog", "░░", texture=True),
}

_UP = np.array([list(row) for row in ("..xx..", ".xxxx.", "xxxxxx", "..xx..", "..xx..", "......")])
LARGE_ARROWS = [" ".join(map("".join, np.rot90(_UP, turns))) for turns in (0, 2, 1, 3)]
LARGE_TRAILS = {
    Mark.YOUR_TRAIL: "...... ...... ..xx.. ..xx.. ...... ......",
    Mark.THEIR_TRAIL: "...... .a..a. ...... ...... .a..a. ......",
    Mark.BOTH_TRAILS: "...... .a..a. ..xx.. ..xx.. .a..a. ......",
}

BADGE_GLYPHS: dict[int, str] = {
    Badge.FATAL: "✗",
    Badge.WANTED: "★",
    Badge.FIRST: "#1",
    Badge.SECOND: "#2",
    Badge.TRY_HERE: "?",
    **dict(enumerate(ARROWS, Badge.HINT)),
}

# By `Mark`.
MARK_GLYPHS = (("", ""), ("∙", "you"), ("×", "agent"), ("+", "ink"), ("?", "faint"), ("✗", "ink"))
