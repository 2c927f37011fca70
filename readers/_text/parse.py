"""One printed reference to an entry."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from trigpoint.readers._text.authors import is_names, read_bylines
from trigpoint.readers._text.groups import with_trailers
from trigpoint.readers._text.italics import cut_by_italics
from trigpoint.readers._text.links import Links, find_links, mend_links, unstretch_links, without_links
from trigpoint.readers._text.names import Byline
from trigpoint.readers._text.quirks import without_quirks
from trigpoint.readers._text.signs import is_source
from trigpoint.readers._text.source import Source, read_source
from trigpoint.readers._text.tidy import tidy
from trigpoint.readers._text.title import Cut, cut_title
from trigpoint.readers._text.words import LANGUAGE, MONTH, NOT_YET_OUT, YEAR, names_a_source
from trigpoint.readers._text.works import split_works
from trigpoint.triangulation._entry import Entry, Kind
from trigpoint.triangulation._raw import UNREAD

# No title and source are longer together. Only a list of authors may be.
_LONGEST_REST = 1200

_NO_AUTHORS = Byline("no-authors", (), 0)
_DASH = re.compile(r"(?:[—–_―─⸺⸻-] ?){2,12}|[—―⸺⸻]")
_REPEATED_AUTHOR = re.compile(
    rf"(?:{_DASH.pattern})(?:,? ?(?:and |& )?(?:{_DASH.pattern})){{0,9}}|(?:Idem|Id\.)(?=[ ,.])"
)
_LEAD_IN = re.compile(r"(?:[-•] |\* ?)?(?:(?:[Ss]ee|Cf\.)(?: also)?,? (?:(?:e\.g\.|for (?:example|instance)),? )?)?")
# Some styles print the citation ("Quill et al. 2019") before the reference.
_SHORT_FORM = re.compile(rf"(\w{{2,30}})[^\d(]{{0,40}} {YEAR}[a-z]?:? (?=(?:\w{{1,20}}[. -]{{1,2}}){{0,3}}\1\b[, ])")
# ACM's prints the title and year of a work that has no author.
_TITLE_AS_AUTHOR = re.compile(rf"(.{{8,200}}?) (?={YEAR}[a-z]?\. \1)|, (?={YEAR}[a-z]?\. )")
_UNDATED = rf"(?i:n\. ?d\.?(?:-[a-z])?|no date|s\. ?d\.|\?{{4}}|year\?|{NOT_YET_OUT}|accepted)"
_DATE = re.compile(
    rf"[ .,:;]*(?:[(\[](?:\d\d?\.? )?(?:(?i:{MONTH})\.?,? |\w{{3,10}} (?=\d{{4}}\)))?(?:\d\d?[.,]? )?"
    rf"(?:(?P<bracketed>{YEAR})|{_UNDATED})[^()]{{0,30}}?[)\]]"
    rf"|(?:(?P<bare>{YEAR}|(?<=[.,] )\d{{4}}(?=[.,] ))[a-z]?年?"
    rf"(?:[–-]{YEAR}(?=[.,])| \[{YEAR}\]|, (?i:{MONTH})(?: \d\d?)?|, [01]\d(?=\. ))?|{_UNDATED})"
    r"(?=[.,:;]| [a-z]{0,4}[A-Z“\"‘']|$))"
)
# REVTeX can run a work's language into its title.
_LANGUAGE = re.compile(rf"^, {LANGUAGE}(?=[A-Z][a-z ]|“)")
_CODE_HOST = re.compile(r"github\.com|gitlab\.com|r-project\.org|pypi\.org|ctan\.org", re.IGNORECASE)
_SCHOLARLY_HOST = re.compile(
    r"doi\.org|arxiv\.org|openreview\.net|aclanthology|aclweb|semanticscholar|proceedings\.|sciencedirect|springer|"
    r"wiley\.com|ieee\.org|acm\.org|nature\.com|jstor|tandfonline|sagepub|oup\.com|ncbi\.nlm|thecvf|n(?:eur)?ips\.cc"
)


class _Parse(NamedTuple):
    byline: Byline
    cut: Cut
    source: Source
    after_stop: bool  # a full stop closed the authors, and no date followed


def parse_works(raw: str, italics: Sequence[str] = (), usual_form: str | None = None) -> Entry:
    """Read all that stands under one label: the first work, which carries any further ones."""
    first, *further = (parse_reference(work, italics, usual_form) for work in split_works(raw))
    return replace(first, further=tuple(further))


def parse_reference(raw: str, italics: Sequence[str] = (), usual_form: str | None = None) -> Entry:
    """Read the fields of one reference. The entry keeps the string, and names the rule that read it.

    `usual_form` is the form of the names in the rest of its list, which is tried first.
    """
    raw = _first_work(without_quirks(mend_links(tidy(unstretch_links(raw)))))
    links = find_links(raw)
    byline, cut, source, _ = _best_parse(without_links(raw), italics, usual_form)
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


def repeated_authors(text: str) -> int:
    """How many dashes open the reference. Each stands for authors of the reference before."""
    dashes = _REPEATED_AUTHOR.match(text)
    return max(1, len(_DASH.findall(dashes[0]))) if dashes else 0


def _first_work(text: str) -> str:
    """Without the words that lead up to the work, quotes around the whole, or further works after it."""
    if re.fullmatch(r'["“][^"“”]{40,}["”]', text):
        text = text[1:-1]
    text = split_works(text)[0]
    lead_in = _SHORT_FORM.match(text) or _TITLE_AS_AUTHOR.match(text) or _LEAD_IN.match(text)
    return text[lead_in.end() if lead_in else 0 :]


def _best_parse(text: str, italics: Sequence[str], usual_form: str | None) -> _Parse:
    """The likeliest reading of the authors that leaves a sound title and source."""
    bylines = sorted(_bylines(text), key=lambda byline: byline.form != usual_form)
    if all(_may_be_title(byline, text) for byline in bylines):
        bylines.append(_NO_AUTHORS)
    parses = []
    for byline in bylines:
        parses.append(parse := _parse_after(byline, text, italics))
        if _is_sound(parse):
            return parse
    return parses[0]


def _may_be_title(byline: Byline, text: str) -> bool:
    return byline.form in ("group", "given-family") and len(byline.names) == 1 and not _DATE.match(text, byline.end)


def _bylines(text: str) -> list[Byline]:
    dashes = _REPEATED_AUTHOR.match(text)
    if not dashes:
        return read_bylines(text)
    alone = with_trailers(text, Byline("repeated", (), dashes.end()))._replace(edited=False)
    joint = re.match(r",? ?(?:and|&) |, (?=[^()\d]{1,120}? (?:and|&) )", text[dashes.end() :])
    if not joint:
        return [alone]
    start = dashes.end() + joint.end()
    others = [byline for byline in read_bylines(text[start:]) if byline.form != "group"]
    return [*(byline._replace(form="repeated", end=start + byline.end) for byline in others), alone]


def _parse_after(byline: Byline, text: str, italics: Sequence[str]) -> _Parse:
    rest = text[byline.end : byline.end + _LONGEST_REST]
    year = None
    date = _DATE.match(rest)
    if date and (byline != _NO_AUTHORS or rest.startswith(". ", date.end())):
        year = int(date["bracketed"] or date["bare"] or 0) or None
        rest = rest[date.end() :]
    work = _LANGUAGE.sub("", rest).lstrip(" .,:;")
    cut = cut_title(work, by_commas=rest.startswith((",", ":")), dated=year is not None, edited=byline.edited)
    cut = cut_by_italics(work, italics, cut)
    return _Parse(byline, cut, read_source(cut.source, year), rest.startswith(".") and not year)


def _is_sound(parse: _Parse) -> bool:
    title, source = parse.cut.title, parse.source
    if title is None:
        may_end_in_title = "given" in parse.byline.form or any(name.form == "whole" for name in parse.byline.names[-1:])
        return bool(source.venue) and not (may_end_in_title and parse.after_stop)
    if parse.cut.rule in ("quoted-title", "type-mark", "italics"):
        return True
    numbers_without_venue = not source.venue and re.match(rf"{YEAR}[^;.]{{0,8}};\s?\d+[(:]", parse.cut.source)
    return not is_source(title) and not is_names(title) and not numbers_without_venue


def _kind(source: Source, links: Links) -> Kind:
    if source.kind != "unknown":
        return source.kind
    if links.arxiv and not source.venue:
        return "preprint"
    if links.url and not links.doi and not _SCHOLARLY_HOST.search(links.url):
        if _CODE_HOST.search(links.url):
            return "software"
        if not source.pages and not names_a_source(source.venue or ""):
            return "web"
    return "unknown"
