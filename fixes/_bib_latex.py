"""Plain values as BibTeX text, keeping what the owner wrote wherever it still holds."""

import re
from collections.abc import Sequence

from trigpoint.normalizers._latex import latex_to_text
from trigpoint.normalizers._name import Name
from trigpoint.readers._bib_names import read_bib_name, split_names
from trigpoint.readers._braces import BRACED

_SPECIAL = {
    "\\": r"{\textbackslash}", "{": r"{\textbraceleft}", "}": r"{\textbraceright}", "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}", "&": r"\&", "%": r"\%", "$": r"\$", "#": r"\#", "_": r"\_",
}  # fmt: skip
_DASHES = {"–": "--", "—": "---"}
_WRITTEN_WORD = re.compile(rf"(?:\$[^$]*+\$|\\[a-zA-Z]++ ?|\\.|{BRACED}|[^\s{{}}])++")
_CAPITAL_INSIDE = re.compile(r"[^\W_]*[^\W_][A-Z][^\W_]*|[A-Z]\d[^\W_]*")
_LONGEST_PHRASE = 8
_INITIALS_LAST = re.compile(r"(.+?) ([A-Z]{1,3})")


class Latex:
    """Writes for one file. `charset` is what the file holds; any other character becomes a macro, if it has one."""

    def __init__(self, charset: str) -> None:
        self._charset = charset

    def text(self, value: str) -> str:
        return "".join(map(self._character, value))

    def _character(self, character: str) -> str:
        if character.isascii():
            return _SPECIAL.get(character, character)
        if character.encode(self._charset, "ignore"):
            return character
        from pylatexenc.latexencode import unicode_to_latex

        macro = unicode_to_latex(character, replacement_latex_protection="braces-all", unknown_char_warning=False)
        macro = _DASHES.get(character, macro)
        return macro if macro.isascii() and latex_to_text(macro) == character else character

    def title(self, new: str, old: str) -> str:
        """Words that stay keep their braces and maths. New acronyms get braces, or styles would lower their case."""
        if re.fullmatch(BRACED, old):
            return f"{{{self.title(new, old[1:-1])}}}"
        kept = {latex_to_text(written): written.strip() for written in _WRITTEN_WORD.findall(old)}
        words, pieces = new.split(), []
        while words:
            phrases = (" ".join(words[:length]) for length in range(_LONGEST_PHRASE, 0, -1))
            phrase = next((phrase for phrase in phrases if phrase in kept), words[0])
            pieces.append(kept.get(phrase) or self._protected(phrase))
            del words[: phrase.count(" ") + 1]
        return " ".join(pieces)

    def _protected(self, word: str) -> str:
        parts = re.split(f"({_CAPITAL_INSIDE.pattern})", word)
        return "".join(f"{{{self.text(part)}}}" if odd % 2 else self.text(part) for odd, part in enumerate(parts))

    def names(self, new: Sequence[Name], old: str) -> str:
        kept = {read_bib_name(written): written for written in split_names(old)}
        return " and ".join(kept.get(name) or self._name(name) for name in new)

    def _name(self, name: Name) -> str:
        if name.form == "group":
            return f"{{{self.text(name.family)}}}"
        family, given = name.family, name.given
        if not given and (initials := _INITIALS_LAST.fullmatch(family)):  # BibTeX would take "JA" for the family name
            family, given = initials[1], " ".join(f"{letter}." for letter in initials[2])
        if not given and name.suffix:
            given, _, family = family.rpartition(" ")
        if not given:
            whole = self._part(str(name))
            return f"{{{whole}}}" if name.form == "split" and " " in whole else whole
        return ", ".join(self._part(part) for part in (family, name.suffix, given) if part)

    def _part(self, part: str) -> str:
        written = self.text(part)
        return f"{{{written}}}" if re.search(r",|=|\band\b", part, re.IGNORECASE) else written
