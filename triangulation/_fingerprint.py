"""Tell whether an entry has changed in a way that could change its verdict."""

import hashlib

from msgspec import json
from msgspec.structs import replace

from trigpoint.triangulation._coverage import is_not_out_yet
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._prepare import prepare


def fingerprint(entry: Entry) -> str:
    """Of a note, only the identifiers and "in press" count, so that another add-on's lines in Extra are no edit."""
    entry = prepare(entry)
    note = "in press" if is_not_out_yet(entry) else None
    judged = replace(entry.placed_like(Entry()), note=note)
    return hashlib.sha256(json.encode(judged)).hexdigest()[:32]
