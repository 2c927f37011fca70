"""The text and the field codes of a Word document's parts."""

from collections import Counter
from dataclasses import dataclass, field

from trigpoint.readers._xml import Element

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = "{http://purl.oclc.org/ooxml/wordprocessingml/main}"
# Tracked deletions, the second copy of a text box, and the readings over Chinese and Japanese characters.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPr"})
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SUPERSCRIPT = str.maketrans("0123456789-–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


@dataclass
class FieldCode:
    """What a reference manager hid behind a citation or a bibliography."""

    line: int
    code: list[str] = field(default_factory=list)
    data: str = ""  # base64, where EndNote puts a long citation
    end: int = 0  # the line that its visible text ends on


class Body:
    """The paragraphs of a document, one a line, and its fields."""

    def __init__(self, numbering: Element | None) -> None:
        self.lines: list[list[str]] = [[]]
        self.fields: list[FieldCode] = []
        self._open: list[FieldCode] = []
        self._numbered = _numbered_lists(numbering) if numbering is not None else set()
        self._counts: Counter[str] = Counter()

    def add(self, element: Element) -> None:
        name = _name(element)
        if name in _UNSEEN:
            return
        if name == "p":
            self._number(element)
        elif name == "t":
            self.lines[-1].append(_shown(element))
        elif name in _CHARACTERS:
            self._character(_CHARACTERS[name])
        else:
            self._field(name, element)
        whole = self._whole_field(name, element)
        for child in element:
            self.add(child)
        if whole:
            whole.end = len(self.lines) - (not self.lines[-1])
        if name == "p":
            self.lines.append([])

    def _character(self, character: str) -> None:
        if character == "\n":
            self.lines.append([])
        else:
            self.lines[-1].append(character)

    def _field(self, name: str, element: Element) -> None:
        """A field runs from one mark to another, across runs and paragraphs, and may hold further fields."""
        mark = _attribute(element, "fldCharType") if name == "fldChar" else None
        if mark == "begin":
            self._open.append(FieldCode(len(self.lines)))
            self.fields.append(self._open[-1])
        elif not self._open:
            return
        elif mark == "end":
            self._open.pop().end = len(self.lines) - (not self.lines[-1])
        elif name == "instrText":
            self._open[-1].code.append(element.text or "")
        elif name == "fldData":
            self._open[-1].data = element.text or ""

    def _whole_field(self, name: str, element: Element) -> FieldCode | None:
        """A field that is one element: a simple field, or the content control that Mendeley Cite uses."""
        if name == "fldSimple":
            code = _attribute(element, "instr")
        elif name == "sdt":
            code = _attribute(element.find("{*}sdtPr/{*}tag"), "val")
        else:
            return None
        self.fields.append(FieldCode(len(self.lines), [code]))
        return self.fields[-1]

    def _number(self, paragraph: Element) -> None:
        """Word's automatic numbers are not in the text, and citations refer to them."""
        numbering = paragraph.find("{*}pPr/{*}numPr")
        if numbering is None or _attribute(numbering.find("{*}ilvl"), "val") not in ("", "0"):
            return
        list_id = _attribute(numbering.find("{*}numId"), "val")
        if list_id in self._numbered:
            self._counts[list_id] += 1
            self.lines[-1].append(f"{self._counts[list_id]}. ")


def _shown(text: Element) -> str:
    """A raised number is written raised, or a citation would run into the word before it."""
    words = (text.text or "").replace("\r", " ").replace("\n", " ")
    run = text.getparent()
    raised = run is not None and _attribute(run.find("{*}rPr/{*}vertAlign"), "val") == "superscript"
    return words.translate(_SUPERSCRIPT) if raised and not words.strip("0123456789-–, ") else words


def _numbered_lists(numbering: Element) -> set[str]:
    decimal = {
        _attribute(style, "abstractNumId")
        for style in numbering.iterfind("{*}abstractNum")
        if _attribute(style.find("{*}lvl/{*}numFmt"), "val") == "decimal"
    }
    lists = numbering.iterfind("{*}num")
    return {_attribute(one, "numId") for one in lists if _attribute(one.find("{*}abstractNumId"), "val") in decimal}


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(_W + name) or element.get(_STRICT + name) or ""
