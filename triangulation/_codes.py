"""Every kind of finding: its code, its field, how grave it is and its class."""

from typing import NamedTuple

from trigpoint.triangulation._result import Severity


class Code(NamedTuple):
    field: str | None
    severity: Severity
    category: str | None = None


CODES = {
    "exact": Code(None, "info", "R1"),
    "same-after-normalising": Code(None, "info", "R2"),
    "shortened-author-list": Code("authors", "info", "R3"),
    "not-found": Code("title", "error", "H1"),
    "not-covered": Code(None, "info"),
    "non-academic-source": Code(None, "info", "P2"),
    "index-unavailable": Code(None, "info"),
    "too-sparse": Code(None, "warning"),
    "low-agreement": Code(None, "warning"),
    "record-too-thin": Code(None, "info"),
    "index-differs": Code(None, "info"),
    "indexes-split": Code(None, "warning"),
    "as-in-other-version": Code(None, "info"),
    "related-work": Code(None, "info"),
    "not-an-index": Code(None, "info"),
    "title-differs": Code("title", "error", "H1"),
    "title-slip": Code("title", "warning", "H1"),
    "title-shortened": Code("title", "info"),
    "title-translated": Code("title", "info"),
    "authors-differ": Code("authors", "error", "H2"),
    "author-added": Code("authors", "error", "H2"),
    "author-dropped": Code("authors", "error", "H2"),
    "author-order": Code("authors", "error", "H2"),
    "given-name-differs": Code("authors", "error", "H2"),
    "authors-unconfirmed": Code("authors", "warning", "H2"),
    "name-slip": Code("authors", "warning", "H2"),
    "name-variant": Code("authors", "info", "P1"),
    "authors-cut": Code("authors", "info"),
    "author-order-unconfirmed": Code("authors", "info"),
    "authors-not-compared": Code("authors", "info"),
    "year-differs": Code("year", "error", "H4"),
    "year-in-future": Code("year", "error", "H4"),
    "year-near": Code("year", "info"),
    "other-edition": Code("year", "info"),
    "venue-differs": Code("venue", "warning", "H3"),
    "preprint-as-published": Code("venue", "warning", "H3"),
    "rejected-submission": Code("venue", "warning", "H3"),
    "venue-unconfirmed": Code("venue", "info"),
    "volume-differs": Code("volume", "warning", "H6"),
    "pages-differ": Code("pages", "warning", "H6"),
    "last-page-differs": Code("pages", "info"),
    "volume-unconfirmed": Code("volume", "info", "P3"),
    "pages-unconfirmed": Code("pages", "info", "P3"),
    "publisher-unconfirmed": Code("publisher", "info", "P3"),
    "place-unconfirmed": Code("place", "info", "P3"),
    "identifier-of-another-work": Code(None, "error", "H5"),
    "identifier-does-not-exist": Code(None, "error", "H5"),
    "doi-unregistered": Code("doi", "warning", "H5"),
    "doi-malformed": Code("doi", "warning", "H5"),
    "identifier-unconfirmed": Code(None, "info"),
    "identifier-of-container": Code(None, "info"),
    "doi-of-other-version": Code("doi", "info"),
    "short-doi": Code("doi", "info"),
    "doi-available": Code("doi", "info"),
    "dead-link": Code("url", "info"),
    "retracted": Code(None, "error"),
    "concern": Code(None, "info"),
    "corrected": Code(None, "info"),
    "withdrawn": Code(None, "info"),
    "other-version-retracted": Code(None, "info"),
    "retraction-not-checked": Code(None, "info"),
    "published-version": Code(None, "info"),
    "entered-twice": Code(None, "info"),
    "shared-identifier": Code(None, "info"),
}
