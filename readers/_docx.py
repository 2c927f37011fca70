"""A Word document: the works in its reference manager's field codes, and any that are typed out."""

import io
import zipfile
import zlib

from msgspec.structs import replace

from trigpoint.normalizers._titles import fold_title
from trigpoint.readers._docx_citations import cited_works, is_bibliography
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
    lines = ["".join(line) for line in body.lines]
    for part in _NOTES:
        if part in parts:
            body.add(parse_xml(parts[part]))

    coded, problems = _coded_works(body, name)
    if not coded:
        reading = _read_typed(lines, ["".join(line) for line in body.lines[len(lines) - 1 :]], name)
        return replace(reading, format="docx", problems=(*problems, *reading.problems))
    works = coded + _typed_works(lines, body, coded, name)
    entries = (replace(entry, key=str(position)) for position, entry in enumerate(works, 1))
    return Reading(file=name, format="docx", entries=tuple(entries), problems=tuple(problems))


def _read_typed(lines: list[str], notes: list[str], name: str) -> Reading:
    """The list in the body or, where there is none, the references that stand in the notes."""
    reading = read_text("\n".join(lines), name)
    if reading.entries or not any(notes):
        return reading
    return read_text("\n" * (len(lines) - 1) + "\n".join(notes), name)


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


def _typed_works(lines: list[str], body: Body, coded: list[Entry], name: str) -> list[Entry]:
    """References added to the list by hand, which no reference manager has seen and which most need checking."""
    typed = list(lines)
    for field in filter(is_bibliography, body.fields):
        typed[field.line - 1 : field.end] = [""] * len(typed[field.line - 1 : field.end])
    if not any(is_list_heading(line.strip()) for line in typed if line.strip()):
        return []
    titles = {fold_title(entry.title) for entry in coded if entry.title}
    entries = read_text("\n".join(typed), name).entries
    return [entry for entry in entries if entry.year and fold_title(entry.title or "") not in titles]
