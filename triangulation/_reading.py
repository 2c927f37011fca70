"""What a reader makes of one file."""

from msgspec import Struct

from trigpoint.triangulation._entry import Entry, Problem


class Marker(Struct, frozen=True):
    """A citation that has no entry, or an entry that is never cited."""

    label: str
    file: str
    line: int | None = None


class Reading(Struct, frozen=True, kw_only=True):
    """The entries of one file in their order, and all that could not be read."""

    file: str
    format: str
    entries: tuple[Entry, ...] = ()
    problems: tuple[Problem, ...] = ()
    missing: tuple[Marker, ...] = ()
    uncited: tuple[Marker, ...] = ()
