"""From what was read to a report."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from trigpoint.checker._checker import Checker
from trigpoint.readers._acceptances import acceptance_path, read_acceptances
from trigpoint.readers._limits import Unreadable
from trigpoint.triangulation._acceptance import with_acceptances
from trigpoint.triangulation._across import mark_repeats
from trigpoint.triangulation._entry import Problem
from trigpoint.triangulation._reading import Reading
from trigpoint.triangulation._report import Report
from trigpoint.triangulation._result import Acceptance, Result


async def check_readings(
    readings: Sequence[Reading], checker: Checker, on_result: Callable[[int, Result], None] | None = None
) -> Report:
    """Check the entries of all the files together. Repeats are sought within each file."""
    entries = [entry for reading in readings for entry in reading.entries]
    checked = iter(await checker.check(entries, on_result=on_result))
    results = [result for reading in readings for result in mark_repeats([next(checked) for _ in reading.entries])]
    accepted, problems = _acceptances(entry.file for entry in entries)
    return Report(
        results=tuple(
            with_acceptances(result, accepted[result.entry.file]) if accepted.get(result.entry.file) else result
            for result in results
        ),
        problems=(*(problem for reading in readings for problem in reading.problems), *problems),
        missing=tuple(marker for reading in readings for marker in reading.missing),
        uncited=tuple(marker for reading in readings for marker in reading.uncited),
    )


def _acceptances(files: Iterable[str | None]) -> tuple[dict[str | None, tuple[Acceptance, ...]], list[Problem]]:
    accepted: dict[str | None, tuple[Acceptance, ...]] = {}
    problems = []
    for file in dict.fromkeys(files):
        try:
            if file and Path(file).is_file():
                accepted[file] = read_acceptances(file)
        except Unreadable as error:
            problems.append(Problem(str(acceptance_path(str(file))), None, str(error)))
    return accepted, problems
