"""Drop running heads and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from trigpoint.readers._pdf_rows import Page, Row


def without_running_heads(pages: list[Page]) -> list[Page]:
    """Drop the heights at the pages' edges at which mostly the same words, or numbers alone, come again."""
    bands: dict[int, list[str]] = defaultdict(list)
    edges = [_edge_rows(page) for page in pages]
    for edge in edges:
        for row in edge:
            bands[round(row.baseline)].append(_words(row))
    heights = set()
    for height, texts in bands.items():
        repeated = sum(count for text, count in Counter(texts).items() if count > 1 or not text)
        if 2 * repeated > len(texts):
            heights.add(height)
    kept = []
    for page, edge in zip(pages, edges, strict=True):
        heads = {row for row in edge if round(row.baseline) in heights or _is_lone_head(row, page)}
        body = [row.baseline for row in page if row not in heads]
        # A line of the text can stand at such a height by chance. Then its words are its own, and text surrounds it.
        own = (row for row in heads if _words(row) and bands[round(row.baseline)].count(_words(row)) == 1)
        heads -= {row for row in own if body and min(body) + 2 < row.baseline < max(body) - 2}
        kept.append([row for row in page if row not in heads])
    return kept


def _words(row: Row) -> str:
    return re.sub(r"[\d\s]+|^[ivx]+$", "", row.text)


def _edge_rows(page: Page) -> set[Row]:
    """The outermost rows, where space sets them off from the text."""
    rows: set[Row] = set()
    upwards = sorted(page, key=lambda row: row.baseline)
    for inwards in (upwards[:8], upwards[:-9:-1]):
        heights = 0
        for place, (row, inner) in enumerate(pairwise(inwards), 1):
            distance = abs(row.baseline - inner.baseline)
            heights += distance > 2
            if distance > 1.45 * max(row.size, 8) and heights <= 3:
                rows.update(inwards[:place])
    return rows


def _is_lone_head(row: Row, page: Page) -> bool:
    """In a short paper a running head may come only once. It is the top row, with the page's number at one end."""
    is_top = all(other.baseline < row.baseline + 2 for other in page)
    if not is_top or "eferences" in row.text or not re.search(r"^\d{1,4}(?: |$)|(?<![,.:;–-]) \d{1,3}$", row.text):
        return False
    label = re.match(r"(\d{1,4}) ", row.text)
    if label and row.text.endswith(".") and any(other.text.startswith(f"{int(label[1]) + 1} ") for other in page):
        return False
    below = max((other.baseline for other in page if other.baseline < row.baseline - 2), default=0)
    # On a double-spaced page every line stands apart, and the first may open with its label.
    drops = [drop for upper, lower in pairwise(page) if (drop := upper.baseline - lower.baseline) > 2]
    usual = median(drops) if len(drops) > 2 and not row.text.isdecimal() else 0
    return row.baseline - below > max(2 * row.size, 1.1 * usual)
