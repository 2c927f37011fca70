"""Find the lists of references in a document."""

import re
from collections.abc import Sequence
from statistics import median

from trigpoint.readers._text.labels import is_first_label
from trigpoint.readers._text.likeness import is_caption, is_dated, is_reference, opens_reference
from trigpoint.readers._text.lines import Line, vocabulary_of
from trigpoint.readers._text.split import Reference, split_list

# Headings are matched without their spaces, which small capitals scatter through a word.
_NUMBERING = r"(?:\d{1,4}(?:\.\d\d?){0,2}\.?|[ivx]{1,4}\.?|[a-h]\.?|[一二三四五六七八九十]{1,2}、)?"
_LIST_HEADING = re.compile(
    rf"{_NUMBERING}(?:(?:selected?|supplementary|supplemental|additional|methods(?:-only)?|appendix|cited|listof)?"
    r"(?:references?|bibliography|literature)(?:cited|list|(?:and|&)(?:notes|links|footnotes))?|notesandreferences|"
    r"(?:works|sources)(?:cited|consulted)|literatur(?:verzeichnis)?|quellenverzeichnis|bibliogra(?:phie|f[ií]a|fie)|"
    r"r[ée]f[ée]rences(?:bibliographiques)?|refer[eê]ncias(?:bibliogr[aá]ficas)?|riferimentibibliografici|referenties|"
    r"literatura|kaynak(?:ça|lar)|(?:список)?литератур[аы]|(?:主要)?[参參]考(?:文[献獻]|资料|書目|书目)(?:\(?references\)?)?|"
    r"(?:引用)?文献|참고문헌)"
)
_END_HEADING = re.compile(
    rf"{_NUMBERING}(?:appendi(?:x|ces)|annex|anhang|acknowledge?ments?|supplementa(?:ry|l)|supportinginformation|"
    r"(?:figure|table)(?:s$|legends?|captions?)|affiliations?$|abouttheauthors?|authors?(?:contributions?|biograph|"
    r"information|’?s?’?address)|biograph(?:y|ies)|index$|(?:end|foot)?notes$|funding$|competinginterests?|"
    r"conflicts?ofinterest|dataavailability|(?:neurips)?(?:paper)?checklist|publisher.snote|附[录錄]|致谢|謝辞|作者简介)"
)
_DECORATION = re.compile(r"[\s#*_=:：\[\]【】■]+|\.$|\{[^{}]{0,40}\}")
_RULE = re.compile(r"[-=_*~]{3,}|\d{1,3}|(?i:page \d+(?: of \d+)?)|- ?\d{1,3} ?-")
_SUBHEADING = re.compile(r"(?i)#* ?(?:primary|secondary|other|online|books|articles|web|archival|printed)\b[^\d]{0,30}")

# Without a heading, each line labelled 1 may open the list. Only the last few are tried.
_TRIES = 12


def find_references(lines: Sequence[Line]) -> list[Reference]:
    """The references under every heading that announces some; or else those of a list that has no heading."""
    vocabulary = vocabulary_of(lines)
    headings = [index for index, line in enumerate(lines) if is_list_heading(line.text)]
    references = []
    for heading, end in zip(headings, [*headings[1:], len(lines)], strict=False):
        references += _list_at(lines[heading + 1 : end], vocabulary)
    return references or _without_heading(lines, vocabulary)


def is_list_heading(text: str) -> bool:
    return (
        len(text) < 60
        and not text[0].islower()
        and _LIST_HEADING.fullmatch(_bare(text)) is not None
        or _bare(text[:20]) == text == "references"
    )


def _bare(heading: str) -> str:
    return _DECORATION.sub("", heading).lower()


def _list_at(lines: Sequence[Line], vocabulary: frozenset[str]) -> list[Reference]:
    references, labelled = split_list(_up_to_next_section(lines), vocabulary)
    if not labelled:
        references = _while_references(references)
    sample = references[:40]
    return references if 3 * sum(is_reference(reference.text) for reference in sample) >= len(sample) else []


