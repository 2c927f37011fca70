"""Fix the entries of a .bib, and put them back even if the rest of the file has been edited since."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from trigpoint.checker._files import write_atomically
from trigpoint.fixes._bib import encode_like, splice
from trigpoint.fixes._errors import writing
from trigpoint.fixes._journal import EntryStep
from trigpoint.readers._bib_syntax import Block, scan
from trigpoint.readers._decode import decode
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._errors import TrigpointError
from trigpoint.triangulation._result import Fix


class FileEdit(NamedTuple):
    path: Path
    before: bytes
    after: bytes
    steps: tuple[EntryStep, ...]


def plan_file_fixes(file: str, changes: Sequence[tuple[Entry, Sequence[Fix]]]) -> FileEdit:
    path = Path(file).absolute()
    before = _read(path)
    if not os.access(path, os.W_OK):  # replacing the file would get past its mode
        raise TrigpointError(f"{path} is read-only.")
    after = splice(before, changes)
    old, new = decode(before)[0], decode(after)[0]
    pairs = zip(_blocks(old).items(), _blocks(new).values(), strict=True)
    steps = (EntryStep(str(path), *name, old[a.start : a.end], new[b.start : b.end]) for (name, a), b in pairs)
    return FileEdit(path, before, after, tuple(step for step in steps if step.before != step.after))


def plan_file_undo(file: str, steps: Sequence[EntryStep]) -> tuple[FileEdit, list[str]]:
    """The edit that puts entries back, and a sentence for each entry that must stay as it is."""
    path = Path(file)
    try:
        data = _read(path)
        text, encoding = decode(data)
    except TrigpointError as error:
        return FileEdit(path, b"", b"", ()), [str(error)]
    blocks, reverted, kept = _blocks(text), [], []
    for step in steps:
        block = blocks.get((step.key, step.repeat))
        now = text[block.start : block.end] if block else None
        if block and now == step.after:
            reverted.append((block, step))
        elif now != step.before:
            kept.append(f"{step.key} in {file} has been edited since the fix, and stays as it is.")
    pieces, position = [], 0
    for block, step in sorted(reverted, key=lambda pair: pair[0].start):
        pieces += [text[position : block.start], step.before]
        position = block.end
    after = encode_like(data, text, encoding, "".join(pieces) + text[position:])
    return FileEdit(path, data, after, tuple(step for _, step in reverted)), kept


def save_file(edit: FileEdit) -> None:
    if _read(edit.path) != edit.before:
        raise TrigpointError(f"{edit.path} was edited just now.")
    with writing(edit.path):
        write_atomically(edit.path, edit.after)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise TrigpointError(f"{path} could not be opened: {error.strerror}.") from error


def _blocks(text: str) -> dict[tuple[str, int], Block]:
    """Each block under its key, and the number of blocks before it with that key."""
    seen: Counter[str] = Counter()
    blocks = {}
    for block in scan(text):
        if isinstance(block, Block):
            blocks[block.key, seen[block.key]] = block
            seen[block.key] += 1
    return blocks
