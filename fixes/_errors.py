"""A failure that is the disk's, and not that of what was asked."""

from trigpoint.triangulation._errors import TrigpointError


class NotWritten(TrigpointError):
    """The system refused to write a file."""
