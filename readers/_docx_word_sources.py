"""The sources of Word's own citation manager, as CSL items."""

import re
from collections.abc import Iterable
from typing import Any

from trigpoint.readers._xml import Element

_TYPES = {
    "Book": "book",
    "BookSection": "chapter",
    "JournalArticle": "article-journal",
    "ArticleInAPeriodical": "article-magazine",
    "ConferenceProceedings": "paper-conference",
    "Report": "report",
    "InternetSite": "webpage",
    "DocumentFromInternetSite": "webpage",
    "Case": "legal_case",
    "Patent": "patent",
    "Interview": "interview",
    "Film": "motion_picture",
    "SoundRecording": "song",
    "Performance": "performance",
    "Art": "graphic",
}
_VARIABLES = {
    "title": ("Title",),
    "issued": ("Year",),
    "container-title": ("JournalName", "BookTitle", "ConferenceName", "PeriodicalTitle", "InternetSiteTitle"),
    "volume": ("Volume",),
    "issue": ("Issue",),
    "page": ("Pages",),
    "publisher": ("Publisher", "Institution"),
    "publisher-place": ("City",),
    "doi": ("DOI",),
    "url": ("URL",),
    "note": ("StandardNumber",),
}
_TAG = re.compile(r'(?:CITATION|\\m)\s++(?:"([^"]++)"|([^\s\\]++))')


def sources_by_tag(lists: Iterable[Element]) -> dict[str, Element]:
    return {_text(source, "Tag"): source for one in lists for source in one.iterfind("{*}Source")}


def word_items(code: str, sources: dict[str, Element]) -> list[dict[str, Any]]:
    """A placeholder, or a citation that was pasted from another document, has no source with a title."""
    cited = (sources.get(quoted or bare) for quoted, bare in _TAG.findall(code))
    return [_item(source) for source in cited if source is not None and _text(source, "Title")]


def _item(source: Element) -> dict[str, Any]:
    values = {
        variable: next(filter(None, (_text(source, name) for name in names)), "")
        for variable, names in _VARIABLES.items()
    }
    people = {"author": _people(source, "Author"), "editor": _people(source, "Editor")}
    return {"type": _TYPES.get(_text(source, "SourceType")), **values, **people}


def _people(source: Element, role: str) -> list[dict[str, str]]:
    groups = [{"literal": group.text or ""} for group in source.iterfind(f"{{*}}Author/{{*}}{role}/{{*}}Corporate")]
    return [*groups, *map(_person, source.iterfind(f"{{*}}Author/{{*}}{role}/{{*}}NameList/{{*}}Person"))]


def _person(person: Element) -> dict[str, str]:
    """Word takes "et al." for a given name and a family name."""
    family, given = _text(person, "Last"), f"{_text(person, 'First')} {_text(person, 'Middle')}".strip()
    return {"literal": "et al."} if (given, family.rstrip(".")) == ("et", "al") else {"family": family, "given": given}


def _text(element: Element, name: str) -> str:
    return (element.findtext(f"{{*}}{name}") or "").strip()
