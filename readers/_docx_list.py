"""Merge the works of a Word document's field codes with its printed list."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from trigpoint.normalizers._dates import find_year
from trigpoint.normalizers._titles import fold_title
from trigpoint.readers._docx_pairs import citation_of, paired
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._reading import Marker, Reading


def with_coded(printed: Reading, coded: dict[Entry, bool], managed: Container[int | None]) -> Reading:
    """The works of the field codes, under their numbers in the list, and then the list's others.

    Those were typed in, or are left from a citation that is gone. `coded` tells whether a work's citation shows it.
    """
    pairs = paired(printed.entries, list(coded), managed)
    listed = {work: printed.entries[place] for place, work in pairs.items()}
    works = [work for work, is_shown in coded.items() if is_shown or work in listed]
    prefix = "field-" if printed.entries else ""
    entries = [
        replace(work, key=listed[work].key, original=listed[work].original)
        if work in listed
        else replace(work, key=f"{prefix}{number}")
        for number, work in enumerate(works, 1)
    ]
    left = (entry for place, entry in enumerate(printed.entries) if place not in pairs)
    others = [entry for entry in left if entry.year or entry.url or entry.doi or entry.line in managed]
    places = {(entry.key, entry.line) for entry in others}
    # However badly a line of the list was parsed, the citation of a work that is paired with it has its entry.
    answered = {(word, work.year) for work in listed for word in _words(work)}
    missing = [marker for marker in printed.missing if _cited(marker).isdisjoint(answered)]
    return Reading(
        file=printed.file,
        format="docx",
        entries=(*entries, *others),
        problems=printed.problems if printed.entries else (),  # field codes need no list
        missing=(*missing, *_unlisted([work for work in works if work not in listed], printed, missing)),
        uncited=tuple(marker for marker in printed.uncited if (marker.label, marker.line) in places),
    )


def _unlisted(works: list[Entry], printed: Reading, missing: list[Marker]) -> Iterator[Marker]:
    """A work that the list lacks has no entry, even if its citation's number or name would fit another."""
    seen = {*map(citation_of, printed.entries), *(cited for marker in missing for cited in _cited(marker))}
    places = {(marker.line, find_year(marker.label)) for marker in missing}
    for work in works if printed.entries else ():
        if citation_of(work) not in seen and places.isdisjoint([(work.line, work.year), (work.line, None)]):
            names = work.authors or work.editors
            yield Marker(f"{names[0].family if names else work.title} {work.year or 'n.d.'}", printed.file, work.line)


def _words(work: Entry) -> list[str]:
    """The words by which a style may cite the work: those of its first author and its title."""
    return fold_title(" ".join([*map(str, (work.authors or work.editors)[:1]), work.title or ""])).split()


def _cited(marker: Marker) -> set[tuple[str, int | None]]:
    """The first name of a citation, with its year. A particle may be its own, or a word of the sentence."""
    words = fold_title(marker.label).split()
    return {(word, find_year(marker.label)) for word in words[: 2 if marker.label[0].islower() else 1]}
