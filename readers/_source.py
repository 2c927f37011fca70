"""Files to bytes and text, within the limit on size."""

from pathlib import Path

from trigpoint.readers._decode import decode
from trigpoint.readers._limits import FILE_BYTES, Unreadable, check_count


def load_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"The file could not be opened: {error.strerror}.") from None
    check_count(len(data), FILE_BYTES, "bytes")
    return data


def load_text(path: Path) -> str:
    return decode(load_bytes(path))[0]
