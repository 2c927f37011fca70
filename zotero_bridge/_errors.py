"""Why Zotero could not be read or written, in words for the user."""

from typing import Literal

Fault = Literal[
    "not-running", "not-zotero", "api-off", "no-key", "bad-key", "read-only", "missing", "busy", "switched", "failed"
]


class ZoteroError(Exception):
    """The message names the cause and, where there is one, the cure."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault
