"""The formats that are text, and how each is known. A new one is a file and a line here."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from trigpoint.readers._limits import Unreadable
from trigpoint.triangulation._reading import Reading

Reader = Callable[[str, str], Reading]


class Format(NamedTuple):
    reader: str  # imported only when needed, since some bring lxml or large tables with them
    sign: str  # what a line of such a file starts with
    suffixes: str

    def load(self) -> Reader:
        module, _, function = self.reader.rpartition(".")
        reader: Reader = getattr(import_module(f"trigpoint.readers.{module}"), function)
        return reader


BIBTEX = Format("_bibtex.read_bibtex", r"@[ \t]*+[a-z_]++\s*+[{(]", ".bib .bibtex")
TEXT = Format("_text.read.read_text", "", "")
EXPORTS = (
    BIBTEX,
    Format("_ris.read_ris", r"TY\s{1,4}-", ".ris"),
    Format("_medline.read_medline", r"PMID ?- ", ".nbib"),
    Format("_endnote_text.read_endnote_text", r"%0 [^\W\d]", ".enw"),
    Format("_refworks.read_refworks", r"RT [^\W\d][^\r\n]{1,40}[\r\n]++[ \t]*+[a-z][a-z\d] ", ""),
    Format("_csl.read_csl", r"\[\s*+\{\s*+\"|\{\s*+\"[^\"\n]*+\"\s*+:|\[\s*+\[\s*+\[", ".json"),
    Format("_endnote_xml.read_endnote_xml", r"(?:<\?xml[^>]*+>\s*+)?(?:<xml>\s*+)?<records[\s>]", ".xml"),
)
MANUSCRIPTS: tuple[Format, ...] = ()
_FORMATS = EXPORTS + MANUSCRIPTS
_SIGNS = re.compile(
    r"(?<![^\r\n])[ \t\ufeff]*+(?:" + "|".join(f"({known.sign})" for known in _FORMATS) + ")", re.IGNORECASE
)
# Files that people take for a bibliography or a manuscript, and that would be nonsense if read as plain text.
_FOREIGN = {
    "RTF": r"\{\\rtf",
    "a web page": r"<!doctype html|<html",
    "XML, but not EndNote's": r"<\?xml|<rdf:|<mods",
    "the plain text of Web of Science": r"FN (?:Clarivate|Thomson|ISI)",
    "NoteExpress text": r"\{Reference Type\}",
}


def reader_for(text: str, name: str) -> Reader:
    """The reader of the format whose sign comes first. The name decides only where there is no sign."""
    if sign := _SIGNS.search(text):
        return _FORMATS[(sign.lastindex or 1) - 1].load()
    for what, start in _FOREIGN.items():
        if re.match(rf"\s*+(?:{start})", text, re.IGNORECASE):
            raise Unreadable(f"The file is {what}, which Trigpoint does not read. docs/inputs.md lists what it does.")
    suffix = PurePath(name).suffix.lower()
    return next((known for known in _FORMATS if suffix in known.suffixes.split()), TEXT).load()
