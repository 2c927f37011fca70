"""Nearly every PDF draws its text in the order of reading. This mends the page that draws across two columns."""

from bisect import bisect
from itertools import groupby, pairwise
from statistics import median

from trigpoint.readers._pdf_characters import Characters

Span = tuple[int, int]  # a row, as places in the page's text

_LEFT, _RIGHT, _ACROSS = range(3)
_LONG = 25  # characters; shorter rows may be line numbers or the cells of a table
_FEWEST_CROSSINGS = 8


def in_reading_order(characters: Characters, rows: list[Span]) -> list[Span]:
    middle = _middle(characters, [(start, end) for start, end in rows if end - start > _LONG])
    if middle is None:
        return rows
    pieces = [piece for row in rows for piece in _sided(characters, row, middle)]
    sides = [side for side, (start, end) in pieces if end - start > _LONG]
    crossings = sum(pair == (_RIGHT, _LEFT) for pair in pairwise(sides))
    if crossings < _FEWEST_CROSSINGS:
        return rows
    bands = groupby(pieces, lambda piece: piece[0] == _ACROSS)
    return [span for _, band in bands for _, span in sorted(band)]


def _middle(characters: Characters, rows: list[Span]) -> float | None:
    """Of the text, which is not always the page's. The outermost rows may stand in a margin."""
    if len(rows) < _FEWEST_CROSSINGS:
        return None
    lefts = sorted(characters.origin(start)[0] for start, _ in rows)
    rights = sorted(characters.right(end - 1) for _, end in rows)
    return (median(lefts[:7]) + median(rights[-7:])) / 2


def _sided(characters: Characters, row: Span, middle: float) -> list[tuple[int, Span]]:
    """The row with its side of the page, or its two halves if a gutter runs through it."""
    start, end = row
    if characters.right(end - 1) < middle:
        return [(_LEFT, row)]
    if characters.origin(start)[0] > middle:
        return [(_RIGHT, row)]
    drawn = [place for place in range(start, end) if characters.text[place] != " "]
    after = bisect(drawn, middle, key=lambda place: characters.origin(place)[0])
    if 0 < after < len(drawn):
        last, first = drawn[after - 1], drawn[after]
        if characters.origin(first)[0] - characters.right(last) > characters.size(first):
            return [(_LEFT, (start, last + 1)), (_RIGHT, (first, end))]
    return [(_ACROSS, row)]
