"""The forms in which a person's name is printed. The patterns here match shapes, not text: see `shapes`."""

import re
from typing import NamedTuple

from trigpoint.normalizers._name import Name
from trigpoint.normalizers._names import is_group
from trigpoint.readers._text.shapes import Shapes


class Byline(NamedTuple):
    """One reading of the authors. The rest of the reference starts at `end`."""

    form: str
    names: tuple[Name, ...]
    end: int
    more: bool = False
    edited: bool = False
    doubtful: bool = False  # its last words may as well be the first of the title


_ENDS = r'(?=[,;:./&e"Y~$(])'
_FAMILY = r"(?P<family>p{0,3}[WK](?:p{0,2}[WK]){0,3})"
_SUFFIX = r"(?:,?(?P<suffix>j))?"
# The stop of a last initial closes the list as well.
_AFTER_GIVEN = rf"(?:(?P<particle>p{{1,2}}){_ENDS})?{_SUFFIX}(?:{_ENDS}|(?<=[Ij]))"
_AFTER_FAMILY = rf"{_SUFFIX}(?:{_ENDS}|(?<=j))"
_INITIALS = rf"L{{0,3}}I(?:p?I){{0,4}}(?:L{_ENDS})?|L{{1,4}}|K"
_GIVEN = r'W{1,3}[IL]{0,3}|[IL]{1,2}W(?=[.Y(]|,?&[WI]|,")|[IL]{1,4}'

FAMILY_COMMA_INITIALS = re.compile(rf"{_FAMILY}(?:,?j)?,(?P<given>{_INITIALS}){_AFTER_GIVEN}")  # Quill, M. A.
FAMILY_COMMA_GIVEN = re.compile(rf"{_FAMILY},(?P<given>{_GIVEN}){_AFTER_GIVEN}")  # Quill, Mara A.
FAMILY_INITIALS = re.compile(rf"{_FAMILY}j?(?P<given>[KL]{{0,3}}I{{1,4}}|K|L{{1,4}}){_AFTER_GIVEN}")  # Quill MA
INITIALS_FAMILY = re.compile(rf"(?P<given>[ILK](?:p?[IL]){{0,4}}){_FAMILY}{_AFTER_FAMILY}")  # M. A. Quill
GIVEN_FAMILY = re.compile(rf"(?P<whole>[WILKG][WILKp]{{0,6}}[WK]|W(?!,[IL])){_AFTER_FAMILY}")  # Mara A. Quill
COMPANY = re.compile(r"(?P<whole>G)(?=[,;&])")

# Among sound names, a few words of any shape are a name too: in lower case, misprinted, or with a nickname.
_ODD_NAME = re.compile(r"(?P<whole>[WILKpx(]{1,6})(?=[,;](?:&[WI]{2,4}[.,Y(]|[WI]{2,4},[&We]))")
_SEPARATOR = re.compile(r"[,;]?~[,;]?&?|\.?[,;]?&,?|\.?[,;]|/")


class Run(NamedTuple):
    """Names in a row, and the separator before each."""

    matches: list[re.Match[str]]
    separators: list[str]


def match_run(letters: str, first: re.Pattern[str], other: re.Pattern[str]) -> Run:
    run = Run([], [])
    separator = ""
    match = first.match(letters) or COMPANY.match(letters)
    while match:
        run.matches.append(match)
        run.separators.append(separator)
        between = _SEPARATOR.match(letters, match.end())
        if not between:
            break
        separator = between[0]
        match = other.match(letters, between.end()) or COMPANY.match(letters, between.end())
        is_amid_names = other is GIVEN_FAMILY and len(run.matches) > 1 and "&" not in "".join(run.separators[-3:])
        if not match and is_amid_names:
            match = _ODD_NAME.match(letters, between.end())
    return run


def name_of(shapes: Shapes, match: re.Match[str]) -> Name:
    parts = {part: shapes.words(match.span(part)) for part, found in match.groupdict().items() if found}
    suffix = parts.get("suffix", "")
    if whole := parts.get("whole"):
        return Name(whole, suffix=suffix, form="group" if is_group(whole) or match.re is COMPANY else "whole")
    if is_group(written := shapes.words(match.span())):
        return Name(written, form="group")
    given = parts["given"]
    if match["given"] == "K":
        given = " ".join(f"{letter}." for letter in given if letter != "-")
    return Name(f"{parts.get('particle', '')} {parts['family']}".strip(), given, suffix)


def is_one_word(name: Name) -> bool:
    return name.form == "whole" and " " not in name.family
