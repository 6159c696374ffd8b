"""python -m benchmarks [SUITE ...]   Every figure is a ratio of things measured in this run."""

import compileall
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import mazegame

SUITES = (
    "training",
    "own",
    "large",
    "scaling",
    "screen",
    "races",
    "cats",
    "school",
    "course",
    "networks",
    "solving",
    "wide",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"unknown suite {min(unknown)}: choose from {', '.join(SUITES)}")
    compileall.compile_dir(Path(mazegame.__file__).parent, quiet=1)  # as installing does
    for suite in sys.argv[1:] or SUITES:
        print(f"\n{suite}", flush=True)
        with tempfile.TemporaryDirectory() as home:
            os.environ["XDG_DATA_HOME"], os.environ["XDG_CACHE_HOME"] = home, f"{home}/cache"
            import_module(f"benchmarks.{suite}").main()
