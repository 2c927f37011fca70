"""The limits on input, each far above real use. docs/inputs.md lists them."""

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 100_000_000  # the text of a DOCX, its pictures aside
ENTRIES = 200_000
PROBLEMS = 1_000
NESTING = 50  # braces, JSON, included files and crossref chains
FIELD_CHARACTERS = 10_000  # of a field that is checked, names aside
NAMES = 20_000
MACRO_CHARACTERS = 500_000
EXPANDED_CHARACTERS = 20_000_000  # all that a file's macros stand for


class Unreadable(Exception):
    """Input that is broken or past a limit. The message names the cause, in words for the user."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
