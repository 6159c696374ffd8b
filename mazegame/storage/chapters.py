"""The built-in levels, in the order that teaches."""

from typing import NamedTuple


class Chapter(NamedTuple):
    title: str
    names: tuple[str, ...]
    is_apart: bool = False  # the campaign's ending comes before it
    marked: int = 0  # in so many of its first levels, fatal moves are marked from the start


CHAPTERS = (
    Chapter(
        "Mazes",
        (
            "first-steps",
            "the-lure",
            "two-exits",
            "minefield",
            "mud-flats",
            "lock-and-key",
            "leap-of-faith",
        ),
    ),
    Chapter(
        "The cat",
        (
            "company",
            "two-doors-down",
            "ring-road",
            "corner-shop",
            "the-guard",
            "mousetraps",
            "so-near",
            "the-long-garden",
            "room-to-room",
            "the-whole-house",
            "double-act",
            "herding-cats",
        ),
        marked=4,
    ),
    Chapter(
        "Crumbs and keys",
        (
            "breakfast",
            "the-rounds",
            "two-cheeses",
            "leftovers",
            "under-its-nose",
            "the-cellar",
            "cat-flap",
            "the-spare-key",
            "the-larder",
        ),
    ),
    Chapter(
        "Luck",
        (
            "tightrope",
            "thin-ice",
            "long-odds",
            "skating-for-scraps",
            "butterfingers",
            "black-ice",
            "nine-lives",
        ),
    ),
    Chapter(
        "From the textbook",
        (
            "treasure-hunt",
            "rat-maze",
            "cliff-walk",
            "dyna-maze",
            "four-by-three",
            "frozen-lake",
            "frozen-lake-8x8",
            "four-by-four",
            "windy-gridworld",
            "blocking-maze",
            "shortcut-maze",
            "shortcut-opened",
            "bridge-grid",
            "discount-grid",
        ),
        is_apart=True,
    ),
    Chapter(
        "Long runs",
        (
            "long-way-round",
            "the-warren",
            "catacombs",
        ),
        is_apart=True,
    ),
)

CAMPAIGN = tuple(name for chapter in CHAPTERS for name in chapter.names)
