"""The recorded replies, sample files and index lab that lie beside the checkout, where they do."""

import gzip
import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the folder `shared` beside the checkout")


def shared_lines(name):
    """The objects of a .jsonl or .jsonl.gz file there; none where the folder is absent."""
    path = SHARED / name
    if not path.exists():
        return []
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
