"""The file of accepted findings that lies beside a bibliography."""

from pathlib import Path

import msgspec
from msgspec import Struct

from trigpoint.readers._limits import Unreadable
from trigpoint.triangulation._result import Acceptance

FORMAT = 1
ACCEPTANCE_SUFFIX = ".trigpoint-accepted"


class Accepted(Struct, frozen=True, kw_only=True):
    """An acceptance, with the key of its entry for whoever reads the file. Only the digest binds it."""

    key: str = ""
    code: str
    reason: str
    at: str
    digest: str


class _Version(Struct):
    format: int


class AcceptanceFile(Struct):
    format: int
    accepted: list[Accepted]


def acceptance_path(bib: Path | str) -> Path:
    return Path(f"{bib}{ACCEPTANCE_SUFFIX}")


def read_acceptances(bib: Path | str) -> tuple[Acceptance, ...]:
    """What was accepted for this bibliography. Raises `Unreadable` if the file is damaged or of a newer format."""
    return tuple(Acceptance(row.digest, row.code, row.reason, row.at) for row in read_accepted(bib))


def read_accepted(bib: Path | str) -> list[Accepted]:
    path = acceptance_path(bib)
    try:
        text = path.read_text(encoding="utf-8-sig")
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise Unreadable(f"{path} was written by a newer Trigpoint. Upgrade to use it.")
        return msgspec.json.decode(text, type=AcceptanceFile).accepted
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Unreadable(f"{path} could not be opened: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"{path} is damaged ({error}). Mend it, or delete it and accept anew.") from None
