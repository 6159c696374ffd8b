"""The manual's commands and examples are run, page by page, in order."""

import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mazegame.games.school.lesson_file import SYLLABUS
from mazegame.storage.chapters import CAMPAIGN
from tools.terminal import Terminal

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# What these come to in full is tested in training/ and scouting/.
SHORTENED = {
    "mazegame compare": ("--runs", 2, "--jobs", 1),
    "mazegame scout train": ("--steps", 20_000),
}


def examples(page):
    return re.findall(
        r"^```(sh|python|text(?= title))(?: title=(\S+))?\n(.*?)^```", page.read_text(), re.M | re.S
    )


def run_line(line, mazegame):
    program, *words = shlex.split(line, comments=True)
    if program != "mazegame" or set(words) & set("&|>"):
        return subprocess.run(line.removesuffix("&"), shell=True, check=False).returncode
    if words[:1] in ([], ["play"], ["race"], ["edit"], ["daily"]) or (
        words[0] == "school" and "--" not in line
    ):
        with Terminal(["sh", "-c", line]) as terminal:
            terminal.wait_for("Quit")
            terminal.press("q")
            return terminal.wait_for_exit()
    shortening = next((more for start, more in SHORTENED.items() if line.startswith(start)), ())
    return mazegame(*words, *shortening).status


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_the_examples_work(page, mazegame):
    for language, file, code in examples(page):
        if file:
            Path(file).write_text(code)
        elif language == "python":
            assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0, code
        else:
            for line in code.replace("\\\n", "").splitlines():
                assert run_line(line, mazegame) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_a_wheel_works_outside_the_checkout(home):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(home)
    script = "from mazegame.storage.catalog import built_in\nfor e in built_in(): print(e.path)"
    paths = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert [Path(path) for path in paths] == [
        home / "mazegame" / "levels" / f"{n}.txt" for n in CAMPAIGN
    ]
    assert {path.stem for path in (home / "mazegame" / "lessons").iterdir()} == set(SYLLABUS)
    assert {path.name for path in home.rglob("*.tcss")} == {"app.tcss", "dialogs.tcss"}