def _up_to_next_section(lines: Sequence[Line]) -> list[Line]:
    size = median(line.size for line in lines[:9]) if lines else 0
    kept: list[Line] = []
    for index, line in enumerate(lines):
        if _SUBHEADING.fullmatch(line.text) and line.gap or (_RULE.fullmatch(line.text) and line.gap and line.number):
            continue
        if kept and _opens_section(line, kept[-1], size) and not _list_resumes(lines[index + 1 : index + 80], kept):
            break
        if kept or not _RULE.fullmatch(line.text) or line.text.isdigit():
            kept.append(line)
    return kept


def _opens_section(line: Line, before: Line, size: float) -> bool:
    apart = line.gap or line.column != before.column
    if line.text.startswith("#") or (apart and line.size > 1.08 * size and not is_caption(line.text)):
        return True
    if len(line.text) > 80 or line.text[0].islower() or (is_dated(line.text) and "," in line.text):
        return False
    bare = _bare(line.text)
    heading = _END_HEADING.match(bare)
    return heading is not None and (apart or (len(bare) < heading.end() + 12 and not line.text.endswith(".")))


def _list_resumes(later: Sequence[Line], kept: list[Line]) -> bool:
    """Whether the next label in turn comes soon, so that what looked like a heading is part of a figure."""
    labels = (re.match(r"\[(\d{1,4})\] ", line.text) for line in reversed(kept[-15:]))
    last = next((int(label[1]) for label in labels if label), None)
    return last is not None and any(line.text.startswith(f"[{last + 1}] ") for line in later)


def _while_references(pieces: list[Reference]) -> list[Reference]:
    """An unlabelled list ends where its pieces stop reading as references. A lone odd one is kept."""
    kept: list[Reference] = []
    doubtful: list[Reference] = []
    for piece in pieces:
        if is_reference(piece.text):
            if len(doubtful) > 2 and not opens_reference(piece.text):
                break
            kept += [odd for odd in doubtful if len(doubtful) <= 2 and _may_be_reference(odd, bool(kept))]
            kept.append(piece)
            doubtful = []
        elif len(doubtful) < (6 if kept else 4):
            doubtful.append(piece)
        else:
            break
    return kept + [odd for odd in doubtful[:1] if kept and opens_reference(odd.text) and _is_short_entry(odd)]


def _may_be_reference(piece: Reference, within_list: bool) -> bool:
    if is_caption(piece.text) or len(piece.text.split()) < 3:
        return False
    return (
        opens_reference(piece.text)
        and "." in piece.text
        or (within_list and re.search(r"[.\d]", piece.text) is not None)
    )


def _is_short_entry(piece: Reference) -> bool:
    return len(piece.text) < 250 and piece.text.count(". ") > 0 and "@" not in piece.text


def _without_heading(lines: Sequence[Line], vocabulary: frozenset[str]) -> list[Reference]:
    firsts = [index for index, line in enumerate(lines) if is_first_label(line.text)]
    lists = [_list_at(lines[first:], vocabulary) for first in {*firsts[:1], *firsts[-_TRIES:]}]
    numbered = max((found for found in lists if found and found[0].label), key=_merit, default=[])
    if lines and lines[0].number is None:
        return numbered if len(numbered) > 1 else _longest_run(lines, vocabulary, least=4)
    bare = _list_at(lines, vocabulary)
    return max(numbered, bare, key=_merit) or _longest_run(lines, vocabulary, least=3)


def _merit(references: list[Reference]) -> tuple[int, int]:
    return sum(is_reference(reference.text) for reference in references[:200]), len(references)


def _longest_run(lines: Sequence[Line], vocabulary: frozenset[str], least: int) -> list[Reference]:
    """An unlabelled list after a manuscript, under a heading that is not known or under none."""
    opening = [
        index
        for index in range(max(1, len(lines) - 3000), len(lines))
        if (lines[index].gap or len(lines[index - 1].text) < 40) and _opens_run(lines, index)
    ]
    for first in opening[:_TRIES]:
        found = _list_at(lines[first:], vocabulary)
        if (
            sum(opens_reference(reference.text) and is_dated(reference.text) for reference in found[: least + 1])
            >= least
        ):
            return found
    return []


def _opens_run(lines: Sequence[Line], index: int) -> bool:
    text = " ".join(line.text for line in lines[index : index + 3])
    return is_dated(text) and opens_reference(lines[index].text) and is_reference(text)
