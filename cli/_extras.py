"""The files that `check` writes beside its report."""

import re
from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from trigpoint.cli._output import deliver
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._report import Report


def refuse_overwriting(
    entries: Sequence[Entry], files: Sequence[str], output: Path | None, corrected: Path | None, *, diff: bool
) -> None:
    """Stop before any request if an output would replace an input, or a correction has no .bib to correct."""
    sources = {entry.file for entry in entries if entry.file}
    inputs = [Path(name) for name in sources.union(files)]
    for target in filter(None, (output, corrected)):
        if target.is_file() and any(path.exists() and path.samefile(target) for path in inputs):
            raise click.UsageError(f"{target} is an input, and is never written to. Name another file.")
    if (corrected or diff) and not all(Path(name).suffix.lower().startswith(".bib") for name in sources):
        raise click.UsageError("Only a .bib file can be corrected.")
    if corrected and len(sources) > 1:
        raise click.UsageError("--corrected takes one .bib at a time. For several, use --format diff.")


def write_blocks(report: Report, folder: Path) -> None:
    """One file for each entry, named by its key; a repeated key gets a number."""
    from trigpoint.triangulation._blocks import blocks_of

    folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    for position, result in enumerate(report.results, 1):
        name = re.sub(r"[^\w.-]|^[.-]", "_", result.entry.key)[:60]
        while name.casefold() in taken:
            name = f"{name}-{position}"
        taken.add(name.casefold())
        deliver(msgspec.json.format(msgspec.json.encode(blocks_of(result))), folder / f"{name}.json")


def write_corrected(report: Report, path: Path) -> None:
    from trigpoint.fixes._corrected import corrections

    for correction in corrections(report):
        deliver(correction.after, path)
