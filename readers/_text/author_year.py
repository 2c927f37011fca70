"""Citations by author and year, such as (Quill & Brandt, 2019) and Quill et al. (2019a, b)."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from trigpoint.normalizers._scripts import CJK
from trigpoint.normalizers._titles import fold_title
from trigpoint.readers._text.words import MONTH, YEAR
from trigpoint.triangulation._entry import Entry

_YEARS = re.compile(rf"(?<![\d.]){YEAR}[a-z]?(?:[,;] ?(?:{YEAR}[a-z]?|[a-h])\b){{0,12}}(?![\d\w])|n\.d\.|in press")
_NAME = r"(?:(?:van|von|de|der|den|da|di|du|la|le) ){0,2}[^\W\d_a-z][\w'’-]{1,30}"
_AUTHORS = re.compile(
    rf"(?<![\w'’-])(?P<names>(?:(?:{_NAME}, ){{0,5}}{_NAME},? (?:and|&) )?{_NAME}(?P<more>,? et al\.?)?)(?:['’]s)?"
    r"(?P<joint>,? | ?[(\[])$"
)
_NO_AUTHOR = re.compile(rf"{MONTH}|In|Since|From|Until|By|The|Table|Figure|Section|Year|Act|[A-Z\d-]+s?")
_LOOK_BACK = 130

_Citation = tuple[str, str, str]  # a handle, a year, and the letter after it


def match_author_year(text: str, entries: Sequence[Entry]) -> tuple[set[str], dict[str, int]]:
    """The keys of the entries that are cited, and where each citation that has no entry first stands.

    An entry counts as cited on slight evidence, and a citation counts as one only on strong evidence.
    """
    index = _index(entries)
    found: set[_Citation] = set()
    missing: dict[str, int] = {}
    end = 0
    for years in _YEARS.finditer(text):
        before, end = text[max(end, years.start() - _LOOK_BACK) : years.start()], years.end()
        handles = _possible_handles(before)
        for year, letter in _each_year(years[0]):
            keys = [key for handle in handles if (key := (handle, year, letter)) in index]
            found.update(keys)
            if not keys and year and (authors := _authors_cited(before, text[end : end + 1])):
                missing.setdefault(f"{authors} {year}{letter}", years.start())
    cited = {key for citation in found for key in index[citation]}
    if 4 * len(cited) < len(entries) and (named := _cited_by_name(text, entries)):
        return named | cited, {}
    if 4 * len(cited) < len(entries) and not missing:
        return set(), {}
    return cited, missing


def _each_year(years: str) -> list[tuple[str, str]]:
    if not years[0].isdigit():
        return [("", "")]
    found: list[tuple[str, str]] = []
    for year, letter in re.findall(r"(\d{4})?([a-z]?)(?:[,; ]+|$)", years):
        if year or letter:
            found.append((year or found[-1][0], letter))
    return found


def _handle(entry: Entry) -> str:
    """The word by which the text would call the entry."""
    names = entry.authors or entry.editors
    words = fold_title(names[0].family if names else entry.title or "").split() or [""]
    if re.match(f"[{CJK}]", words[0]):
        return "".join(words)[:2]
    return words[-1] if names and names[0].form != "group" else " ".join(words[:2])


def _index(entries: Sequence[Entry]) -> dict[_Citation, list[str]]:
    """The keys of the entries under each citation that could mean them. A letter may be lacking on either side."""
    index: dict[_Citation, list[str]] = defaultdict(list)
    for entry in entries:
        handles = {_handle(entry)}
        if entry.authors and entry.authors[0].form == "group":
            handles.add("".join(word[0] for word in entry.authors[0].family.split() if word[0].isupper()).lower())
        own = re.search(rf"\b{entry.year}([a-z])\b", entry.raw or "")
        for handle in handles:
            for letter in ("", own[1]) if own else ("", *"abcdef"):
                index[handle, str(entry.year or ""), letter].append(entry.key)
    return dict(index)


def _possible_handles(text: str) -> set[str]:
    words = fold_title(text).split()
    pairs = {f"{first} {second}" for first, second in pairwise(words)}
    characters = set(re.findall(f"(?=([{CJK}]{{2}}))", text))
    return {*words, *(word.removesuffix("s") for word in words), *pairs, *characters}


def _authors_cited(before: str, after: str) -> str | None:
    authors = _AUTHORS.search(before)
    if not authors or _NO_AUTHOR.fullmatch(authors["names"]):
        return None
    bracketed = max(before.rfind("("), before.rfind("[")) > max(before.rfind(")"), before.rfind("]"))
    follows_another = before[: authors.start()].strip() == ";"
    if not (authors["more"] or ((bracketed or follows_another) and after in ")];,:")):
        return None
    return authors["names"]


def _cited_by_name(text: str, entries: Sequence[Entry]) -> set[str]:
    """MLA cites by name and page, with no year."""
    if not re.search(r"\([A-Z][\w'’-]{1,30}(?: et al\.| and [A-Z][\w'’-]{1,30})? \d{1,3}(?:[–-]\d{1,3})?\)", text):
        return set()
    words = set(fold_title(text).split())
    return {entry.key for entry in entries if _handle(entry).partition(" ")[0] in words}
