"""When an index that did not answer holds a verdict back."""

from collections.abc import Sequence

from trigpoint.triangulation._case import Case
from trigpoint.triangulation._remark import Remark
from trigpoint.triangulation._result import ALARMS, PASSES, Verdict

# An index that failed might have turned one of these doubts into a fault.
_DOUBTS = frozenset(
    {"venue-unconfirmed", "volume-unconfirmed", "pages-unconfirmed", "identifier-unconfirmed", "authors-cut"}
    | {"title-shortened", "retraction-not-checked"}
)
_CHANGED_WITH_VERSION = frozenset(
    {"title-differs", "title-slip", "author-added", "author-dropped", "author-order", "preprint-as-published"}
)
# These hold versions that the registries lack: a preprint as it first was, and a journal that has no DOIs.
_KEEP_VERSIONS = frozenset({"dblp", "openalex"})


def silent_indexes(case: Case, verdict: Verdict, remarks: Sequence[Remark]) -> list[str]:
    """The required ones, but a clean match needs no search that failed. A spent budget holds nothing back."""
    required, lookups = case.evidence.required, case.evidence.lookups
    failed = [lookup for lookup in lookups if lookup.index in required and lookup.status != "answered"]
    unasked = required - {lookup.index for lookup in lookups} if verdict in ALARMS else set()
    if verdict in PASSES and not any(remark.code in _DOUBTS for remark in remarks):
        failed = [lookup for lookup in failed if lookup.question.by not in ("search", "citation", "versions")]
    if verdict in ALARMS and _may_cite_another_version(case, remarks):
        failed += [lookup for lookup in lookups if lookup.index in _KEEP_VERSIONS and lookup.status == "unavailable"]
    return sorted({lookup.index for lookup in failed} | unasked)


def unanswered_searches(case: Case) -> list[str]:
    searches = (lookup for lookup in case.evidence.lookups if lookup.question.by == "search")
    return sorted({lookup.index for lookup in searches if lookup.status != "answered"})


def _may_cite_another_version(case: Case, remarks: Sequence[Remark]) -> bool:
    """Whether all that is wrong with the entry would be right of a version that was not found."""
    faults = {remark.code for remark in remarks if remark.gravity and remark.code != "retracted"}
    if case.is_on_preprint:
        return bool(faults) and faults <= _CHANGED_WITH_VERSION
    moved = {"venue-differs", "year-differs"}
    is_pinned = any(hit.identifiers for hit in case.cited)
    return not is_pinned and moved <= faults <= moved | {"volume-differs", "pages-differ"}
