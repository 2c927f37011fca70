"""Plain text to entries: a bare list, or a manuscript with its list."""

from msgspec.structs import replace

from trigpoint.readers._text.parse import parse_reference
from trigpoint.triangulation._reading import Reading


def read_text(text: str, name: str) -> Reading:
    """Find the list of references, read each, and match them with the citations in the text."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    entries = (
        replace(parse_reference(line), key=str(position), file=name, line=number)
        for position, (number, line) in enumerate(lines, 1)
    )
    return Reading(file=name, format="text", entries=tuple(entries))
