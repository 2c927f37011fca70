"""Drop the numbers that a manuscript prints beside its lines."""

import re
from collections import Counter
from itertools import pairwise

from trigpoint.readers._pdf_rows import Page, Row

_FEWEST_LINE_NUMBERS = 8


def without_line_numbers(pages: list[Page]) -> list[Page]:
    """Line numbers stand one above another in a margin, where no text ever reaches. Labels have text above them."""
    counts = Counter(_slot(right) for page in pages for row in page for right in _number_edges(row))
    spans = [_text_span(row) for page in pages for row in page if len(row.text) > 30]

    def is_clear(slot: int, numbers: int) -> bool:
        return 10 * sum(left < 4 * slot - 3 < right for left, right in spans) < numbers

    margins = {
        near
        for slot, count in counts.most_common(12)
        if count >= _FEWEST_LINE_NUMBERS and is_clear(slot, count)
        for near in _near(slot)
        if is_clear(near, count)  # the numbers of a plot's axis can stand in the margin, just left of the labels
    }
    # A last page may have too few numbers to show where they stand.
    counted = pairwise([set[int](), *map(_counted_slots, pages)])
    return [_unnumbered_page(page, margins.union(*slots)) for page, slots in zip(pages, counted, strict=True)]


def _counted_slots(page: Page) -> set[int]:
    """Line numbers can stand where wider text reaches. Unlike labels, they break sentences or count in fives."""
    signs: Counter[int] = Counter()
    last = 0
    for row in page:
        if row.first and (numbered := re.match(r"(\d+) (.)", row.text)):
            number, slot = int(numbered[1]), _slot(row.first.right)
            if number == last + 1 and numbered[2].islower():
                signs[slot] += 1
            elif number == last + 5 and number % 5 == 0:
                signs[slot] += 3
            last = number
    return {near for slot, count in signs.items() if count >= _FEWEST_LINE_NUMBERS for near in _near(slot)}


def _unnumbered_page(page: Page, margins: set[int]) -> Page:
    return [kept for row in page if (kept := _unnumbered(row, margins))]


def _near(slot: int) -> range:
    return range(slot - 1, slot + 2)


def _slot(x: float) -> int:
    return round(x / 4)


def _number_edges(row: Row) -> list[float]:
    return [row.right] if row.text.isdecimal() else [figure.right for figure in (row.first, row.last) if figure]


def _text_span(row: Row) -> tuple[float, float]:
    return row.first.text_edge if row.first else row.left, row.last.text_edge if row.last else row.right


def _unnumbered(row: Row, margins: set[int]) -> Row | None:
    if row.text.isdecimal() and not row.last:
        return None if _slot(row.right) in margins else row
    # LaTeX can put the first number of a column on the wrong side of it.
    is_astray = row.last and margins and row.last.right - row.last.text_edge > 4 * row.size
    if row.last and (is_astray or _slot(row.last.right) in margins):
        row = row._replace(text=row.text[: -row.last.length].rstrip(), right=row.last.text_edge)
    if row.first and _slot(row.first.right) in margins:
        row = row._replace(text=row.text.partition(" ")[2], left=row.first.text_edge)
    return row if row.text else None
