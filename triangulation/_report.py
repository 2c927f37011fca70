"""The outcome of checking some files."""

from msgspec import Struct

from trigpoint.triangulation._entry import Problem
from trigpoint.triangulation._reading import Marker
from trigpoint.triangulation._result import Result


class Report(Struct, frozen=True, kw_only=True):
    """One result for each entry, in input order, and what stands apart from the verdicts."""

    results: tuple[Result, ...] = ()
    problems: tuple[Problem, ...] = ()
    missing: tuple[Marker, ...] = ()
    uncited: tuple[Marker, ...] = ()

    def __repr__(self) -> str:
        """Short, since asyncio and notebooks print it."""
        return f"<Report: {len(self.results)} results, {len(self.problems)} problems>"
