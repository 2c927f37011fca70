"""Where a title that has no quotes ends: at the first mark of punctuation that a source follows."""

import re

from trigpoint.normalizers._scripts import CJK
from trigpoint.readers._text.signs import NUMBERED, PLACE_AND_PUBLISHER, SURELY_SOURCE, is_prose, opens_with_journal
from trigpoint.readers._text.words import (
    CONFERENCE,
    MONTH,
    PERIODICAL,
    PUBLISHER,
    REPORT,
    THESIS,
    YEAR,
    has_abbreviation,
    may_be_abbreviation,
    names_a_source,
)

_BOUNDARY = re.compile(
    rf"[.?!][\"”’]?(?= |$|(?<=[{CJK}].))|(?<=[a-z]{{3}})\.(?=[A-Z][a-z])|[,;][\"”’]?(?= )"
    r"| (?=[(\[]|//|\d\d?(?:st|nd|rd|th) edn\b)"
)
_SOURCE_IN_BRACKETS = re.compile(
    rf"\((?:[^()]{{0,120}}[,:] |{MONTH}\.? )?{YEAR}[a-z]?\)(?! [a-z]|:)|"
    r"\((?:[^()]{0,20}\b[Ee]d(?:n?\.|ition|n\b)|[^()]{0,30}(?i:thesis|dissertation))|"
    r"\((?:Vol\.|Version|pp\.|No\.|Tech(?:nical|\.) Rep|(?:[A-Z][\w.]* ){2,4}[A-Z-]*\d+[.-][\w.-]+\))|"
    r"\[[^\[\]]{3,300}\](?:\.|,|$)|//|\d"
)
_SHORTENED = re.compile(r"(?:\b(?:vs|Vs|v|cf|al|St|Dr|Mrs?|No|Vol|sp|spp|nov|ca|Inc)|\b[A-Za-z]\.[A-Za-z]|\.\.)$")
_INITIAL_OR_PART = re.compile(r"\b[A-Z]$|\. (?:[IVX]{1,4}|[ivx]{1,4})$")
_GIVEN_NAME_AND_INITIAL = re.compile(r"\b(?:by|of|and|to|for) [A-Z][a-z]+ [A-Z]$")
_FAMILY_NAME = re.compile(r"[A-Z][a-z]+\.(?: |$)")
_PART = re.compile(r"(?i:part )?(?:[IVX]{1,4}|[ivx]{1,4})[.:–-]|[Pp]art \d|\d\.$")
_DATED_SOURCE = re.compile(rf"[A-Z][^.:\d]{{3,60}}(?:[.,]? {YEAR}|: [A-Z])")
_LAST_NUMBER = re.compile(rf",? (?!{YEAR})\b\d{{1,4}}(?:, {YEAR})?\.?$")
_ONLY_A_DATE = re.compile(rf"(?:, | \()(?:{MONTH}\.? )?{YEAR}|\.?$")


def title_end(text: str, by_commas: bool, dated: bool) -> int:
    end = _first_boundary(text, by_commas, dated)
    numbers = NUMBERED.search(text, 0, end + 12)
    if numbers and not re.search(r"[^\W\d_]{3}", text[end:]):
        # No word gave the journal away, but its numbers follow it.
        commas = [comma.start() for comma in re.finditer(r", (?=[A-Z])", text[: numbers.start()])]
        return min(end, commas[-1] if commas else numbers.start())
    if PUBLISHER.search(text, end, end + 40):
        return _before_imprint(text, end) if by_commas or text[end] == "," else end
    return _before_imprint(text, end) if by_commas and _ONLY_A_DATE.match(text, end) else end


def is_subtitle(text: str, loosely: bool) -> bool:
    """Whether the next sentence belongs to the title: it names no source, and a source still follows it.

    `loosely` is for after a mark that seldom ends a title, such as a question mark.
    """
    sentence, clause = _sentence(text), _clause(_sentence(text))
    later = text[len(sentence) :].lstrip()
    if re.match(r"[Ii]n:? [A-Z\d]", sentence) or SURELY_SOURCE.match(sentence):
        return False
    if loosely and clause != sentence and is_prose(clause) and not names_a_source(clause):
        return not NUMBERED.search(clause) and not re.match(r", \(?(?:\d|vol|pp?\.)", text[len(clause) :])
    if names_a_source(sentence) or NUMBERED.search(sentence) or PLACE_AND_PUBLISHER.match(sentence):
        return False
    if _PART.match(sentence):
        return True
    if not later[:1].isalpha() or re.match(rf"{MONTH}\b|(?:[Vv]ol|pp?)\b", later):
        return False
    if loosely:
        return len(sentence.split()) > 2 or re.search(r"\b[a-z]{4}", sentence) is not None
    if sentence.islower():  # BibTeX's styles lower the whole title, subtitle and all
        return not re.search(rf"{YEAR}\.$", sentence)
    if re.match(r"An? \w\w+ \w", sentence) or (PERIODICAL.match(later) and re.search(r" [a-z]{4}", sentence)):
        return True
    return is_prose(sentence) and bool(names_a_source(later) or NUMBERED.search(later) or _DATED_SOURCE.match(later))


