"""What `scout train` and `show` say about a scout."""

from mazegame.cli.output import table
from mazegame.scouting.scout import Exam, Score, Scout
from mazegame.text import count


def heading(scout: Scout) -> str:
    return f"A scout, on {count(scout.mazes, 'maze')}: seed {scout.seed}"


def exams_so_far(scout: Scout) -> list[Exam]:
    is_current = scout.exams and scout.exams[-1].steps == scout.steps
    return scout.exams if is_current else [*scout.exams, scout.examine()]


def as_json(scout: Scout) -> dict[str, object]:
    exams = [
        {"steps": each.steps, "trained": each.trained._asdict(), "unseen": each.unseen._asdict()}
        for each in exams_so_far(scout)
    ]
    facts = {name: getattr(scout, name) for name in ("seed", "mazes", "episodes", "seconds")}
    return facts | exams[-1] | {"exams": exams}


def summary(scout: Scout) -> str:
    rows = [
        [f"{each.steps:,}", told(each.trained), told(each.unseen)] for each in exams_so_far(scout)
    ]
    trained = (
        f"{count(scout.episodes, 'episode')}, {count(scout.steps, 'step')}, {scout.seconds:.1f} s"
    )
    header = ["steps", "mazes that it trains on", "unseen mazes"]
    return f"{table([header, *rows], left=0)}\n\nMoves are medians. Trained for {trained}."


def told(score: Score) -> str:
    return f"{score.share_out:.0%} out, {count(score.median_moves, 'move')}"
