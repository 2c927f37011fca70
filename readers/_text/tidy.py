"""A reference without the accidents of typing and typesetting."""

import re
import unicodedata

from trigpoint.normalizers._latex import latex_to_text
from trigpoint.normalizers._markup import strip_markup

_SIGNS = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff\ufffe™®")
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("‒−", "–")
    | {"。": ". ", "，": ", ", "；": "; ", "：": ": ", "．": ". ", "、": ", ", "´": "'", "【": "[", "】": "]"}
)
_EMPHASIS = re.compile(r"(?<![\w*/])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]{1,400})\1(?![\w*])")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]{1,400})\]\((https?://[^\s()]{1,400})\)")
_SPACE_BEFORE_STOP = re.compile(r" (?=[,;)]|\.(?: |$))|(?<=\() ")
_FONT_WITHOUT_BRACES = re.compile(r"\\math(?:rm|bf|it|sf)(?=[a-zA-Z])")
_REPEATED_COMMA = re.compile(r",(?: :)?,+")  # an empty author


def tidy(text: str) -> str:
    """One line of plain Unicode, with the punctuation of any script in its ASCII form."""
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS))
    text = _EMPHASIS.sub(r"\2", _MARKDOWN_LINK.sub(r"\1 \2", text))
    text = latex_to_text(_FONT_WITHOUT_BRACES.sub("", strip_markup(text)))
    return _REPEATED_COMMA.sub(",", _SPACE_BEFORE_STOP.sub("", text))
