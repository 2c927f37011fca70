"""A result's evidence as a file for `trigpoint compare`."""

from typing import Any

from trigpoint.normalizers._name import Name
from trigpoint.triangulation._entry import Work
from trigpoint.triangulation._likeness import full_title
from trigpoint.triangulation._result import Result


def blocks_of(result: Result) -> dict[str, Any]:
    """The entry is the first block, under the provider `entry`."""
    entry = result.entry
    providers = [_block("entry", entry, entry.title, entry.arxiv or entry.pmid or entry.isbn)]
    providers += [_block(record.index, record, full_title(record), record.id) for record in result.records]
    return {"citation_key": entry.key or "entry", "providers": providers}


def _block(provider: str, work: Work, title: str | None, identifier: str | None) -> dict[str, Any]:
    return {
        "provider": provider,
        "title": title or None,
        "authors": [_written(name) for name in work.authors] if work.authors and not work.more_authors else None,
        "year": work.year,
        "doi": work.doi,
        "venue": work.venue or None,
        "identifier": identifier,
    }


def _written(name: Name) -> str:
    return ", ".join(part for part in (name.family, name.given, name.suffix) if part)
