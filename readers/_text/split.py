"""Split a list into its references: by labels, by indents, by blank lines, or else by how its lines read."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from trigpoint.readers._text.joints import FINISHED, TAIL, is_finished, starts_by_reading
from trigpoint.readers._text.labels import Start, labelled_starts, with_a_line_for_each_label
from trigpoint.readers._text.likeness import (
    is_caption,
    is_dated,
    is_reference,
    is_surely_reference,
    is_table,
    opens_reference,
)
from trigpoint.readers._text.lines import Line, unwrap

# Points. Margins that hang punctuation or glyphs into them are uneven by less.
_ALIGNED = 2.5
_WIDEST_INDENT = 60
_WIDEST_LINE = 150  # characters
# A rule that is drawn for a repeated author leaves no text, so the line starts with what follows the authors.
_AFTER_A_RULE = re.compile(r"[,.] \S|(?:eds?\. )?\((?:1[5-9]|20)\d\d[a-z]?\)[.,:]? \S|and [A-Z]")


class Reference(NamedTuple):
    """One reference of a list, and the lines that it was made from."""

    label: str | None
    text: str
    lines: Sequence[Line]


def split_list(lines: Sequence[Line], vocabulary: frozenset[str]) -> tuple[list[Reference], bool]:
    """The references, and whether labels set them apart. Text after an unlabelled list is split along with it."""
    lines = with_a_line_for_each_label(lines)
    labelled = labelled_starts(lines)
    starts = labelled or [Start(index) for index in _outside_captions(lines, _unlabelled_starts(lines))]
    references: list[Reference] = []
    for start, following in pairwise([*starts, Start(len(lines))]):
        own = _own_lines(lines[start.place : following.place], is_last=following.place == len(lines))
        texts = [text for text in (own[0].text[start.offset :], *(line.text for line in own[1:])) if text]
        if texts:
            rule = "——— " if references and own[0].number is None and _AFTER_A_RULE.match(texts[0]) else ""
            references.append(Reference(start.label, rule + unwrap(texts, vocabulary), own))
    return references, bool(labelled)


def _own_lines(lines: Sequence[Line], is_last: bool) -> Sequence[Line]:
    """Without the table, footnote or closing text that stands between a reference and the next."""
    kept = [lines[0]]
    astray = False
    for before, line in pairwise(lines):
        if line.gap or line.column != before.column:
            resumed = not astray or line.column != before.column or (line.size > 0 and len(line.text) > 40)
            astray = not (resumed and _may_continue(kept, line, is_last or astray))
        if not astray:
            kept.append(line)
    return kept


def _may_continue(kept: Sequence[Line], line: Line, strict: bool) -> bool:
    """Whether a line after a space, or at the top of a column, can belong to the reference before it."""
    if is_caption(line.text) or abs(line.size - kept[-1].size) > 0.12 * line.size < abs(line.size - kept[0].size):
        return False
    if not is_finished(kept) or TAIL.match(line.text):
        return True
    hangs = line.column == kept[0].column and _ALIGNED < line.left - kept[0].left < _WIDEST_INDENT
    return not strict and (hangs or not line.gap)


def _unlabelled_starts(lines: Sequence[Line]) -> list[int]:
    if not lines:
        return []
    if _has_one_on_each_line(lines):
        return list(range(len(lines)))
    by_reading = starts_by_reading(lines)
    gaps = [index for index, line in enumerate(lines) if line.gap or index == 0]
    readings = [_starts_by_indent(lines, by_reading), _with_column_tops(lines, gaps, by_reading), by_reading]
    # Layout is the surer sign, so it is preferred unless it yields clearly fewer references.
    worth = [_worth(lines, starts) for starts in readings]
    fair = zip(readings, worth, (0.7, 0.85, 0), strict=True)
    return next(starts for starts, value, share in fair if starts and value >= share * max(worth))


def _outside_captions(lines: Sequence[Line], starts: list[int]) -> list[int]:
    """In a PDF, the further lines of a caption and the table under it start nothing, wherever they stand."""
    kept = starts[:1]
    for start in starts[1:]:
        line, caption = lines[start], lines[kept[-1]]
        if line.size and line.column == caption.column and is_caption(caption.text):
            text = " ".join(below.text for below in lines[start : start + 4])
            if (not line.gap or is_table(text)) and not is_surely_reference(text):
                continue
        kept.append(start)
    return kept


def _has_one_on_each_line(lines: Sequence[Line]) -> bool:
    """Text from a word processor is not wrapped: its lines are longer than a page is wide, or are whole references."""
    sample = [line.text for line in lines[:40]]
    if lines[0].number is None or any(line.left != lines[0].left for line in lines[:40] if line.text[0].islower()):
        return False
    whole = sum(is_dated(text) and opens_reference(text) for text in sample)
    return 3 * sum(len(text) > _WIDEST_LINE for text in sample) > len(sample) or whole > 0.75 * len(sample)


def _worth(lines: Sequence[Line], starts: list[int]) -> float:
    """How many of the first pieces are whole references, less scraps. What follows the list is left out."""
    sample = [start for start in starts if start < 400]
    value = best = 0.0
    for start, end in pairwise([*sample, min(len(lines), 400)] if sample else []):
        text = " ".join(line.text for line in lines[start : min(end, start + 30)])
        if is_reference(text) and opens_reference(text):
            value += 1 if FINISHED.search(text[-220:]) else 0.6
        elif text[0].islower() or text[0].isdigit():
            value -= 0.5 * (value > 0)
        best = max(best, value)
    return best


def _with_column_tops(lines: Sequence[Line], gaps: list[int], by_reading: list[int]) -> list[int]:
    """No space shows at the top of a column, so there the words decide."""
    tops = {index for index in by_reading if index and lines[index].column != lines[index - 1].column}
    return sorted({*gaps, *tops})


def _starts_by_indent(lines: Sequence[Line], by_reading: list[int]) -> list[int]:
    """Hanging lines, or indented first lines: whichever way the lines that read as starts lie."""
    columns: dict[int, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        columns[line.column].append(index)
    step = _usual_step(lines, by_reading)
    if not step:
        return []
    margins = {column: _margin([lines[n].left for n in indexes], step) for column, indexes in columns.items()}
    known = {round(margin) for margin in margins.values() if margin is not None}
    read = set(by_reading)
    starts = {0}
    for column, indexes in columns.items():
        margin = margins[column]
        for index in indexes:
            left = lines[index].left
            near = [margin] if margin is not None else [m for m in known if abs(m - left) < abs(step) + _ALIGNED]
            at_margin = any(abs(left - m) < _ALIGNED for m in near) if near else index in read
            past_indent = margin is not None and left > margin + abs(step) + _ALIGNED
            if at_margin or (past_indent and _AFTER_A_RULE.match(lines[index].text)):
                starts.add(index)
    return sorted(starts)


def _usual_step(lines: Sequence[Line], by_reading: list[int]) -> float:
    """How far a reference's second line lies to the right of its first."""
    steps = Counter(
        round(lines[start + 1].left - lines[start].left)
        for start, end in pairwise([*by_reading, len(lines)][:60])
        if end > start + 1 and lines[start].column == lines[start + 1].column
    )
    step = steps.most_common(1)[0][0] if steps else 0
    return step if _ALIGNED < abs(step) < _WIDEST_INDENT else 0


def _margin(lefts: list[float], step: float) -> float | None:
    """Where a column's first lines stand, if it shows both kinds of line."""
    firsts = [a for a, b in pairwise(lefts) if abs(b - a - step) < _ALIGNED]
    firsts += [b for a, b in pairwise(lefts) if abs(a - b - step) < _ALIGNED]
    return Counter(round(left) for left in firsts).most_common(1)[0][0] if firsts else None
