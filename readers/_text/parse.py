"""One printed reference to an entry."""

import re
from typing import NamedTuple

from trigpoint.readers._text.authors import Byline, read_bylines
from trigpoint.readers._text.links import Links, find_links, mend_links, without_links
from trigpoint.readers._text.source import Source, read_source
from trigpoint.readers._text.tidy import tidy
from trigpoint.readers._text.title import Cut, cut_title, is_source
from trigpoint.readers._text.words import MONTH, NOT_YET_OUT, YEAR
from trigpoint.triangulation._entry import Entry, Kind
from trigpoint.triangulation._raw import UNREAD

# No title and source are longer together. Only a list of authors may be.
_LONGEST_REST = 1200

_NO_AUTHORS = Byline("no-authors", (), 0)
_REPEATED_AUTHOR = re.compile(r"(?:[—–_―─⸺⸻-] ?){2,12}|[—―⸺⸻]|(?:Idem|Id\.)(?=[ ,.])")
_UNDATED = rf"(?i:n\. ?d\.?(?:-[a-z])?|no date|s\. ?d\.|{NOT_YET_OUT})"
_DATE = re.compile(
    rf"[ .,:;]*(?:[(\[](?:(?:\d\d? )?{MONTH}\.? (?:\d\d?, )?)?(?:(?P<bracketed>{YEAR})|{_UNDATED})[^()]{{0,30}}?[)\]]"
    rf"|(?:(?P<bare>{YEAR})[a-z]?年?(?: \[{YEAR}\]|, {MONTH}(?: \d\d?)?)?|{_UNDATED})(?=[.,:;]| [A-Z“\"‘']|$))"
)
_CODE_HOST = re.compile(r"github\.com|gitlab\.com|r-project\.org|pypi\.org|ctan\.org", re.IGNORECASE)
_SCHOLARLY_HOST = re.compile(r"doi\.org|arxiv\.org|openreview\.net|aclanthology|aclweb|semanticscholar|proceedings\.")


class _Parse(NamedTuple):
    byline: Byline
    cut: Cut
    source: Source


def parse_reference(raw: str) -> Entry:
    """Read the fields of one reference. The entry keeps the string, and names the rule that read it."""
    raw = mend_links(tidy(raw))
    links = find_links(raw)
    byline, cut, source = _best_parse(without_links(raw))
    is_read = bool(cut.title or source.volume or links.arxiv) and bool(byline != _NO_AUTHORS or source.year)
    not_yet_out = re.search(rf"(?i)\b(?:{NOT_YET_OUT})\b", raw.replace(cut.title or "\n", ""))
    return Entry(
        kind=_kind(source, links),
        title=cut.title,
        authors=() if byline.edited else byline.names,
        editors=byline.names if byline.edited else (),
        more_authors=byline.more,
        year=source.year,
        venue=source.venue,
        volume=source.volume,
        issue=source.issue,
        pages=source.pages,
        note=not_yet_out[0] if not_yet_out else None,
        raw=raw,
        rule=f"{byline.form}/{cut.rule}" if is_read else UNREAD,
        **links._asdict(),
    )


def repeats_author(text: str) -> bool:
    """Whether a dash stands for the authors of the reference before."""
    return _REPEATED_AUTHOR.match(text) is not None


def _best_parse(text: str) -> _Parse:
    """The longest reading of the authors that leaves a sound title and source."""
    parses = []
    for byline in [*_bylines(text), _NO_AUTHORS]:
        parses.append(parse := _parse_after(byline, text))
        if _is_sound(parse):
            return parse
    return parses[0]


def _bylines(text: str) -> list[Byline]:
    dash = _REPEATED_AUTHOR.match(text)
    if not dash:
        return read_bylines(text)
    others = re.match(r",? ?(?:and |& )?", text[dash.end() :])
    start = dash.end() + (others.end() if others else 0)
    with_others = read_bylines(text[start:]) if others and re.search("and|&", text[dash.end() : start + 80]) else []
    shifted = [
        byline._replace(form="repeated", end=start + byline.end) for byline in with_others if byline.form != "group"
    ]
    return [*shifted[: text[dash.end() : dash.end() + 1] != "."], Byline("repeated", (), dash.end())]


def _parse_after(byline: Byline, text: str) -> _Parse:
    rest = text[byline.end : byline.end + _LONGEST_REST]
    year = None
    if byline != _NO_AUTHORS and (date := _DATE.match(rest)):
        year = int(date["bracketed"] or date["bare"] or 0) or None
        rest = rest[date.end() :]
    cut = cut_title(rest.lstrip(" .,:;"), by_commas=rest.startswith((",", ":")))
    return _Parse(byline, cut, read_source(cut.source, year))


def _is_sound(parse: _Parse) -> bool:
    title, source = parse.cut.title, parse.source
    if title is None:
        return bool(source.venue)
    if parse.cut.rule in ("quoted-title", "type-mark"):
        return True
    numbers_without_venue = not source.venue and re.match(rf"{YEAR}[^;.]{{0,8}};\s?\d+[(:]", parse.cut.source)
    return not is_source(title) and not numbers_without_venue


def _kind(source: Source, links: Links) -> Kind:
    if source.kind != "unknown":
        return source.kind
    if links.arxiv and not source.venue:
        return "preprint"
    if links.url and not links.doi and not _SCHOLARLY_HOST.search(links.url):
        if _CODE_HOST.search(links.url):
            return "software"
        if not source.pages:
            return "web"
    return "unknown"