def _first_boundary(text: str, by_commas: bool, dated: bool) -> int:
    for boundary in _BOUNDARY.finditer(text, 1):
        sign, before, after = boundary[0], text[: boundary.start()], text[boundary.end() :].lstrip()
        in_brackets = before.count("(") > before.count(")") and ")" in after[:150]
        is_own_year = dated and sign in ", " and re.match(rf"\(?{YEAR}\)?\. [A-Z]", after)
        if not in_brackets and not is_own_year and _ends_title(before[-20:], sign, after, by_commas):
            return boundary.end() if sign[0] in "?!" or len(sign) > 1 else boundary.start()
    return len(text)


def _ends_title(before: str, sign: str, after: str, by_commas: bool) -> bool:
    if sign == " ":
        return _SOURCE_IN_BRACKETS.match(after) is not None
    if SURELY_SOURCE.match(after) or not after or (sign == "," and before.endswith(("?", "!"))):
        return True
    if sign[0] in ",;":
        return _opens_source(after, by_commas or re.search(r"[a-z]{4}\.$", before) is not None)
    if sign[0] in "?!":
        return not is_subtitle(after, loosely=True)
    if _SHORTENED.search(before):
        return after.startswith("In ") or (after[0].isupper() and opens_with_journal(after, by_commas=False))
    if _GIVEN_NAME_AND_INITIAL.search(before) and _FAMILY_NAME.match(after) and not names_a_source(_sentence(after)):
        return re.match(r" ?\(?\d", after.partition(".")[2]) is not None
    if _INITIAL_OR_PART.search(before):
        return not after[0].islower() and not is_subtitle(after, loosely=True)
    return not is_subtitle(after, loosely=by_commas and "," in _sentence(after))


def _opens_source(text: str, by_commas: bool) -> bool:
    """Whether the source starts after this comma."""
    clause = _clause(text)
    sentence = _sentence(clause)
    if THESIS.search(clause[:25]) or REPORT.match(clause):
        return True
    if re.match(r"[Ii]n [A-Z\d“\"]", text) and (by_commas or CONFERENCE.search(_sentence(text))):
        return True
    if clause[:1].islower() and not re.match(r"npj|[a-z]{1,3}[A-Z]", clause):
        return False
    last_word, later = sentence[:-1].rpartition(" ")[2], text[len(sentence) :]
    if sentence != clause and (not may_be_abbreviation(last_word) or re.match(r" In\b", later)):
        return by_commas and (PUBLISHER.search(sentence) is not None or sentence.startswith("Journal of"))
    is_named = has_abbreviation(clause[:24]) or PUBLISHER.search(sentence[:40]) or opens_with_journal(text, by_commas)
    if is_named and not is_prose(sentence):
        return True
    numbers = NUMBERED.search(text, 0, len(clause) + 24) or (by_commas and _LAST_NUMBER.search(text))
    if numbers and numbers.start() <= len(clause):
        return by_commas or sentence == clause or clause.endswith(".")
    if names_a_source(clause):
        return by_commas or not is_prose(clause)
    return by_commas and clause.startswith(tuple('„“"«'))


def _before_imprint(text: str, end: int) -> int:
    """Move the end of a book's title back over a place or a publisher."""
    for _ in range(3):
        head, comma, clause = text[:end].rpartition(", ")
        is_in_a_series = re.search(r", (?:and|&) ", text[len(head) : end + 6])
        is_phrase = len(clause.split()) > 5 or is_prose(clause) or (" and " in clause and ": " in head)
        if not comma or not clause[:1].isupper() or is_phrase or is_in_a_series:
            break
        end = len(head)
    return end


def _sentence(text: str) -> str:
    stop = re.search(r"[.?!](?= |$)", text[:300])
    return text[: stop.end() if stop else 300]


def _clause(text: str) -> str:
    return text[:200].partition(",")[0]
