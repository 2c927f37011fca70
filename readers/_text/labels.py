"""Lists whose references carry labels: [1], 1., (1), [Knu84] or a bullet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trigpoint.readers._text.likeness import opens_reference
from trigpoint.readers._text.lines import Line


class Start(NamedTuple):
    """The line at which a reference starts, its label, and where on the line its text does."""

    index: int
    label: str | None = None
    offset: int = 0


_BRACKETED = re.compile(r"(?:[-*] )?\\?[\[［【〔] ?\^?(\d{1,5}) ?\\?[\]］】〕][.:]? ?")
_NUMBERED = (
    _BRACKETED,
    re.compile(r"(\d{1,4}) ?\\?[.．、](?: |$|(?=[^\W\d]))"),
    re.compile(r"[(（]?(\d{1,4})[)）]\.? ?"),
    re.compile(r"(\d{1,4})(?: |$|(?=[^\W\d_a-z]))"),
    re.compile(r"([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4}) ?"),
)
_KEYED = re.compile(
    r"\[(?![A-Z]{1,2}(?:/OL)?\]|(?i:online|internet|cited|accessed|crossref|pubmed))([^\W\d][^\[\]]{1,60})\] ?(?![.,;])"
)
_BULLET = re.compile(r"[•·▪◦●‣] ?|[-*+] (?![-*])")
_RUN_ON = re.compile(r"(?<=\S) ?(?=\[\d{1,4}\] ?[^\W\d])")

FROM_SUPERSCRIPT = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒", "0123456789-,")

# A title or a note may stand between the heading and the first label.
_LEAD_IN = 6


def labelled_starts(lines: Sequence[Line]) -> list[Start]:
    """The starts of a labelled list that opens at the top of these lines. None, if it has no labels."""
    runs = [_numbered_starts(lines, pattern) for pattern in _NUMBERED]
    runs.append([Start(n, key[1], key.end()) for n, line in enumerate(lines) if (key := _KEYED.match(line.text))])
    runs.append([Start(n, None, dot.end()) for n, line in enumerate(lines) if (dot := _BULLET.match(line.text))])
    runs = [run for run in runs if run and _opens_list(lines, run)]
    return min(runs, key=lambda run: (run[0].index, -len(run)), default=[])


def _opens_list(lines: Sequence[Line], run: list[Start]) -> bool:
    first = run[0]
    if first.index == 0:
        return True
    if first.index > _LEAD_IN or len(run) < 2:
        return False
    return first.label == "1" or not any(opens_reference(line.text) for line in lines[: first.index])


def is_first_label(text: str) -> bool:
    return any((label := pattern.match(text)) and _value(label) == 1 for pattern in _NUMBERED)


def _value(label: re.Match[str]) -> int:
    return int(label[1].translate(FROM_SUPERSCRIPT))


def _numbered_starts(lines: Sequence[Line], pattern: re.Pattern[str]) -> list[Start]:
    """A wrapped line can start with a number too, so a label must be the next in turn or have authors after it."""
    starts: list[Start] = []
    last = 0
    for index, line in enumerate(lines):
        if not starts and index > _LEAD_IN:
            break
        if not (label := pattern.match(line.text)):
            continue
        number, text = _value(label), line.text[label.end() :]
        if pattern is _BRACKETED:
            is_label = number == last + 1 or text[:1].isalpha() and not text[0].islower() or opens_reference(text)
        elif number == last + 1:
            is_label = not _is_taken_again(lines, index, pattern) and (
                bool(text) or not starts or _stands_alone(lines, starts)
            )
        else:
            is_label = (number <= last + 5 or not starts) and number < 1500 and opens_reference(text)
        if is_label:
            starts.append(Start(index, str(number), label.end()))
            last = number
    return starts


def _stands_alone(lines: Sequence[Line], starts: list[Start]) -> bool:
    return starts[0].offset == len(lines[starts[0].index].text)


def _is_taken_again(lines: Sequence[Line], index: int, pattern: re.Pattern[str]) -> bool:
    """Whether the same number, with a better claim to be the label, starts one of the next lines."""
    this, *later = (pattern.match(line.text) for line in lines[index : index + 4])
    rivals = [label for label in later if label and this and label[1] == this[1]]
    return bool(this and rivals) and not opens_reference(lines[index].text[this.end() if this else 0 :])


def with_a_line_for_each_label(lines: Sequence[Line]) -> Sequence[Line]:
    """Break up a list that was pasted as one paragraph: "[1] ... [2] ..."."""
    if not lines or not _BRACKETED.match(lines[0].text):
        return lines
    pieces = [(line, _RUN_ON.split(line.text)) for line in lines]
    at_starts = sum(_BRACKETED.match(line.text) is not None for line in lines)
    if sum(len(texts) - 1 for _, texts in pieces) < at_starts:
        return lines
    return [line._replace(text=text) for line, texts in pieces for text in texts]
