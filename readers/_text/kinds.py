"""The kind of work that a printed source shows. A book that is taken for a paper would be called missing."""

import re

from trigpoint.normalizers._venue_meetings import meeting_of
from trigpoint.readers._text.imprints import has_imprint, names_publisher
from trigpoint.readers._text.words import CONFERENCE, PREPRINT, REPORT, THESIS, has_abbreviation
from trigpoint.triangulation._entry import Kind

_REPORT_SERIES = re.compile(
    r"(?i)^report\b(?! [a-z])|\b(?:tech(?:nical|\.) paper|rept\.|std\.|bull\. no\.|(?:aiaa|sae|asme) paper|"
    r"nasa[ -](?:cr|t[mnpr])\b|(?:model|system) card|document \d|progress report|special publication)"
)
_NAMED: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("thesis", THESIS),
    ("report", REPORT),
    ("patent", re.compile(r"\b[Pp]atent\b(?! (?!No\b|App)[A-Z][a-z])")),
    (
        "software",
        re.compile(r"(?i)\bR package|computer (?:software|program)|\b(?:version|release) v?\d|\[software\]|\bgithub\b"),
    ),
    ("dataset", re.compile(r"(?i)\[data ?(?:set|file)\]|dataverse")),
    ("letter", re.compile(r"(?i)(?:personal|private) comm")),
    ("unpublished", re.compile(r"(?i)\bunpublished|\bmanuscript\b|\bmimeo|in preparation")),
    ("abstract", re.compile(r"(?i)\b(?:poster|talk)\b[^.]{0,20} (?:presented|at)\b|\[abstract\]")),
    ("web", re.compile(r"(?i)\bblog\b|\bwikipedia\b|\bweb ?(?:site|page)\b|\bforum (?:thread|post)")),
)
_ISSUE_OR_PAGES = re.compile(r"\d ?\(\d{1,4}\)|\d:\d{1,5}[–-]\d")
_PRESENTED = re.compile(r"(?:[Pp]aper )?[Pp]resented at")
_EDITED = re.compile(r"\((?i:eds?|editors?)\.?\)|, (?i:editors?\b|eds?\.)|\b(?i:edited|ed\.) by\b")
_REFERENCE_WORK = re.compile(r"\b(?:Handbook|Encyclopa?edia|Companion to|Dictionary)\b")
_JOURNAL = re.compile(r"(?i:\b(?:journal|transactions|annals|bulletin|letters|quarterly|magazine|acta)\b)")
_PROCEEDINGS = re.compile(rf"{CONFERENCE.pattern}|\bSPIE\b", re.IGNORECASE)
_ACRONYM = re.compile(r"^(?:the )?[A-Z]{3}|\([A-Z]{3}|[A-Z]{3} ?['’]?\d\d")
_PART_OF_A_BOOK = re.compile(
    r"(?i)vol(?:ume|\.) ?\d+(?: of|\. [A-Z])|\w+\.? ed(?:ition|n?\b)|(?:number|no\.) \d[\d. ]*[A-Z]"
)
_ISSUER = re.compile(
    r"(?:[a-z]{3}|\d\))\. (?!IEEE|ACM|PMLR)[A-Z][^.;:\d]{3,40}(?:; \d{4}|: [A-Z]|, pp\b|(?<=[a-z])\.?$)"
)
_CHAPTER = re.compile(r"(?i)\bchap(?:ter|\.) ?\d")


def named_kind(source: str) -> Kind:
    """The kind that the source states in words."""
    head = source[:120]
    if _ISSUE_OR_PAGES.search(head):
        return "unknown"
    return next((kind for kind, pattern in _NAMED if pattern.search(head)), "unknown")


def kind_by_form(venue: str | None, source: str, *, contained: bool, numbered: bool, paged: bool) -> Kind:
    """`contained`: "In" led up to the venue. `numbered`: a volume follows it. `paged`: so do pages or an issue."""
    if venue and PREPRINT.search(venue[:24]):
        return "preprint"
    is_known = venue is not None and bool(meeting_of(venue).known)
    if _PRESENTED.match(source) and not is_known and not paged:
        return "abstract"
    if venue and CONFERENCE.search(venue):
        return "article" if numbered and not contained else "conference"
    if venue and contained and not (numbered and re.search(r"\d ?\(\d{1,4}\)", source)):
        return "conference" if is_known or not _is_in_a_book(venue, source) else "chapter"
    other = None if is_known else _outside_journals(venue or "", source, numbered, paged)
    return other or ("article" if venue and numbered else "unknown")


def _is_in_a_book(venue: str, source: str) -> bool:
    if _PROCEEDINGS.search(source):
        return False
    if _REFERENCE_WORK.search(venue) or _CHAPTER.search(source):
        return True
    has_makers = names_publisher(source) or _EDITED.search(source)
    is_issued = _ISSUER.search(source) and not has_abbreviation(venue)
    return bool(has_makers or is_issued) and not _ACRONYM.search(venue)


def _outside_journals(venue: str, source: str, numbered: bool, paged: bool) -> Kind | None:
    if _CHAPTER.match(source) or (_EDITED.search(source) and has_imprint(source) and not _PROCEEDINGS.search(source)):
        return "chapter"
    if _PART_OF_A_BOOK.match(source):
        return "book"
    if _REPORT_SERIES.search(source[:120]) and not _JOURNAL.search(venue):
        return "report"
    if numbered:  # a volume of a series has a publisher, and no pages
        is_journal = (paged and not source.startswith("(")) or has_abbreviation(venue) or _JOURNAL.search(venue)
        return "book" if has_imprint(source) and not is_journal else None
    is_issued = has_imprint(source) and not (_JOURNAL.search(venue) or meeting_of(venue).is_meeting)
    if not (is_issued or names_publisher(source)):
        return None
    return "chapter" if paged and not venue else "book"
