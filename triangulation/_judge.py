"""From an entry and its evidence to a result: admit, group by version, compare, judge."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import get_args

from trigpoint.triangulation._admit import admit
from trigpoint.triangulation._case import Case
from trigpoint.triangulation._checks.identifiers import identifier_rows
from trigpoint.triangulation._checks.registry import CASE_CHECKS, FIELD_CHECKS
from trigpoint.triangulation._codes import CODES
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._evidence import Evidence
from trigpoint.triangulation._hits import Grade
from trigpoint.triangulation._likeness import same_volume_and_page
from trigpoint.triangulation._remark import Remark, findings_of
from trigpoint.triangulation._result import PASSES, RULES_VERSION, Fix, Flag, Result
from trigpoint.triangulation._sources import count_independent
from trigpoint.triangulation._thresholds import Thresholds
from trigpoint.triangulation._trail import index_statuses, near_misses_of, steps_of
from trigpoint.triangulation._verdict import decide, totals_of
from trigpoint.triangulation._versions import describe_version, split_versions
from trigpoint.triangulation._weigh import Outcome, weigh

_FLAGS: tuple[Flag, ...] = get_args(Flag)


def judge(entry: Entry, evidence: Evidence, thresholds: Thresholds, now: datetime) -> Result:
    """The entry is a prepared one. The same arguments always give the same result."""
    admission = admit(entry, evidence.lookups, thresholds)
    entry = admission.entry
    cited, related = split_versions(entry, admission.admitted, thresholds)
    case = Case(entry, cited, related, admission, evidence, thresholds, now.year)
    outcomes = {field: weigh(case, field, check) for field, check in FIELD_CHECKS.items()} if cited else {}
    remarks = [remark for outcome in outcomes.values() for remark in outcome.remarks]
    remarks += [remark for check in CASE_CHECKS for remark in check(case)]
    totals = totals_of(case, outcomes) if cited else None
    matrix = (
        {field: outcome.row for field, outcome in outcomes.items()} | identifier_rows(case, remarks) if cited else {}
    )
    verdict, remarks = decide(case, remarks, totals)
    if verdict in PASSES:
        remarks = [*_how_it_agrees(case, outcomes, remarks), *remarks]
    records, steps, codes = tuple(hit.record for hit in cited), steps_of(case), {remark.code for remark in remarks}
    return Result(
        entry=entry,
        verdict=verdict,
        checked_at=timestamp(now),
        rules_version=RULES_VERSION,
        flags=tuple(flag for flag in _FLAGS if flag in codes),
        agreement=totals.agreement if totals else None,
        coverage=totals.coverage if totals else None,
        independent=count_independent(records),
        version=describe_version(records[0]) if records else None,
        findings=findings_of(entry, remarks),
        records=records,
        related=tuple(hit.record for hit in related),
        near_misses=near_misses_of(case),
        matrix=matrix,
        fixes=_fixes(case, outcomes, remarks),
        indexes=index_statuses(steps),
        steps=steps,
    )


def timestamp(now: datetime) -> str:
    """A moment as a result's `checked_at` gives it."""
    return now.astimezone(UTC).isoformat(timespec="seconds")


def _how_it_agrees(case: Case, outcomes: Mapping[str, Outcome], remarks: Sequence[Remark]) -> list[Remark]:
    if any(CODES[remark.code].category in ("P1", "H2") for remark in remarks):
        return []
    if case.entry.more_authors:
        return [Remark("shortened-author-list", "The entry agrees with the records, as far as its author list goes.")]
    if all(outcomes[field].exact or outcomes[field].share is None for field in ("title", "authors", "year")):
        return [Remark("exact", "The title, authors and year are exactly as in the records.")]
    return [Remark("same-after-normalising", "The entry agrees with the records, but for differences of form.")]


def _fixes(case: Case, outcomes: Mapping[str, Outcome], remarks: Sequence[Remark]) -> tuple[Fix, ...]:
    """A fix from the wrong record would turn the entry into another work, so the match must be beyond doubt."""
    if case.cited and not _is_beyond_doubt(case, outcomes):
        return ()
    fixes = [fix for remark in remarks for fix in remark.fixes]
    mended = {fix.field for fix in fixes if not fix.group}
    clashing = {fix.group for fix in fixes if fix.group and fix.field in mended}
    return tuple(fix for fix in fixes if fix.group not in clashing)


def _is_beyond_doubt(case: Case, outcomes: Mapping[str, Outcome]) -> bool:
    if any(hit.grade == Grade.SURE or same_volume_and_page(case.entry, hit.record) for hit in case.cited):
        return True
    if all(hit.grade == Grade.AUTHORS_ONLY for hit in case.cited):
        return False
    return sum(outcomes[field].row.status == "disagree" for field in ("title", "authors", "year", "venue")) <= 1
