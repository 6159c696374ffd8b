import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from mazegame import MazeError, generate
from mazegame.storage.formats.import_options import ImportOptions, Span
from mazegame.storage.formats.reader import read_file
from mazegame.world.legend import parse_legend
from mazegame.world.tiles import Tile


def blocks(rows=11, cols=15, seed=1):
    """True for a wall. The way in is at the top, and the way out at the bottom."""
    walls = generate(rows, cols, seed=seed).grid == Tile.WALL
    walls[0, 1] = walls[-1, -2] = False
    return walls


def scaled(walls, scale=1, resample=Image.Resampling.NEAREST):
    image = Image.fromarray(np.where(walls, 0, 255).astype(np.uint8))
    return image.resize([round(scale * side) for side in image.size], resample)


def lined(walls, pitch=16, thickness=2, margin=5, ink="black", paper="white"):
    size = [2 * margin + thickness + round(side // 2 * pitch) for side in walls.shape[::-1]]
    image = Image.new("RGBA", size, paper)
    for row, col in np.argwhere(walls):
        near = [margin + round(side // 2 * pitch) for side in (col, row)]
        far = [margin + round((side + 1) // 2 * pitch) + thickness - 1 for side in (col, row)]
        ImageDraw.Draw(image).rectangle([*near, *far], ink)
    return image


def ruled(image, pitch):
    pixels = np.array(image)
    pixels[::pitch] = pixels[:, ::pitch] = 0
    return Image.fromarray(pixels)


def imported(path, image=None, legend="", **options):
    if image is not None:
        image.save(path)
    return read_file(path, ImportOptions(parse_legend(legend), is_shown=True, **options)).level


def assert_shows(level, walls):
    assert np.array_equal(level.grid == Tile.WALL, walls)
    assert [level.start, *level.cells_of(Tile.EXIT)] == [(0, 1), (len(walls) - 1, level.cols - 2)]


SIDES = st.integers(3, 20).map(lambda cells: 2 * cells + 1)


@given(SIDES, SIDES, st.integers(0, 99), st.integers(1, 12) | st.floats(4, 20), st.booleans())
def test_blocks_at_any_scale(tmp_path_factory, rows, cols, seed, scale, has_margin):
    walls = blocks(rows, cols, seed)
    image = Image.fromarray(np.pad(scaled(walls, scale), 7 * has_margin, constant_values=255))
    assert_shows(imported(tmp_path_factory.getbasetemp() / "blocks.png", image), walls)


@given(SIDES, SIDES, st.integers(0, 99), st.integers(9, 30) | st.floats(9, 30), st.integers(1, 4))
def test_thin_lines_of_any_width(tmp_path_factory, rows, cols, seed, pitch, thickness):
    walls = blocks(rows, cols, seed)
    image = lined(walls, pitch, thickness, margin=seed % 9)
    assert_shows(imported(tmp_path_factory.getbasetemp() / "lines.png", image), walls)


PICTURES = {
    "one-bit.bmp": lambda walls: scaled(walls).convert("1"),
    "palette.gif": lambda walls: scaled(walls, 10).convert("P"),
    "blocks.jpg": lambda walls: scaled(walls, 9),
    "lines.jpg": lambda walls: lined(walls).convert("RGB"),
    "smoothed.png": lambda walls: lined(walls, 40, 8).resize((211, 156), Image.Resampling.LANCZOS),
    "ruled.png": lambda walls: ruled(scaled(walls, 12), 12),
    "transparent.png": lambda walls: lined(walls, paper=(0, 0, 0, 0)),
    "coloured.png": lambda walls: lined(walls, ink="navy", paper="lightyellow"),
    "sixteen-bit.png": lambda walls: Image.fromarray(np.where(walls, 0, 65535).astype(np.uint16)),
    "zeros-and-ones.png": lambda walls: Image.fromarray((~walls).astype(np.uint8)),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pictures_as_programs_save_them(home, name):
    assert_shows(imported(home / name, PICTURES[name](blocks())), blocks())


def test_light_walls_by_a_legend(home):
    image = lined(blocks(), ink="white", paper="black")
    assert_shows(imported(home / "m.png", image, "light=wall"), blocks())
    assert_shows(imported(home / "m.png", None, "dark=floor"), blocks())


def test_other_colours_are_asked_about(home):
    image = scaled(blocks(), 8).convert("RGB")
    image.paste("red", (8, 8, 16, 16))
    with pytest.raises(MazeError, match="--legend dark=wall,light=floor,red=TILE"):
        imported(home / "m.png", image)
    assert imported(home / "m.png", None, "red=start", exits=[(10, 13)]).start == (1, 1)


def test_smoothing_loses_no_lone_pillar(home):
    walls = np.pad(np.zeros((13, 13), bool), 1, constant_values=True)
    walls[0, 1], walls[-1, -2], walls[2, 1] = False, False, True
    image = scaled(walls, 10).resize((233, 233), Image.Resampling.BILINEAR)
    assert_shows(imported(home / "m.jpg", image), walls)


def test_a_field_with_no_outer_wall_keeps_its_open_edge(home):
    walls = np.zeros((5, 6), bool)
    walls[1, 1:4] = walls[3, 2] = True
    level = imported(home / "m.png", scaled(walls, 4), exits=[(4, 5)])
    assert "/".join(level.lines()) == "S...../.###../....../..#.../.....G"


def header_only(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    ihdr = struct.pack(">I", 13) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"\x89PNG\r\n\x1a\n" + ihdr + b"\0\0\0\0IDAT"


def test_pictures_that_are_refused(home):
    noise = np.random.default_rng(1)
    Image.fromarray(noise.integers(0, 256, (90, 90, 3), np.uint8)).save(home / "noise.png")
    Image.radial_gradient("L").save(home / "photo.jpg")
    Image.new("L", (50, 50), "white").save(home / "blank.png")
    scaled(noise.random((3, 2049)) < 0.5).save(home / "wide.png")
    (home / "huge.png").write_bytes(header_only(7000, 7000))
    (home / "vast.png").write_bytes(header_only(90_000, 90_000))
    (home / "cut.png").write_bytes(header_only(9, 9))
    causes = dict.fromkeys(["noise.png", "photo.jpg", "blank.png"], "no maze")
    causes |= dict.fromkeys(["huge.png", "vast.png"], "36,000,000 pixels")
    for name, cause in (causes | {"wide.png": "2,048 cells", "cut.png": "damaged"}).items():
        with pytest.raises(MazeError, match=cause):
            imported(home / name)


@pytest.mark.parametrize("kind", [bool, "u1", ">i8", "f4"])
def test_an_array(home, kind):
    np.save(home / "m.npy", blocks().astype(kind))
    assert_shows(imported(home / "m.npy"), blocks())


def test_part_of_an_array_of_marks(home):
    np.save(home / "m.npy", [["a", "b", "c"], ["1", "S", " "], ["2", "#", "+1"]])
    level = imported(home / "m.npy", None, "+1=exit:1", lines=Span(2), columns=Span(2))
    assert (level.lines(), level.own_rewards[1, 1]) == (["S.", "#a"], 1)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((2, 2, 3)), "float64 .2, 2, 3"),
        (np.array([[None]]), "holds objects"),
        (np.zeros((1, 2049), bool), "too large"),
        (np.array([[2, 4, 8], [1, 6, 0]]), "wall bits"),
        (np.random.default_rng(1).random((50, 50)), "nearly every cell"),
    ],
)
def test_arrays_that_are_refused(home, array, cause):
    np.save(home / "m.npy", array)
    with pytest.raises(MazeError, match=cause):
        imported(home / "m.npy")


def test_only_import_reads_them_and_each_kind_is_named(home):
    scaled(blocks()).save(home / "m.png")
    np.savez(home / "m.npz", blocks())
    (home / "m.xlsx").write_bytes((home / "m.npz").read_bytes())
    causes = {"m.png": "picture .*`mazegame import", "m.xlsx": "workbook.*CSV", "m.npz": "archive"}
    for name, cause in causes.items():
        with pytest.raises(MazeError, match=cause):
            read_file(home / name)
