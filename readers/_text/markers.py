"""Match a manuscript's citations with its list: those that have no entry, and the entries that are never cited."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from trigpoint.normalizers._scripts import CJK
from trigpoint.readers._text.author_year import match_author_year
from trigpoint.readers._text.labels import FROM_SUPERSCRIPT
from trigpoint.readers._text.lines import Line
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._reading import Marker

_NUMBERS = r"\d{1,4}(?: ?[,;，、–—~-]{1,2} ?\d{1,4}){0,60}"
_LOCATOR = r"(?:, ?(?:[^\W\d]|§)[^\[\]]{0,40})?"
_IN_BRACKETS = re.compile(
    rf"(?<![\[\\])[\[［【]\^? ?({_NUMBERS}(?:\] ?[–—-]{{1,2}} ?\[\d{{1,4}})?){_LOCATOR} ?[\]］】]"
)
_RAISED = re.compile(r"(?<![\d⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒])([⁰¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒,–-]{0,80})")
_CARETS = re.compile(rf"(?:\^|<sup>)({_NUMBERS})(?:\^|</sup>)")
_IN_PARENTHESES = re.compile(rf"(?<=\s)(?<!Eq\. )(?<!Eqs\. )(?<!quation )\(({_NUMBERS})\)")
_SPELLED_OUT = re.compile(rf"\b[Rr]ef(?:erence)?s?\.? ?({_NUMBERS})")
_NAME_AND_INITIAL = re.compile(r"[A-Z][a-z]+ [A-Z]$")  # Chinese prose cites "Quill M[3]"
_KEYS = re.compile(r"\[([^\[\]]{2,200})\]")
_LIKE_A_KEY = re.compile(r"[A-Z][A-Za-z]{1,5}\+?\d\d[a-z]?")

# A number this far past the list's end is a quantity, as in the interval [1, 255], and no citation.
_REACH = 20


class Markers(NamedTuple):
    missing: tuple[Marker, ...] = ()
    uncited: tuple[Marker, ...] = ()


def match_markers(body: Sequence[Line], entries: Sequence[Entry], labelled: bool, name: str) -> Markers:
    """Nothing is reported for a text that cites nothing: it is a bare list, or cites in a way that can't be seen."""
    texts = [_unbroken(line.text) for line in body]
    text, offsets = "".join(texts), list(accumulate(map(len, texts)))
    keys = [entry.key for entry in entries]
    if labelled and all(key.isdecimal() for key in keys):
        cited, missing = _match_numbers(text, keys)
    elif labelled:
        cited, missing = _match_keys(text, keys)
    else:
        cited, missing = set(), {}
    if 2 * len(cited) < len(entries):  # a stray number in brackets is no way of citing
        cited, missing = max((cited, missing), match_author_year(text, entries), key=lambda found: len(found[0]))
    if not cited:
        return Markers()
    return Markers(
        tuple(Marker(label, name, body[bisect_right(offsets, place)].number) for label, place in missing.items()),
        tuple(Marker(entry.key, name, entry.line) for entry in entries if entry.key not in cited),
    )


def _unbroken(text: str) -> str:
    return text[:-1] if text.endswith("-") and text[-2:-1].islower() else f"{text} "


def _match_numbers(text: str, keys: list[str]) -> tuple[set[str], dict[str, int]]:
    """A manuscript cites in one way: the one that reaches most of its list."""
    known = set(keys)
    most = max(map(int, keys)) + _REACH
    ways = [
        dict(reversed(list(_numbers(text, way, most)))) for way in (_IN_BRACKETS, _RAISED, _CARETS, _IN_PARENTHESES)
    ]
    reach = [len(known & set(found)) for found in ways]
    # Exponents and the numbers of equations look like citations too, so those ways must reach half of the list.
    likely = [place for place, count in enumerate(reach) if 2 * count >= len(known) and count > 2 * reach[0]]
    found = ways[max(likely, key=reach.__getitem__, default=0)]
    missing = {label: found[label] for label in sorted(found, key=int) if label not in known}
    spelled = {label for label, _ in _numbers(text, _SPELLED_OUT, most)} if found else set()
    return known & {*found, *spelled}, missing


def _numbers(text: str, way: re.Pattern[str], most: int) -> Iterator[tuple[str, int]]:
    seen = set()
    for marker in way.finditer(text):
        if marker[1] in seen or _is_no_citation(text, marker):
            continue
        seen.add(marker[1])
        parts = re.split(r"[,;，、]", marker[1].translate(FROM_SUPERSCRIPT))
        spans = [[int(number) for number in re.findall(r"\d+", part)] for part in parts]
        if all(0 < number <= most for span in spans for number in span):
            for span in filter(None, spans):
                yield from (
                    (str(number), marker.start()) for number in range(span[0], min(span[-1], span[0] + 200) + 1)
                )


def _is_no_citation(text: str, marker: re.Match[str]) -> bool:
    """An index or a power, as in x[3] and m², or an interval."""
    before = text[max(0, marker.start() - 4) : marker.start()]
    if _NAME_AND_INITIAL.search(text, max(0, marker.start() - 20), marker.start()) and marker.re is _IN_BRACKETS:
        return re.match(f"[{CJK}]", text[marker.end() : marker.end() + 1]) is None
    return re.search(r"(?:^|[^A-Za-z])(?:[A-Za-z]|[ckmn]m)$|[∈=] ?$", before) is not None


def _match_keys(text: str, keys: list[str]) -> tuple[set[str], dict[str, int]]:
    known = {_plain(key): key for key in keys}
    cited: set[str] = set()
    missing: dict[str, int] = {}
    for marker in _KEYS.finditer(text):
        for key in map(_plain, (marker[1], *re.split(r"[,;]", marker[1]))):
            if key in known:
                cited.add(known[key])
            elif _LIKE_A_KEY.fullmatch(key):
                missing.setdefault(key, marker.start())
    return cited, missing


def _plain(key: str) -> str:
    return key.replace(" ", "").replace("⁺", "+")
