"""Whether two names are those of one journal."""

import re
from functools import lru_cache
from typing import NamedTuple

from trigpoint.normalizers._venue_aliases import JOURNALS
from trigpoint.normalizers._venue_words import Words, line_up, words_of

_SECTION_IN_BRACKETS = re.compile(r"\((?:(?:series|ser\.?|part|section) )?([A-H])\)", re.IGNORECASE)
_QUALIFIER = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]?")
_SUBTITLE = re.compile(r":| [-–—]+ |[–—]|[.,;] (?=(?:an?|the|official|organe?) )", re.IGNORECASE)
_SECTION = re.compile(r"(?<=[^\W\d_]{2})[.,:]? (?:[A-H]|I{1,3})(?=[.,:-]? ?(?:\w{3}|$))\b")
_PARALLEL = re.compile(r" = | ?/ |-(?=(?:revue|journal|revista|zeitschrift) )", re.IGNORECASE)
_DESCRIBES = re.compile(r"\b(journal|official|organe?|publication|bulletin|revue|magazine)\b", re.IGNORECASE)
_SPONSOR = re.compile(r"^(?:the )?(?:(?:IEEE|ACM|AIAA|ASME|ASCE|OSA|CAA|IET|IEE)\b[/ -]*)+", re.IGNORECASE)
_NUMBERING = re.compile(r"[,.]?\s+(?:vol(?:ume)?\.? ?\d.*|(?:19|20)\d\d|n\.\s?s\.|new series)$", re.IGNORECASE)


class _Title(NamedTuple):
    whole: Words
    head: Words  # without the subtitle
    subtitle_matters: bool  # "Journal of Physics: Condensed Matter", unlike "Pain: The Journal of the IASP"
    sponsor: str


def same_journal(a: str, b: str) -> bool:
    return _read_alike(a, b) or bool(_families(a) & _families(b))


def _read_alike(a: str, b: str) -> bool:
    return any(_same_title(x, y) for x in _titles(a) for y in _titles(b))


def _same_title(a: _Title, b: _Title) -> bool:
    if a.sponsor and b.sponsor and not set(a.sponsor.split()) & set(b.sponsor.split()):
        return False
    if line_up(a.whole, b.whole) or line_up(a.head, b.whole) or line_up(a.whole, b.head):
        return True
    return not (a.subtitle_matters and b.subtitle_matters) and line_up(a.head, b.head)


@lru_cache(maxsize=4096)
def _titles(name: str) -> tuple[_Title, ...]:
    """The name as it stands, without its qualifier of place or years, and in each of its languages."""
    bare = _NUMBERING.sub("", _QUALIFIER.sub(" ", _SECTION_IN_BRACKETS.sub(r"\1", name)).strip())
    return tuple(_title(text) for text in dict.fromkeys([name, bare, *_PARALLEL.split(bare)]))


def _title(text: str) -> _Title:
    sponsor = _SPONSOR.match(text)
    if sponsor and sponsor.end() < len(text):
        text = re.sub(r"(?i) mag(?:azine|\.)?$", "", text[sponsor.end() :])
    sponsors = " ".join(word.text for word in words_of(sponsor[0]) if not word.optional) if sponsor else ""
    if section := _SECTION.search(text):
        return _Title(words_of(text), words_of(text[: section.end()]), False, sponsors)
    head, *subtitle = _SUBTITLE.split(text, maxsplit=1)
    return _Title(words_of(text), words_of(head), bool(subtitle) and not _DESCRIBES.search(subtitle[0]), sponsors)


@lru_cache(maxsize=4096)
def _families(name: str) -> frozenset[str]:
    """The well-known journals that this may name. A nickname counts only as it is written."""
    readings = {"".join(word.text for word in title.head) for title in _titles(name)}
    return frozenset(
        names[0]
        for names in JOURNALS
        if any(_read_alike(name, known) if " " in known else known.lower() in readings for known in names)
    )
