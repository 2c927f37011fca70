"""One printed reference to an entry."""

from trigpoint.triangulation._entry import Entry


def parse_reference(raw: str) -> Entry:
    """Read the fields of one reference. The entry keeps the string, and names the rule that read it."""
    return Entry(raw=" ".join(raw.split()), rule="unread")
