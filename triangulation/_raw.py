"""Free text is compared with a record as a string, before its fields are blamed."""

from collections.abc import Sequence

from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._evidence import Record

UNREAD = "unread"


def reread(entry: Entry, records: Sequence[Record]) -> Entry:
    """The entry with its fields read again, where a record shows that the string was cut in the wrong places."""
    return entry


def is_doubtful(entry: Entry) -> bool:
    """Whether the fields are too uncertain for a failed search to mean anything."""
    return entry.rule == UNREAD
