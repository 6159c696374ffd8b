"""What `scout train` and `show` say about a scout."""

from mazegame.cli.output import table
from mazegame.scouting.scout import Score, Scout
from mazegame.text import count


def as_json(scout: Scout) -> dict[str, object]:
    exams = [
        {"steps": each.steps, "trained": each.trained._asdict(), "unseen": each.unseen._asdict()}
        for each in scout.exams_so_far()
    ]
    facts = {name: getattr(scout, name) for name in ("seed", "mazes", "episodes", "seconds")}
    return facts | exams[-1] | {"exams": exams}


def summary(scout: Scout) -> str:
    rows = [
        [f"{each.steps:,}", told(each.trained), told(each.unseen)] for each in scout.exams_so_far()
    ]
    trained = (
        f"{count(scout.episodes, 'episode')}, {count(scout.steps, 'step')}, {scout.seconds:.1f} s"
    )
    header = ["steps", "mazes that it trains on", "unseen mazes"]
    return f"{table([header, *rows], left=0)}\n\nMoves are medians. Trained for {trained}."


def told(score: Score) -> str:
    return f"{score.share_out:.0%} out, {count(score.median_moves, 'move')}"
