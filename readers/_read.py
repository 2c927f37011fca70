"""Read any file: tell its format by its content, and hand it to that format's reader."""

from pathlib import Path

from msgspec.structs import replace

from trigpoint.readers._decode import decode
from trigpoint.readers._formats import EXPORTS, reader_for
from trigpoint.readers._limits import FILE_BYTES, Unreadable
from trigpoint.triangulation._entry import Problem
from trigpoint.triangulation._reading import Reading

WATCHED_SUFFIXES = frozenset(suffix for export in EXPORTS for suffix in export.suffixes.split())


def read_path(path: Path | str) -> Reading:
    """The entries of a file. Whatever is wrong with it is among the problems of the reading, and is never raised."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        return _refusal(str(path), Unreadable(f"The file could not be opened: {error.strerror}."))
    return read_bytes(data, str(path))


def read_bytes(data: bytes, name: str) -> Reading:
    """The entries of a file's content."""
    try:
        reading = _read(data, name)
    except Unreadable as error:
        return _refusal(name, error)
    if reading.entries or reading.problems:
        return reading
    return replace(reading, problems=(Problem(name, None, "No references were found in the file."),))


def _read(data: bytes, name: str) -> Reading:
    if len(data) > FILE_BYTES:
        raise Unreadable(f"The file is over {FILE_BYTES // 10**6} MB.")
    if b"%PDF-" in data[:1024]:
        from trigpoint.readers._pdf import read_pdf

        return read_pdf(data, name)
    text, _ = decode(data)
    if not text.strip():
        raise Unreadable("The file is empty.")
    return reader_for(text, name)(text, name)


def _refusal(name: str, error: Unreadable) -> Reading:
    return Reading(file=name, format="unknown", problems=(Problem(name, error.line, str(error)),))
