"""Every check. A new one is one file and one line here."""

from collections.abc import Callable, Iterable

from trigpoint.triangulation._case import Case
from trigpoint.triangulation._checks.authors import check_authors
from trigpoint.triangulation._checks.details import check_imprint, check_pages, check_volume
from trigpoint.triangulation._checks.identifiers import check_identifiers
from trigpoint.triangulation._checks.link import check_link
from trigpoint.triangulation._checks.notices import check_notices
from trigpoint.triangulation._checks.published import check_published
from trigpoint.triangulation._checks.title import check_title
from trigpoint.triangulation._checks.venue import check_venue
from trigpoint.triangulation._checks.year import check_future, check_year
from trigpoint.triangulation._remark import Remark
from trigpoint.triangulation._weigh import Check

# Each gives one row of the matrix, from every record's opinion on one field.
FIELD_CHECKS: dict[str, Check] = {
    "title": check_title,
    "authors": check_authors,
    "year": check_year,
    "venue": check_venue,
    "volume": check_volume,
    "pages": check_pages,
}

# Each looks at the case as a whole, whether or not the work was found.
CASE_CHECKS: tuple[Callable[[Case], Iterable[Remark]], ...] = (
    check_future,
    check_identifiers,
    check_imprint,
    check_link,
    check_notices,
    check_published,
)
