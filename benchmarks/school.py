"""Every placing of every lesson, and how long a try takes."""

from benchmarks.measure import WITHOUT_NUMBA, report, run
from mazegame.games.school.lesson_file import built_in_lessons
from mazegame.games.school.pieces import placing_text
from mazegame.games.school.survey import survey


def main():
    seconds = {}
    for number, lesson in enumerate(built_in_lessons(), 1):
        found = survey(lesson)
        assert found.fewest == len(lesson.answer), lesson.name
        detail = f"{len(found.passing)} of {found.placings:,}; fewest {found.fewest}"
        share = 100 * len(found.passing) / found.placings
        report(f"{lesson.name}: % that pass", share, detail, at_most=5 if number > 3 else None)
        words = "school", lesson.name, "--place", placing_text(lesson.answer)
        seconds[lesson.name] = run(*WITHOUT_NUMBA, *words).seconds
    slowest = max(seconds, key=seconds.get)
    report("a try without Numba: seconds, at worst", seconds[slowest], slowest, at_most=1)
