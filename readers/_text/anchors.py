"""A list of authors that is too misprinted for any form. The date or the quoted title after it shows where it ends."""

import re

from trigpoint.normalizers._name import Name
from trigpoint.readers._text.names import ANY_NAME, Byline, name_of
from trigpoint.readers._text.shapes import Shapes, shapes_of
from trigpoint.readers._text.signs import first_sentence, is_source
from trigpoint.readers._text.words import YEAR, names_a_source

_ANCHOR = re.compile(rf"[.,]? \([^()]{{0,20}}{YEAR}[a-z]?\)[.,:]? (?=\S)|[.,] {YEAR}[a-z]?\. |, (?=[“\"‘])")
_QUOTED_TITLE = re.compile(r"“[^“”]{15,400}[,?]” ")
_PIECE = re.compile(r"[^,;&e]+")
# In shapes: more words in a row than a name has, or a sentence that ends.
_NO_NAMES = re.compile(r"[Wx]{5}|x[xp]x|[Wx]{2}[.:][Wx]{2}|:")
_LONGEST_LIST = 3000


def anchored_byline(text: str, known: int) -> Byline | None:
    """`known` is where the names that have a form end. The words from there to the anchor must look like more."""
    anchor = _ANCHOR.search(text, known, _LONGEST_LIST)
    if not anchor or not _opens_title(text[anchor.end() :]):
        return None
    rest = shapes_of(text[known : anchor.start() + 1]).letters
    is_quoted = _QUOTED_TITLE.match(text, anchor.end()) and "." not in rest
    if not is_quoted and (_NO_NAMES.search(rest) or not re.search("[IL]|,.*,|,&", rest.rstrip("$,."))):
        return None
    shapes = shapes_of(text[: anchor.start() + anchor[0].startswith(".")])
    return Byline("misprinted", tuple(_names(shapes)), anchor.start(), more="e" in shapes.letters)


def _opens_title(text: str) -> bool:
    sentence = first_sentence(text)
    return text[0] in '“"‘' or not (is_source(sentence) or names_a_source(sentence[:40]) or sentence == text)


def _names(shapes: Shapes) -> list[Name]:
    """What has no form is kept as it is printed, since a record may print it alike."""
    names = []
    place = 0
    while piece := _PIECE.search(shapes.letters, place, len(shapes.letters) - 1):
        match = next(filter(None, (form.match(shapes.letters, piece.start()) for form in ANY_NAME)), None)
        if match:
            names.append(name_of(shapes, match))
        elif re.search("[WKx]", piece[0]):
            names.append(Name(shapes.words(piece.span()).strip("."), form="whole"))
        place = (match or piece).end()
    return names
