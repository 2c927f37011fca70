"""Bytes to text."""

from charset_normalizer import from_bytes

from trigpoint.readers._limits import PIECES, Unreadable, check_count

# Left to choose among all that it knows, the library misreads Western text.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "gb18030"]


def decode(data: bytes) -> tuple[str, str]:
    """The text, without its byte-order mark, and the name of its encoding. Raises `Unreadable` if it is no text."""
    check_count(max(data.count(b"\n"), data.count(b"\r")), PIECES, "lines")
    best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best):
        raise Unreadable("This is not text in UTF-8, UTF-16, Windows-1252 or GB 18030. Save it as UTF-8.")
    return str(best), best.encoding
