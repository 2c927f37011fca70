"""Whether a comma ends a title. Titles have commas of their own, and so do the names of sources."""

import re

from trigpoint.readers._text.signs import NUMBERED, first_clause, first_sentence, is_prose, opens_with_journal
from trigpoint.readers._text.words import (
    CONFERENCE,
    PUBLISHER,
    REPORT,
    THESIS,
    YEAR,
    has_abbreviation,
    may_be_abbreviation,
    names_a_source,
)

_LAST_NUMBER = re.compile(rf",? (?!{YEAR})\b\d{{1,4}}(?:, {YEAR})?\.?$")
_PHRASE = re.compile(r"[A-Z][^,.(\d]{3,150}+(?!, and )")
_DATE = re.compile(rf"(?:, [a-z]*\d+ )?\({YEAR}\)")


def opens_source(text: str, by_commas: bool) -> bool:
    """Whether the source starts after this comma."""
    clause = first_clause(text)
    sentence = first_sentence(clause)
    if THESIS.search(clause[:25]) or REPORT.match(clause) or re.match(r"Proceedings of|in (?:‘|[A-Z]\. )", clause):
        return True
    if re.match(r"[Ii]n [A-Z\d“\"]", text) and (by_commas or CONFERENCE.search(first_sentence(text))):
        return True
    if clause[:1].islower() and not re.match(r"npj|[a-z]{1,3}[A-Z]", clause):
        return False
    later = text[len(sentence) :]
    if sentence != clause and (not may_be_abbreviation(_last_word(sentence)) or re.match(r" In\b", later)):
        return by_commas and (PUBLISHER.search(sentence) is not None or sentence.startswith("Journal of"))
    is_named = has_abbreviation(clause[:24]) or PUBLISHER.search(sentence[:40]) or opens_with_journal(text, by_commas)
    if is_named and not is_prose(sentence):
        return True
    numbers = NUMBERED.search(text, 0, len(clause) + 24) or (by_commas and _LAST_NUMBER.search(text))
    if numbers and numbers.start() <= len(clause):
        return by_commas or sentence == clause or (clause.endswith(".") and numbers.start() == len(clause))
    if names_a_source(clause):
        return by_commas or not is_prose(clause)
    return by_commas and clause.startswith(tuple('„“"«'))


def before_imprint(text: str, end: int) -> int:
    """Move the end of a book's title back over a place or a publisher."""
    for _ in range(3):
        head, comma, clause = text[:end].rpartition(", ")
        is_in_a_series = re.search(r", (?:and|&) ", text[len(head) : end + 6])
        is_phrase = len(clause.split()) > 5 or is_prose(clause) or (" and " in clause and ": " in head)
        if not comma or not clause[:1].isupper() or is_phrase or is_in_a_series:
            break
        end = len(head)
    return end


def is_capitalised_source(text: str) -> bool:
    """After a title in lower case, a phrase is a source if a date follows it, or if capitals run on up to numbers."""
    phrase = _PHRASE.match(text)
    if not phrase or len(phrase[0].split()) < 3:
        return False
    if _DATE.match(text, phrase.end()):
        return True
    numbers = NUMBERED.search(text, 0, 160)
    name = text[: numbers.start()] if numbers else ""
    return bool(name) and not is_prose(name) and not re.search(r", Journal| \w+\. ", name)


def journal_start(text: str, by_commas: bool) -> int:
    """In the words before a volume: at the last clause, unless that reads as the end of a title."""
    head, comma, clause = text.rpartition(", ")
    is_closed = clause.endswith(".") and not by_commas and not may_be_abbreviation(_last_word(clause))
    is_name = clause[:1].isupper() or (by_commas and len(clause.split()) < 6 and not re.match(r"and |.*\. ", clause))
    return len(head) if comma and is_name and not is_closed else len(text)


def _last_word(sentence: str) -> str:
    return sentence[:-1].rpartition(" ")[2]
