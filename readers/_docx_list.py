"""Pair the printed references of a Word document with the works that have been read already."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz

from trigpoint.normalizers._dates import find_year
from trigpoint.normalizers._titles import fold_title
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._reading import Marker, Reading

_OPENING_WORDS = 4
_MOST_NAMESAKES = 20
_SAME = 90
_LONGEST = 1000  # characters from the end of a reference, so that a long list of authors costs nothing


def with_coded(printed: Reading, coded: list[Entry]) -> Reading:
    """The works of the field codes, under their numbers in the list, and then the list's others.

    Those were typed in, or are left from a citation that is gone.
    """
    pairs = list(zip(printed.entries, works_printed(printed.entries, coded), strict=True))
    as_printed = {work: {"key": entry.key, "original": entry.original} for entry, works in pairs for work in works}
    unlisted = "field-" if printed.entries else ""
    entries = [replace(work, **as_printed.get(work, {"key": f"{unlisted}{n}"})) for n, work in enumerate(coded, 1)]
    others = [entry for entry, works in pairs if entry.year and not works]
    lines = {entry.line for entry in others}
    # However badly a line of the list was parsed, the citation of a work that is paired with it has its entry.
    listed = {(word, work.year) for work in as_printed for word in _words(work)}
    return Reading(
        file=printed.file,
        format="docx",
        entries=(*entries, *others),
        problems=printed.problems if printed.entries else (),  # field codes need no list
        missing=tuple(marker for marker in printed.missing if _cited(marker) not in listed),
        uncited=tuple(marker for marker in printed.uncited if marker.line in lines),
    )


def _words(work: Entry) -> list[str]:
    """The words by which a style may cite the work: those of its first author and its title."""
    return fold_title(" ".join([*map(str, (work.authors or work.editors)[:1]), work.title or ""])).split()


def _cited(marker: Marker) -> tuple[str, int | None]:
    return "".join(fold_title(marker.label).split()[:1]), find_year(marker.label)


def works_printed(printed: Sequence[Entry], known: Sequence[Entry]) -> list[list[Entry]]:
    """For each printed reference, the known works that it is. Its whole text is searched, as its parse may be bad."""
    openings = defaultdict(list)
    for work in known:
        if words := fold_title(work.title or "").split():
            openings[tuple(words[:_OPENING_WORDS])].append(work)
    titled = [_titled_in(entry, openings) for entry in printed]
    # Some styles print no titles. There, each work that is left answers for a reference of its first author and year.
    found = {work for works in titled for work in works}
    left = defaultdict(list)
    for work in reversed(known):
        if work not in found:
            left[_citation(work)].append(work)
    for entry, works in zip(printed, titled, strict=True):
        if not (works or entry.title) and (namesakes := left.get(_citation(entry))):
            works.append(namesakes.pop())
    return titled


def _citation(entry: Entry) -> tuple[str, int | None]:
    """The last word of the first family name, and the year."""
    names = entry.authors or entry.editors
    return "".join(fold_title(names[0].family).split()[-1:]) if names else "", entry.year


def _titled_in(entry: Entry, openings: dict[tuple[str, ...], list[Entry]]) -> list[Entry]:
    text = fold_title((entry.raw or "")[-_LONGEST:])
    words = text.split()
    runs = {tuple(words[at : at + count]) for at in range(len(words)) for count in range(1, _OPENING_WORDS + 1)}
    works = [work for run in runs for work in openings.get(run, ())[:_MOST_NAMESAKES]]
    return [work for work in works if _is_printed_as(work, entry, text)]


def _is_printed_as(work: Entry, entry: Entry, text: str) -> bool:
    """A title as short as "Tides" is part of many another, so there the author and the year must agree as well."""
    title = fold_title(work.title or "")
    if fuzz.partial_ratio(title, text) < _SAME:
        return False
    return title == fold_title(entry.title or "") or len(title) > 40 or _citation(work) == _citation(entry)
