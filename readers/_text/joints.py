"""Where one reference ends and the next starts, by the words alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

from trigpoint.readers._text.likeness import is_dated, is_reference, opens_reference, surely_opens_reference
from trigpoint.readers._text.lines import Line, continues_link
from trigpoint.readers._text.links import ends_in_link
from trigpoint.readers._text.words import CONFERENCE, YEAR

FINISHED = re.compile(r"(?:[.?。．)\]\d]|(?:https?:|www\.|doi)\S{1,200})$")
TAIL = re.compile(r"(?i)https?:|doi|url|available|arxiv|in:? (?-i:[A-Z])|\(?\d{4}\b|[^\W\d]{1,30},? \d")
_STILL_NAMES = re.compile(r"(?:(?<![\w./-])(?:[A-Z]|[Ii]n|and|by|eds?|pp?|vol)[.:]?|[,&;:–-])$")
_ENDS_IN_DATE = re.compile(rf"\b{YEAR}[a-z]?\.$")
_GROUP_AND_TITLE = re.compile(r"\w[\w-]{1,20}(?: [A-Z]\w{1,20}){0,2}\. [A-Z][^\s.]{1,30} \w")


def starts_by_reading(lines: Sequence[Line]) -> list[int]:
    starts = [0]
    for index in range(1, len(lines)):
        if _is_start(lines, index, lines[max(starts[-1], index - 12) : index]):
            starts.append(index)
    return starts


def is_finished(lines: Sequence[Line]) -> bool:
    return FINISHED.search(lines[-1].text[-220:]) is not None and _may_be_finished(lines)


def _may_be_finished(lines: Sequence[Line]) -> bool:
    return not _STILL_NAMES.search(lines[-1].text[-8:]) and any(is_dated(line.text) for line in lines[-12:])


def _is_start(lines: Sequence[Line], index: int, so_far: Sequence[Line]) -> bool:
    """A reference starts where authors follow one that is finished. Some styles end theirs with no stop."""
    text, before = " ".join(line.text[:160] for line in lines[index : index + 2]), so_far[-1].text
    if lines[index].gap:
        is_scrap = not is_reference(" ".join(line.text for line in so_far))
        if is_finished(so_far) or (is_scrap and opens_reference(text)):
            return True
    if text[0].isupper() and _may_be_finished(so_far) and surely_opens_reference(text):
        return True
    if not is_finished(so_far) or _goes_on(before, text):
        return False
    is_group = _ENDS_IN_DATE.search(before[-9:]) and _GROUP_AND_TITLE.match(text) and not TAIL.match(text)
    return bool(is_group or opens_reference(text)) and _holds_a_reference(lines, index)


def _goes_on(before: str, text: str) -> bool:
    """The rest of an address, or a source, can look like an author."""
    link, word = before[-250:].rpartition(" ")[2], text.partition(" ")[0]
    if ends_in_link(link) and link[-1] in "/-." and continues_link(link, word.rstrip(",")) and not word.istitle():
        return True
    return text.startswith("In ") or (not before.endswith(".") and CONFERENCE.match(text) is not None)


def _holds_a_reference(lines: Sequence[Line], index: int) -> bool:
    """A place or a publisher can look like an author, but then the next reference follows before any date."""
    for line, following in pairwise([*lines[index : index + 12], None]):
        if line and is_dated(line.text):
            return True
        if line and following and line.text.endswith(".") and len(line.text) < 45 and opens_reference(following.text):
            return False
    return len(lines) > index + 12
