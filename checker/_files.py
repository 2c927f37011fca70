"""Write a file so that a reader, or a crash, finds either the old one or the new one."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes | bytearray, *, private: bool = False) -> None:
    """Replace the file that `path` leads to, keeping its mode. A private file can be read by its owner alone."""
    target = path.resolve()
    draft = target.with_name(f".trigpoint-{secrets.token_hex(6)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and not private:
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:  # a full disk names no file, and the draft's name means nothing to the user
        error.filename, error.filename2 = str(path), None
        raise
    finally:
        draft.unlink(missing_ok=True)
