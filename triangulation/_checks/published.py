"""The published version of a preprint."""

from trigpoint.normalizers._identifiers import ARXIV_DOI_PREFIX
from trigpoint.triangulation._case import Case
from trigpoint.triangulation._evidence import Record
from trigpoint.triangulation._hits import Grade
from trigpoint.triangulation._likeness import full_title
from trigpoint.triangulation._remark import Remark
from trigpoint.triangulation._result import Fix, Value
from trigpoint.triangulation._sources import is_preprint, trust_rank
from trigpoint.triangulation._versions import describe_version

CODE = "published-version"

_EARLY_KINDS = frozenset({"preprint", "report", "unpublished"})
_PUBLISHED_KINDS = frozenset({"article", "conference", "chapter"})


def check_published(case: Case) -> list[Remark]:
    entry = case.entry
    if entry.kind not in _EARLY_KINDS and not (case.is_on_preprint and not entry.venue):
        return []
    hits = [*case.related, *(case.cited if case.is_on_stand_in else ())]
    linked = {hit.record.published_doi for hit in case.cited} - {None}
    published = [
        hit
        for hit in hits
        if hit.record.kind in _PUBLISHED_KINDS and hit.record.venue and not is_preprint(hit.record)
        if hit.grade == Grade.SURE or hit.record.doi in linked
        if all(notice.kind != "retracted" for notice in hit.record.notices)
    ]
    if published:
        best = min(
            published, key=lambda hit: (hit.record.doi not in linked, trust_rank(hit.record), hit.record.year or 0)
        )
        fixes = _update(case, best.record, retitle=best.grade > Grade.SURE)
        return [
            Remark(
                CODE, f"There is a published version: {describe_version(best.record)}.", (), fixes, url=best.record.url
            )
        ]
    if doi := next((doi for doi in sorted(filter(None, linked)) if doi != entry.doi), None):
        return [Remark(CODE, f"The preprint names its published version: {doi}.", url=f"https://doi.org/{doi}")]
    return []


def _update(case: Case, record: Record, *, retitle: bool) -> tuple[Fix, ...]:
    """The changes that make the entry cite the published version. A preprint's own volume and pages go."""
    new: dict[str, Value] = {field: getattr(record, field) for field in ("kind", "venue", "volume", "issue", "pages")}
    new["year"] = record.year or case.entry.year
    if record.doi and not record.doi.startswith(ARXIV_DOI_PREFIX):
        new["doi"] = record.doi
    if retitle and record.title:
        new["title"] = full_title(record)
    return tuple(
        Fix(field, getattr(case.entry, field), value, record.index, CODE, CODE)
        for field, value in new.items()
        if value != getattr(case.entry, field)
    )
