"""The words that every report uses for verdicts, flags and fields."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from trigpoint.triangulation._index_names import index_name
from trigpoint.triangulation._result import IndexStatus, Result, Value, Verdict


class VerdictWords(NamedTuple):
    label: str
    symbol: str  # so that no meaning rests on colour alone
    meaning: str
    caveat: str


_ONLY_THE_REFERENCE = "This says nothing of the work's quality, or of whether it supports the claim it is cited for."

# In the order in which reports list them: problems first.
VERDICTS: dict[Verdict, VerdictWords] = {
    "conflicted": VerdictWords(
        "Conflicted",
        "✗",
        "The entry is at odds with what the indexes hold.",
        "This does not mean that the work is invented. Indexes err too: open the record before you change anything.",
    ),
    "not-found": VerdictWords(
        "Not found",
        "∅",
        "The indexes cover work of this kind, and none that answered has it.",
        "This does not prove that the work does not exist. Indexes lag and have gaps: look for it at its source.",
    ),
    "needs-review": VerdictWords(
        "Needs review",
        "?",
        "There is a doubt that a person should settle.",
        "This does not mean that the entry is wrong.",
    ),
    "unavailable": VerdictWords(
        "Unavailable",
        "…",
        "An index that had to be asked did not answer, so the entry is still unchecked.",
        "This says nothing about the entry, or about whether the work is retracted.",
    ),
    "not-covered": VerdictWords(
        "Not covered",
        "–",
        "Nothing was found, and the indexes are not expected to hold work of this kind.",
        "This is neither an alarm nor a confirmation.",
    ),
    "single-source": VerdictWords(
        "Single source", "✓", "One source holds the work and bears the entry out.", _ONLY_THE_REFERENCE
    ),
    "verified": VerdictWords(
        "Verified", "✓✓", "Two or more indexes hold the work and bear the entry out.", _ONLY_THE_REFERENCE
    ),
}

FLAGS = {
    "retracted": "Retracted",
    "concern": "Expression of concern",
    "corrected": "Corrected",
    "withdrawn": "Withdrawn",
    "published-version": "Published version available",
    "accepted": "Accepted",
}

INDEX_STATUSES: dict[IndexStatus, str] = {
    "matched": "has the work",
    "no-match": "no match",
    "unavailable": "did not answer",
    "skipped": "not asked",
}

_FIELDS = {"doi": "DOI", "arxiv": "arXiv id", "pmid": "PMID", "isbn": "ISBN", "url": "URL", "kind": "Type"}


def field_label(field: str) -> str:
    return _FIELDS.get(field, field.capitalize())


def value_text(value: Value) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)


def one_line(text: str) -> str:
    """Text from a file or an index, without what would break the line or steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+", " ", text)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def place_of(file: str | None, line: int | None) -> str:
    return f"{file}:{line}" if file and line else file or ""


def verdict_counts(results: Sequence[Result]) -> dict[Verdict, int]:
    """The verdicts that occur, problems first."""
    counts = Counter(result.verdict for result in results)
    return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}


def headline(results: Sequence[Result]) -> str:
    """How many references were read, and how many need attention or are still unchecked."""
    attention = sum(result.needs_attention for result in results)
    unchecked = sum(result.verdict == "unavailable" for result in results)
    parts = [f"{attention:,} {'needs' if attention == 1 else 'need'} attention" if attention else "no alarm"]
    if unchecked:
        parts.append(f"{unchecked:,} could not be checked")
    return f"{counted(len(results), 'reference')} read" + (f": {', '.join(parts)}." if results else ".")


def tally(results: Sequence[Result]) -> str:
    parts = [f"{count:,} {VERDICTS[verdict].label.lower()}" for verdict, count in verdict_counts(results).items()]
    flags = Counter(flag for result in results for flag in result.flags)
    among = [f"{flags[flag]:,} {flag}" for flag in ("retracted", "accepted") if flags[flag]]
    return ", ".join(parts) + (f" (among them {' and '.join(among)})" if among else "")


def outages(results: Sequence[Result]) -> list[str]:
    """One line for each index that failed, however many entries it failed for."""
    failed = Counter(index for r in results for index, status in r.indexes.items() if status == "unavailable")
    reasons = {s.index: s.reason for r in results for s in r.steps if s.status == "unavailable" and s.reason}
    return [
        f"{index_name(index)} did not answer for {counted(count, 'entry', 'entries')}"
        + (f": {reasons[index].rstrip('.')}." if index in reasons else ".")
        for index, count in failed.items()
    ]


def problems_first(results: Sequence[Result]) -> list[Result]:
    """Retractions, then alarms by kind, then the rest; input order within each."""
    rank = {verdict: position for position, verdict in enumerate(VERDICTS)}
    return sorted(results, key=lambda r: (not r.retracted, not r.needs_attention, rank[r.verdict]))
