"""From the rows on a PDF's pages to the lines of its text: no line numbers or running heads, and columns marked."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from trigpoint.readers._pdf_heads import without_running_heads
from trigpoint.readers._pdf_line_numbers import without_line_numbers
from trigpoint.readers._pdf_rows import Page, Row
from trigpoint.readers._text.lines import Line

_RAISED = str.maketrans("0123456789,–-", "⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻⁻", " ")
_GAP = 1.2  # points more than the usual distance between lines


def lay_out(pages: list[Page]) -> list[Line]:
    pages = [[row for row in _joined(page) if not _is_ornament(row)] for page in without_line_numbers(pages)]
    return list(_lines(without_running_heads(pages)))


def _is_ornament(row: Row) -> bool:
    """Crop marks stand outside the running heads, and would hide them."""
    return all(unicodedata.category(sign) in ("So", "Zs") for sign in row.text)


def _joined(page: Page) -> Page:
    """PDFium breaks a line at a superscript, an accent or a wide space."""
    rows: Page = []
    for row in page:
        before = rows[-1] if rows else None
        size = max(row.size, before.size) if before else 0
        if before and abs(row.baseline - before.baseline) < 0.6 * size and -size < row.left - before.right < 6 * size:
            rows[-1] = _join(before, row)
        else:
            rows.append(row)
    return rows


def _join(before: Row, row: Row) -> Row:
    text = row.text
    if row.baseline - before.baseline > 0.2 * before.size and re.fullmatch(r"[\d, –-]+", text):
        text = text.translate(_RAISED)
    space = " " if row.left - before.right > 0.12 * row.size else ""
    main = before if len(before.text) > len(text) else row
    italics = before.italics + row.italics
    return Row(before.text + space + text, before.left, row.right, main.baseline, main.size, italics=italics)


def _lines(pages: list[Page]) -> Iterator[Line]:
    leading = _usual_leading(pages)
    column = 0
    for page in pages:
        before = None
        for row in page:
            drop = before.baseline - row.baseline if before else 0
            if before is None or drop < -2 * row.size or (row.left > before.right and len(row.text) > 30):
                column += 1
            gap = drop > leading.get(round(row.size), 1.2 * row.size) + _GAP
            yield Line(row.text, None, row.left, gap, row.size, column, row.italics)
            before = row


def _usual_leading(pages: list[Page]) -> dict[int, float]:
    """For each size of type, the distance from a full line to the next."""
    drops: dict[int, Counter[float]] = defaultdict(Counter)
    for page in pages:
        for row, below in pairwise(page):
            drop = row.baseline - below.baseline
            if 0.8 * row.size < drop < 3 * row.size and len(row.text) > 30 and not row.text.endswith("."):
                drops[round(row.size)][round(2 * drop) / 2] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in drops.items()}
