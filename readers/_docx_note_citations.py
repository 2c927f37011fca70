"""Notes cite by a whole reference or a short title, where the body would give a number or an author and a year."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from trigpoint.normalizers._titles import fold_title
from trigpoint.readers._docx_layout import Row
from trigpoint.readers._docx_pairs import citation_of
from trigpoint.readers._text.likeness import is_reference
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._reading import Reading

_SHORTEST_WORD = 4
_TITLE_WORDS = 3
_LONGEST_NOTE = 5000  # characters
_SHORTEST_REFERENCE = 60  # characters; a shorter note is a citation


def with_note_citations(reading: Reading, notes: Sequence[Row]) -> Reading:
    """An entry that a note names is cited, and the "(Leeds, 2016)" of a note's reference is no citation."""
    lines_of: dict[str, set[int]] = defaultdict(set)
    for note in notes:
        for word in fold_title(note.text[:_LONGEST_NOTE]).split():
            lines_of[word].add(note.line)
    families = Counter(citation_of(entry)[0] for entry in reading.entries)
    named = {(entry.key, entry.line) for entry in reading.entries if _is_named(entry, lines_of, families)}
    texts = {note.line: note.text for note in notes}
    return replace(
        reading,
        missing=tuple(one for one in reading.missing if not _is_imprint(one.label, texts.get(one.line or 0, ""))),
        uncited=tuple(one for one in reading.uncited if (one.label, one.line) not in named),
    )


def _is_named(entry: Entry, lines_of: dict[str, set[int]], families: Counter[str]) -> bool:
    """By the opening words of its title, or by its first author; among namesakes, with one of those or the year."""
    words = [word for word in fold_title(entry.title or "").split() if len(word) >= _SHORTEST_WORD][:_TITLE_WORDS]
    titled = [lines_of.get(word, set()) for word in words]
    if len(titled) == _TITLE_WORDS and set.intersection(*titled):
        return True
    family, year = citation_of(entry)
    authored = lines_of.get(family, set())
    if not year or families[family] == 1:
        return bool(authored)
    return any(not authored.isdisjoint(lines) for lines in (*titled, lines_of.get(str(year), set())))


def _is_imprint(label: str, note: str) -> bool:
    return len(note) >= _SHORTEST_REFERENCE and "et al" not in label and is_reference(note[:_LONGEST_NOTE])
