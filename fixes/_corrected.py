"""A .bib with its faults mended, as a copy or a diff. The file itself is left alone."""

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from trigpoint.fixes._bib import splice
from trigpoint.readers._decode import decode
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._report import Report
from trigpoint.triangulation._result import Fix, Result


class Correction(NamedTuple):
    file: str
    before: bytes
    after: bytes


def corrections(report: Report) -> Iterator[Correction]:
    changes: dict[str, list[tuple[Entry, list[Fix]]]] = {}
    for result in report.results:
        if result.entry.file:
            changes.setdefault(result.entry.file, []).append((result.entry, _mending(result)))
    for file, entries in changes.items():
        before = Path(file).read_bytes()
        yield Correction(file, before, splice(before, [change for change in entries if change[1]]))


def diff_report(report: Report) -> str:
    lines = []
    for file, before, after in corrections(report):
        old, new = (decode(data)[0].splitlines(keepends=True) for data in (before, after))
        for line in difflib.unified_diff(old, new, file, file):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)


def _mending(result: Result) -> list[Fix]:
    """The fixes for what is wrong and not accepted. A mere suggestion, such as a published version, is left out."""
    faults = {finding.code for finding in result.findings if finding.severity != "info" and not finding.accepted}
    return [fix for fix in result.fixes if fix.finding in faults]
