"""A Word document: the works in its reference manager's field codes, and any that are typed out."""

import io
import zipfile
import zlib

from msgspec.structs import replace

from trigpoint.readers._docx_citations import cited_works, is_bibliography
from trigpoint.readers._docx_list import with_coded, works_printed
from trigpoint.readers._docx_notes import noted_works
from trigpoint.readers._docx_xml import Body
from trigpoint.readers._limits import ENTRIES, FILE_BYTES, PIECES, PROBLEMS, Unreadable, check_count
from trigpoint.readers._text.headings import is_list_heading
from trigpoint.readers._text.read import read_text
from trigpoint.readers._xml import parse_xml
from trigpoint.triangulation._entry import Entry, Problem
from trigpoint.triangulation._reading import Reading

_DOCUMENTS = ("word/document.xml", "word/document2.xml")  # Word on the web writes the second
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_NUMBERING = "word/numbering.xml"


def read_docx(data: bytes, name: str) -> Reading:
    """A line, here, is a paragraph. Footnotes and endnotes are counted after the body."""
    parts = _unpack(data)
    document = next((parts[part] for part in _DOCUMENTS if part in parts), None)
    if document is None:
        raise Unreadable("The file is a ZIP archive but not a Word document. Save it as DOCX or PDF.")
    body = Body(parse_xml(parts[_NUMBERING]) if _NUMBERING in parts else None)
    body.add(parse_xml(document))
    first_note = len(body.lines)
    for part in _NOTES:
        if part in parts:
            body.add(parse_xml(parts[part]))
    lines = ["".join(line) for line in body.lines]

    coded, problems = _coded_works(body, name)
    printed = _printed_list(lines, first_note, body, bool(coded), name)
    reading = with_coded(printed, coded) if coded else printed
    noted = noted_works(lines[first_note - 1 :], first_note, name)
    new = (entry for entry, works in zip(noted, works_printed(noted, reading.entries), strict=True) if not works)
    entries = (*reading.entries, *(replace(entry, key=f"note-{place}") for place, entry in enumerate(new, 1)))
    unread = reading.problems if reading.entries or not entries else ()  # notes need no list
    return replace(reading, format="docx", entries=entries, problems=(*problems, *unread))


def _printed_list(lines: list[str], first_note: int, body: Body, is_coded: bool, name: str) -> Reading:
    """The list as a reader sees it, matched with the citations in the body and in the notes."""
    text, notes = lines[: first_note - 1], lines[first_note:]
    field = next(filter(is_bibliography, body.fields), None)
    if not any(is_list_heading(line.strip()) for line in text if line.strip()):
        if field and 1 < field.line < first_note:
            text[field.line - 2] = "References"  # its own heading is missing, or in a language that we don't know
        elif is_coded:
            return Reading(file=name, format="docx")
    reading = read_text("\n".join(text), name)
    if not reading.entries or not any(notes):
        return reading
    # The notes count for their citations only, and not if a few years in them are all that looks like one.
    whole = read_text("\n".join([*text, "Notes", *notes]), name)
    is_sound = len(whole.uncited) <= max(len(reading.uncited), len(reading.entries) / 2)
    return whole if is_sound and whole.entries == reading.entries else reading


def _unpack(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [part for part in archive.infolist() if part.filename in (*_DOCUMENTS, *_NOTES, _NUMBERING)]
            check_count(sum(part.file_size for part in wanted), FILE_BYTES, "bytes of text once unpacked")
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in wanted):
                raise zipfile.BadZipFile
            # Asking for no more than the stated size keeps a part that lies about it from swelling.
            parts = {part.filename: archive.open(part).read(part.file_size) for part in wanted}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError):
        raise Unreadable("The DOCX is damaged, cut off or encrypted. Save it again from Word.") from None
    pieces = sum(part.count(b"<") + part.count(b"=") for part in parts.values())
    check_count(pieces, PIECES, "XML elements and attributes")
    return parts


def _coded_works(body: Body, name: str) -> tuple[list[Entry], list[Problem]]:
    """Each work once, where it is first cited."""
    works: dict[Entry, int] = {}
    problems = []
    for field in body.fields:
        try:
            for entry in cited_works(field):
                works.setdefault(replace(entry, key=""), field.line)
        except Unreadable as error:
            cause = str(error).rstrip(".")
            problems.append(Problem(name, field.line, f"A citation's field code could not be read ({cause})."))
        check_count(len(works), ENTRIES, "entries")
        check_count(len(problems), PROBLEMS, "broken field codes")
    return [replace(entry, file=name, line=line) for entry, line in works.items()], problems
