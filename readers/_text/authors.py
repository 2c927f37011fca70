"""The ways in which the start of a reference can be read as its authors."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trigpoint.normalizers._name import Name
from trigpoint.normalizers._names import is_group
from trigpoint.readers._text.shapes import Shapes, shapes_of
from trigpoint.readers._text.words import CJK, YEAR


class Byline(NamedTuple):
    """One reading of the authors. The rest of the reference starts at `end`."""

    form: str
    names: tuple[Name, ...]
    end: int
    more: bool = False
    edited: bool = False
    doubtful: bool = False  # its last words may as well be the first of the title


# These patterns match shapes, not text: see `shapes`.
_FAMILY = r"(?P<family>p{0,3}[WK](?:p{0,2}[WK]){0,3})"
_SUFFIX = r"(?:,?(?P<suffix>j))?"
_ENDS = r'(?=[,;:./&e"Y~$(])'
_ENDS_OR_STOPPED = rf"(?:{_ENDS}|(?<=[Ij]))"
_FAMILY_COMMA_INITIALS = re.compile(
    rf"{_FAMILY}(?:,?j)?,(?P<given>L{{0,3}}I(?:p?I){{0,4}}(?:L{_ENDS})?|L{{1,4}}|K)(?:(?P<particle>p{{1,2}}){_ENDS})?"
    rf"{_SUFFIX}{_ENDS_OR_STOPPED}"
)
_FAMILY_INITIALS = re.compile(
    rf"{_FAMILY}j?(?P<given>[KL]{{0,3}}I{{1,4}}|K|L{{1,4}})(?:(?P<particle>p{{1,2}}){_ENDS})?{_SUFFIX}{_ENDS_OR_STOPPED}"
)
_FAMILY_COMMA_GIVEN = re.compile(
    rf"{_FAMILY},(?P<given>W{{1,3}}[IL]{{0,3}}|[IL]{{1,2}}W(?=[.Y(]|,?&[WI]|,\")|[IL]{{1,4}})(?:(?P<particle>p{{1,2}}){_ENDS})?"
    rf"{_SUFFIX}{_ENDS_OR_STOPPED}"
)
_INITIALS_FAMILY = re.compile(rf"(?P<given>[ILK](?:p?[IL]){{0,4}}){_FAMILY}{_SUFFIX}(?:{_ENDS}|(?<=j))")
_GIVEN_FAMILY = re.compile(rf"(?P<whole>[WILK][WILKp]{{0,6}}[WK]|W(?!,[IL])){_SUFFIX}(?:{_ENDS}|(?<=j))")
# Among sound names, a few words of any shape are a name too: in lower case, misprinted, or with a nickname.
_ODD_NAME = re.compile(r"(?P<whole>[WILKpx(][WILKpx(]{0,5})(?=[,;])")
_COMPANY = re.compile(r"(?P<whole>G)(?:,:)?(?=[,;&])")
_SEPARATOR = re.compile(r"[,;]?~[,;]?&?|\.?[,;]?&,?|\.?[,;]|/")
_ET_AL = re.compile(r"\.?[,;/]?&?e|,?~")
_BY_INITIALS = re.compile(r"[IL]+p*W+|p*W+,[IL]+")
_DATE_OR_QUOTE = re.compile(r'[.,:]?(?:\(?Y|")')

# Each form: how its first name is written, and how the others are. Of two that read as far, the earlier wins.
_FORMS = (
    ("family-comma-initials", _FAMILY_COMMA_INITIALS, _FAMILY_COMMA_INITIALS),
    ("family-initials", _FAMILY_INITIALS, _FAMILY_INITIALS),
    ("initials-family", _INITIALS_FAMILY, _INITIALS_FAMILY),
    ("first-inverted", _FAMILY_COMMA_INITIALS, _INITIALS_FAMILY),
    ("given-family", _GIVEN_FAMILY, _GIVEN_FAMILY),
    ("family-comma-given", _FAMILY_COMMA_GIVEN, _FAMILY_COMMA_GIVEN),
    ("first-inverted", _FAMILY_COMMA_GIVEN, _GIVEN_FAMILY),
)

_STRICT_FORMS = ("family-comma-initials", "family-initials", "initials-family")
_ANY_NAME = (_COMPANY, _FAMILY_COMMA_INITIALS, _FAMILY_INITIALS, _GIVEN_FAMILY)
# Up to two short words of another language may stand for "and" or "et al.".
_NAMES = r"(?:[WILKGpj,;/&e]|(?<=[KL])\.)"
_FOREIGN_JOINT = re.compile(r"[a-z]{1,3}\.|(?:a|en|ja|ve|és|und)\b")
_NAMES_UP_TO_DATE = re.compile(rf"""{_NAMES}+(?=[.:]?(?:\(?Y|"))|{_NAMES}+(?:x\.?{_NAMES}*){{1,2}}(?=,"|\(Y)""")

_COLLABORATION = re.compile(
    r" ?[(\[](?![^()\[\]]{0,60}\d{4}[a-z]?[)\]])[^()\[\]]{0,60}(?:[Cc]ollab\w*\.?|Team|Group|[A-Z]{2}\w{0,9})[)\]]"
)
_LAST_GROUP = re.compile(
    r"[,;]? (?:(?:and|&|for|on behalf of) )?(?:the )?(?P<name>[A-Z](?:[^\s.,:]{1,30} ){1,12}"
    r"(?:Group|Consortium|Collaborat(?:ion|ors|ive)|Investigators|Team|Committee|Network|Initiative))(?=[.,:]| \()"
)
_EDITORS = re.compile(
    r"[.,]? ?(?:\((?i:eds?|editors?|hrsg|hg|dir|coord|org)\.?\)|(?:[Ee]ds?\.|[Ee]ditors?(?=[.,:]| \()))"
)
_GROUP = re.compile(rf"(?P<name>(?>[^.(\"“,:]|(?<=\b[A-Z])\.|\([A-Z][\w-]{{1,12}}\)){{2,150}}?)"
                    rf"(?=(?P<dated>[.,]? \(?(?:{YEAR}[a-z]?[.,):]|n\.d\.))|\. |[,:] [\"“A-Z])")  # fmt: skip
_DATED_GROUP = re.compile(
    rf"(?P<name>(?>[^.(\"“]|(?<=\b[A-Z])\.|\.(?=\w)){{2,150}}?)(?=\. {YEAR}[a-z]?\. |\.? \({YEAR})"
)
_CJK_NAME = rf"[{CJK}][{CJK}·]{{0,24}}(?: [{CJK}]{{1,4}}(?![{CJK}]))?"
_CJK_AUTHORS = re.compile(rf"{_CJK_NAME}(?: ?[,;・&] ?{_CJK_NAME})*")
_CJK_ET_AL = re.compile(r",? ?(?:等人?|ほか|他|외)$")
_CJK_ROLE = re.compile(r"(?:主编|编著|編著|,? ?[编編著])$")


def read_bylines(text: str) -> list[Byline]:
    """Every reading of the authors, the likeliest first. What follows them decides which is right."""
    if cjk := _CJK_AUTHORS.match(text):
        return list(_cjk_bylines(cjk))
    shapes = shapes_of(text)
    people = [byline for form in _FORMS for byline in _personal_bylines(shapes, *form)]
    bylines = [*people, *_mixed_bylines(shapes), *_group_bylines(text, {byline.form for byline in people})]

    def rank(byline: Byline) -> tuple[int, int, int]:
        rivals = [other.end for other in people if byline.doubtful and not other.doubtful and other.form != byline.form]
        end = min(byline.end, max(rivals) - 1) if rivals else byline.end
        return -end, sum(map(_is_one_word, byline.names)), -len(byline.names)

    return sorted(bylines, key=rank)


def is_names(text: str) -> bool:
    """Whether words that were taken for a title are the rest of a list of names."""
    letters = shapes_of(text[:200]).letters
    return re.match(r"[&e]|[WKp]{1,3},?[IL]+[,;&]|[WKp]{1,3},[IL]+\$|[IL]+\$", letters) is not None


def _is_one_word(name: Name) -> bool:
    return name.form == "whole" and " " not in name.family


def _personal_bylines(shapes: Shapes, form: str, first: re.Pattern[str], other: re.Pattern[str]) -> Iterator[Byline]:
    matches, separators = _match_names(shapes.letters, first, other)
    if first is _FAMILY_COMMA_GIVEN and re.match("WW,WW,WW", shapes.letters):
        return
    names = [_name(shapes, match) for match in matches]
    cut = next((place for place, separator in enumerate(separators) if "~" in separator), None)
    for count in _likely_counts(separators, form):
        after = matches[count - 1].end()
        et_al = _ET_AL.match(shapes.letters, after)
        if not et_al and not _may_end_list(shapes.letters, after, names[count - 1], separators[count - 1]):
            continue
        end = shapes.ends[(et_al.end() if et_al else after) - 1]
        kept = tuple(names[: min(count, cut or count)])
        closed = et_al or "&" in separators[count - 1] or _DATE_OR_QUOTE.match(shapes.letters, after)
        if closed and any(map(_is_one_word, names[1:count])):
            closed = None
        changes_form = _BY_INITIALS.fullmatch(matches[0][0]) and not re.search("[IL]", matches[count - 1][0])
        doubtful = form not in _STRICT_FORMS and (shapes.letters[after] in ":;" or bool(changes_form and not closed))
        byline = Byline(form, kept, end, more=bool(et_al) or len(kept) < count, doubtful=doubtful)
        yield _with_trailers(shapes.text, byline)


def _mixed_bylines(shapes: Shapes) -> Iterator[Byline]:
    """Names in no one form, as people type them. Only a date or a quoted title shows where such a list ends."""
    head = _NAMES_UP_TO_DATE.match(shapes.letters)
    if not head or re.search(r"[WK]{4}|[IL],?W{2,3},?$", head[0]) or not re.search("[IL,K]", head[0]):
        return
    if not all(_FOREIGN_JOINT.match(shapes.text, shapes.starts[word.start()]) for word in re.finditer("x", head[0])):
        return
    names = []
    place = 0
    while place < head.end():
        match = next((found for form in _ANY_NAME if (found := form.match(shapes.letters, place))), None)
        if match:
            names.append(_name(shapes, match))
        place = match.end() if match else place + 1
    if names:
        yield Byline(
            "mixed",
            tuple(names),
            shapes.ends[len(head[0].rstrip(",;.")) - 1],
            more=re.search(r"e|x\.", head[0]) is not None,
        )


def _match_names(letters: str, first: re.Pattern[str], other: re.Pattern[str]) -> tuple[list[re.Match[str]], list[str]]:
    """The names in a row, and the separator before each."""
    matches: list[re.Match[str]] = []
    separators: list[str] = []
    separator = ""
    match = first.match(letters) or _COMPANY.match(letters)
    while match:
        matches.append(match)
        separators.append(separator)
        between = _SEPARATOR.match(letters, match.end())
        if not between:
            break
        separator = between[0]
        match = other.match(letters, between.end()) or _COMPANY.match(letters, between.end())
        if not match and other is _GIVEN_FAMILY and "&" not in "".join(separators[-3:]):
            match = _odd_name(letters, between.end())
    return matches, separators


def _odd_name(letters: str, place: int) -> re.Match[str] | None:
    odd = _ODD_NAME.match(letters, place)
    is_amid_names = odd and re.match(r"[,;](?:&[WI]{2,4}[.,Y(]|[WI]{2,4},[&We])", letters[odd.end() : odd.end() + 9])
    return odd if is_amid_names and letters[:place].count(",") > 1 else None


def _likely_counts(separators: list[str], form: str) -> list[int]:
    """How many of the names may be authors. The words of a title can look like more names."""
    closing = [count for count, separator in enumerate(separators, 1) if "&" in separator or "~" in separator]
    if not closing:
        counts = [len(separators), len(separators) - 1, len(separators) - 2, 1]
    elif form in ("given-family", "first-inverted") and len(closing) < len(separators) - 1:
        counts = [closing[-1] if closing[0] == 2 and "," in separators[1] else closing[0], closing[0], 1]
    else:
        counts = [len(separators) if form != "given-family" else closing[-1], closing[0], 1]
    return [count for count in dict.fromkeys(counts) if 0 < count <= len(separators)]


def _may_end_list(letters: str, after: int, last: Name, separator: str) -> bool:
    if letters[after] in "&/" or (letters[after] == "(" and letters[after + 1] == "W" and last.form == "whole"):
        return False
    return not _is_one_word(last) or "&" in separator


def _name(shapes: Shapes, match: re.Match[str]) -> Name:
    parts = {part: shapes.words(match.span(part)) for part, found in match.groupdict().items() if found}
    suffix = parts.get("suffix", "")
    if whole := parts.get("whole"):
        return Name(whole, suffix=suffix, form="group" if is_group(whole) or match[0][0] == "G" else "whole")
    if is_group(written := shapes.words(match.span())):
        return Name(written, form="group")
    given = parts["given"]
    if match["given"] == "K":
        given = " ".join(f"{letter}." for letter in given if letter != "-")
    return Name(f"{parts.get('particle', '')} {parts['family']}".strip(), given, suffix)


def _with_trailers(text: str, byline: Byline) -> Byline:
    """Take in a collaboration, a study group or "(eds.)" after the names."""
    if collaboration := _COLLABORATION.match(text, byline.end):
        byline = byline._replace(end=collaboration.end())
    elif text[byline.end : byline.end + 1] in ",;" and (group := _LAST_GROUP.match(text, byline.end)):
        if ";" in group[0] or group.start("name") - group.start() > 2 or text[group.end() :].startswith((". (", " (")):
            names = byline.names if byline.more else (*byline.names, Name(group["name"], form="group"))
            byline = byline._replace(names=names, end=group.end())
    if editors := _EDITORS.match(text, byline.end):
        byline = byline._replace(end=editors.end(), edited=True)
    return byline


def _group_bylines(text: str, forms: set[str]) -> Iterator[Byline]:
    """An organisation as the author. `forms` are those in which the same words also read as people."""
    dated = _DATED_GROUP.match(text)
    if dated and "family-comma-initials" not in forms and _is_long_group(dated["name"]):
        yield Byline("group", (Name(dated["name"], form="group"),), dated.end())
    match = _GROUP.match(text)
    if not match or forms.intersection(_STRICT_FORMS):
        return
    name = match["name"].strip()
    words = [word for word in name.split() if len(word) > 3]
    capitalised = not any(word.islower() for word in words[:-1]) and not name[0].isdigit()
    if capitalised and (is_group(name) or " " not in name or (match["dated"] and len(words) < 7)):
        yield _with_trailers(text, Byline("group", (Name(name, form="group"),), match.end()))


def _is_long_group(name: str) -> bool:
    """Such as "U.S. Department of Commerce, Bureau of the Census", and not a list of people that ends in a team."""
    if re.search(r"\b[a-z]{5}|[a-z] [A-Z]{1,2}[,.]|^[A-Z]\. ", name):
        return False
    return " " not in name or is_group(", ".join(name.split(",")[:2])) and name.count(",") < 3


def _cjk_bylines(match: re.Match[str]) -> Iterator[Byline]:
    written = _CJK_ROLE.sub("", match[0][:100_000])
    listed = _CJK_ET_AL.sub("", written)
    names = [name.strip() for name in re.split(r"[,;・&]", listed)]
    people = tuple(Name(name, form="group" if is_group(name) or len(name) > 6 else "whole") for name in names if name)
    if people and not match.string.startswith("[", match.end()):
        yield Byline("cjk", people, match.end(), more=listed != written)
