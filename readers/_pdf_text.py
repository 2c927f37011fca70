"""The rows of text on a PDF page, with where they stand. PDFium is asked about a few characters of each row only."""

import ctypes
import math
import re
import unicodedata
from statistics import median_high

import pypdfium2
from pypdfium2 import raw

from trigpoint.readers._pdf_layout import Figure, Row

# PDFium puts one of these in place of a hyphen at the end of a line, and runs the two lines together.
_HYPHENS = "\ufffe\x02"
_ROW = re.compile(rf"[^\s{_HYPHENS}][^\r\n{_HYPHENS}]*[{_HYPHENS}]?")
_LEADING_NUMBER = re.compile(r"\d{1,4} +(?=\S)")
_TRAILING_NUMBER = re.compile(r"(?<=\S) ?(\d{1,4})$")
_MAYBE_RAISED = re.compile(r"(?<=[^\W\d]|[.,;:)”’]) ?(\d{1,3}(?:[,–−-] ?\d{1,3}){0,20})(?!\d)")
_RAISED = str.maketrans("0123456789,–−-", "⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻⁻⁻", " ")

# TeX's older fonts draw an accent and its letter as two characters. Its T1 fonts can leave their own codes behind.
_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_ACCENT = f"[{''.join(_ACCENTS)}]"
_LOOSE_ACCENT = re.compile(
    rf"([cCsS]) ?¸ ?|(?:(?<=[^\W\d_])({_ACCENT}) ?|({_ACCENT}))([^\W\d_ˆˇ])| (?!`){_ACCENT}(?: (?=[,.;])|(?= |$))"
)
_CODES = str.maketrans(
    {
        "\x10": "“",
        "\x11": "”",
        "\x15": "–",
        "\x16": "—",
        "\x1b": "ff",
        "\x1c": "fi",
        "\x1d": "fl",
        "\x1e": "ffi",
        "\x1f": "ffl",
    }
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys(_HYPHENS, "-")
)


class _Characters:
    """A page's text, and the measures of its characters by their place in that text."""

    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self._page = page.raw
        self.text: str = page.get_text_range(errors="replace")
        if len(self.text) != page.count_chars():
            codes = (raw.FPDFText_GetUnicode(self._page, place) for place in range(page.count_chars()))
            self.text = "".join(chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes)

    def origin(self, place: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, place, x, y)
        return x.value, y.value

    def right(self, place: int) -> float:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, place, box)
        return float(box.right)

    def size(self, place: int) -> float:
        """As printed: some writers set every font at one point, and scale it."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page, place, matrix)
        return float(raw.FPDFText_GetFontSize(self._page, place)) * math.hypot(matrix.c, matrix.d)


def rows_of(page: pypdfium2.PdfTextPage) -> list[Row]:
    """The rows in the order in which the page draws them, which is the order of reading in nearly every PDF."""
    characters = _Characters(page)
    return [_row(characters, row.start(), row.start() + len(row[0].rstrip())) for row in _ROW.finditer(characters.text)]


def _row(characters: _Characters, start: int, end: int) -> Row:
    text = characters.text
    samples = [start + (end - start) * part // 4 for part in (1, 2, 3)]
    samples = [place for place in samples if text[place] != " "] or [start]
    size = max(map(characters.size, (start, *samples)))  # small capitals start at their full size
    baseline = median_high(characters.origin(place)[1] for place in samples)
    first = last = None
    if number := _LEADING_NUMBER.match(text, start, end):
        digits = number[0].strip()
        first = Figure(len(number[0]), characters.right(start + len(digits) - 1), characters.origin(number.end())[0])
    if number := _TRAILING_NUMBER.search(text, max(start, end - 6), end):
        last = _trailing_figure(characters, number, size)
    marked = _MAYBE_RAISED.sub(lambda digits: _raised(characters, digits, start, baseline, size), text[start:end])
    return Row(_readable(marked), characters.origin(start)[0], characters.right(end - 1), baseline, size, first, last)


def _trailing_figure(characters: _Characters, number: re.Match[str], size: float) -> Figure | None:
    left, text_right = characters.origin(number.start(1))[0], characters.right(number.start() - 1)
    if abs(left - text_right) < size / 2:
        return None
    return Figure(len(number[0]), characters.right(number.end() - 1), text_right)


def _raised(characters: _Characters, digits: re.Match[str], start: int, baseline: float, size: float) -> str:
    """Superscript numbers become superscript characters, so that citations can be told from other numbers."""
    lift = characters.origin(start + digits.start(1))[1] - baseline
    return digits[1].translate(_RAISED) if 0.2 * size < lift < 0.7 * size else digits[0]


def _readable(text: str) -> str:
    text = text.translate(_CODES)
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(_accented, text))
    return " ".join(text.split())


def _accented(match: re.Match[str]) -> str:
    if match[1]:
        return match[1] + _ACCENTS["¸"]
    # An accent that has strayed from its word can't be put back, and names are compared without accents anyway.
    return match[4].replace("ı", "i") + _ACCENTS[match[2] or match[3]] if match[4] else ""
