"""Where a title ends and its source begins."""

import re
from typing import NamedTuple

from trigpoint.readers._text.words import (
    ABBREVIATIONS,
    CJK,
    MONTH,
    NOT_YET_OUT,
    PUBLISHER,
    REPORT,
    SHORT_FORMS,
    THESIS,
    YEAR,
    has_abbreviation,
    may_be_abbreviation,
    names_a_source,
)


class Cut(NamedTuple):
    rule: str
    title: str | None
    source: str


TYPE_MARK = re.compile(r"\[(?P<type>[MJCDRSPNGZA]|EB|DB|CP|DS|CM)(?:/(?:OL|CD|MT|DK))?\]")

_CLOSERS = {'"': '"”', "“": '”"', "”": "”", "‘": "’'", "'": "'’", "«": "»", "„": "“”", "「": "」", "『": "』", "《": "》", "〈": "〉"}  # fmt: skip
_AFTER_QUOTE = re.compile(r"[.,;]| ?$| (?:in\b|[(\[\d])| ?[^\W\d_a-z]| ?[『《]| (?:arXiv|eLife|npj|bioRxiv|medRxiv)")

# Volume and page in any order that a style prints them. A span of years is not among them.
_NUMBERS = (
    rf"(?:(?:[Vv]ol(?:ume)?|v|[Nn]o|pp?|pages)\.? ?\d|{YEAR}(?: {MONTH}(?: \d\d?)?)? ?[;,] ?\d|\({YEAR}\),? \d"
    rf"|[A-Z]?\d{{1,4}}(?:\.\d\d?|[–-]\d{{1,3}}(?=,))? ?(?:\((?:\d|{MONTH}|Supp|Pt|no)[^()]{{0,20}}\)|[,:] ?(?:[A-Za-z]{{0,2}}\d|no\.|pp\.)))"
)
_JOURNAL_ALONE = re.compile(
    rf"(?P<journal>(?:npj |e(?=[A-Z]))?[A-Z][^\s,\d]{{0,24}}(?: (?:[A-Z&(][^\s,\d]{{0,24}}|[a-z]{{2,7}}\.|of|on|and|in|the|de|der|für|et)){{0,9}})"
    rf"[,.]? (?:{_NUMBERS}|{YEAR}, [A-Z]?\d)"
)
_NO_TITLE = re.compile(
    rf"(?:arXiv|e-print|[Pp]reprint|ibid|in(?= [A-Z‘“])|(?i:{NOT_YET_OUT}|unpublished|private comm))\b|[a-z-]+/\d{{7}}"
)
_BOUNDARY = re.compile(
    rf"[.?!][\"”’]?(?= |$|(?<=[{CJK}].))|(?<=[a-z]{{3}})\.(?=[A-Z][a-z])|[,;][\"”’]?(?= )| (?=[(\[]|//)"
)
_SURELY_SOURCE = re.compile(
    rf"[Ii]n ?: |[Ii]n (?:Proc|Advances|{YEAR}|[A-Z]{{3}}|the Proc)|(?:[Vv]ol(?:ume|\.)|pp\.|pages?|chapter|ser\.) ?\d(?!: )|arXiv|CoRR|"
    rf"(?:{MONTH}\.? (?:\d\d?, )?)?{YEAR}[a-z]?(?:[.,;:] |\.?$)|(?i:{NOT_YET_OUT}|preprint|edited by|presented at|p(?:rivate|ersonal) comm|ed\. by|eds?\. )|"
    r"(?i:\d\d?(?:st|nd|rd|th)|first|second|third|fourth|fifth|revised|rev\.) (?i:ed(?:ition|n?\b))|R package|"
    r"(?:[A-Z]\. ?){1,3}[A-Z]\w{1,20},? \(?[Ee]d\."
)
_SOURCE_IN_BRACKETS = re.compile(
    rf"\((?:[^()]{{0,120}}[,:] |{MONTH}\.? )?{YEAR}[a-z]?\)(?! [a-z]|:)|"
    r"\((?:[^()]{0,20}\b[Ee]d(?:n?\.|ition|n\b)|Vol\.|Version|pp\.|No\.|Tech\. Rep|[^()]{0,30}(?i:thesis|dissertation))|"
    r"\[[^\[\]]{3,300}\](?:\.|,|$)|//"
)
_STOP_INSIDE = re.compile(
    r"(?:\b(?:vs|Vs|v|e\.g|i\.e|cf|al|St|Dr|Mrs?|No|Vol|sp|spp|nov|ca|Inc)|\b[A-Za-z]\.[A-Za-z]|\.\.)$"
)
_SENTENCE = re.compile(r".{0,300}?(?:[.?!](?= |$)|$)")
_PART = re.compile(r"(?i:part )?(?:[IVX]{1,4}|[ivx]{1,4})[.:–-]|[Pp]art \d|\d\.$")
_DATED_SOURCE = re.compile(rf"[A-Z][^.:\d]{{3,60}}(?:[.,]? {YEAR}|: [A-Z])")
_CLAUSE = re.compile(r"[^,]{0,200}")
_NUMBERED = re.compile(rf"(?<=[^\W\d]|[.)]),? {_NUMBERS}")
_LAST_NUMBER = re.compile(rf",? (?!{YEAR})\b\d{{1,4}}(?:, {YEAR})?\.?$")
_VOLUME_AND_PAGE = re.compile(rf"(?:{YEAR}, )?\d{{1,4}} ?(?:\(\d+\))?[,:] ?[A-Za-z]?\d")
_PLACE_AND_PUBLISHER = re.compile(rf"[A-Z][\w .-]{{2,25}}(?:, [A-Z][\w.]{{1,12}})?: [A-Z][^.:]{{1,50}}[,;] {YEAR}")


def cut_title(text: str, by_commas: bool, dated: bool) -> Cut:
    """Split what follows the authors. `by_commas`: a comma, not a stop, closed their list. `dated`: a year did."""
    if mark := TYPE_MARK.search(text):
        return Cut("type-mark", text[: mark.start()].strip(" ."), text[mark.start() :])
    if quoted := _cut_quoted(text):
        return quoted
    if _NO_TITLE.match(text) or _is_journal_alone(text, by_commas):
        return Cut("no-title", None, text)
    cut = _cut_plain(text, by_commas, dated)
    if _is_bare_journal(cut, text):
        return Cut("no-title", None, text)
    return cut


def _is_bare_journal(cut: Cut, text: str) -> bool:
    """A few words that run straight into a volume and page are a journal, even in lower case."""
    title = cut.title or ""
    runs_on = text[len(title) : len(title) + 1] != "." and not re.search("[:?]", title)
    return runs_on and len(title.split()) < 6 and _VOLUME_AND_PAGE.match(cut.source) is not None


def is_source(text: str) -> bool:
    """Whether words that were taken for a title read more like a source."""
    if re.match(r"[Ii]n(?::| Proc| [A-Z]{3})|(?:pp?|[Vv]ol)$", text) or _PLACE_AND_PUBLISHER.match(text):
        return True
    is_brief = len(text.split()) < 8 and not _is_prose(text)
    return not re.search(r"[^\W\d_]{2}", text) or (is_brief and bool(PUBLISHER.search(text) or _NUMBERED.search(text)))


def _cut_quoted(text: str) -> Cut | None:
    closers = _CLOSERS.get(text[:1], "")
    depth = 0
    for place in range(2, len(text) if closers else 0):
        sign, before = text[place], text[place - 1]
        if sign == text[0] and (before in " (" or sign not in closers) and text[place + 1 : place + 2].isalnum():
            depth += 1
        elif sign in closers and depth:
            depth -= 1
        elif sign in closers:
            rest = text[place + 1 :]
            if (
                sign in "'’"
                and before not in ".,?!"
                and rest[:1] not in ".,"
                and (rest[:1] != " " or any(closer in rest for closer in closers))
            ):
                continue
            if before not in ".," and (not _AFTER_QUOTE.match(rest) or (rest[:1] == " " and _goes_on(rest[1:], True))):
                return None
            return Cut("quoted-title", text[1:place].strip(" .,;"), rest.lstrip(" .,;"))
    return None


def _is_journal_alone(text: str, by_commas: bool) -> bool:
    match = _JOURNAL_ALONE.match(text)
    if not match or re.search(r"[?!]|\bIn\b", match["journal"]):
        return False
    dotted = re.search(r"(\w+)\. ", match["journal"])
    if not dotted:
        return not re.match(r",? (?:[Vv]ol(?:ume)?|pp?|pages)", text[match.end("journal") :]) or names_a_source(
            match[0]
        )
    word = dotted[1].lower()
    if by_commas:
        return may_be_abbreviation(dotted[1]) and match["journal"].count(" ", 0, dotted.start()) < 3
    return word in ABBREVIATIONS or (word in SHORT_FORMS and dotted.start() == 0)


def _cut_plain(text: str, by_commas: bool, dated: bool) -> Cut:
    end = len(text)
    for boundary in _BOUNDARY.finditer(text, 1):
        before, after = text[: boundary.start()], text[boundary.end() :].lstrip()
        in_brackets = before.count("(") > before.count(")") and ")" in after[:150]
        is_own_year = dated and boundary[0] == "," and re.match(rf"{YEAR}\. [A-Z]", after)
        if not in_brackets and not is_own_year and _ends_title(before, boundary[0], after, by_commas):
            end = boundary.end() if boundary[0][0] in "?!" or len(boundary[0]) > 1 else boundary.start()
            break
    if not re.search(r"[^\W\d_]{3}", text[end:]) and (numbers := _NUMBERED.search(text, 0, end + 12)):
        end = min(end, _before_journal(text, numbers.start()))
    elif by_commas or (text[end : end + 1] == "," and PUBLISHER.search(text, end, end + 40)):
        end = _before_imprint(text, end)
    rule = "comma-title" if text[end : end + 1] == "," else "sentence-title"
    return Cut(rule, text[:end].strip(" .,;") or None, text[end:].lstrip(" .,;/"))


def _ends_title(before: str, sign: str, after: str, by_commas: bool) -> bool:
    if sign == " ":
        return _SOURCE_IN_BRACKETS.match(after) is not None
    if _SURELY_SOURCE.match(after) or not after or (sign == "," and before.endswith(("?", "!"))):
        return True
    if sign[0] in ",;":
        return _opens_source(after, by_commas or re.search(r"[a-z]{4}\.$", before[-5:]) is not None)
    if sign[0] != ".":
        return not _goes_on(after, True)
    if _STOP_INSIDE.search(before[-6:]):
        return after.startswith("In ") or (after[0].isupper() and _is_journal_alone(after, False))
    if re.search(r"\b[A-Z]$|\. (?:[IVX]{1,4}|[ivx]{1,4})$", before[-6:]):
        return not after[0].islower() and not _goes_on(after, True)
    return not _goes_on(after, False)


def _opens_source(text: str, by_commas: bool) -> bool:
    """Whether the source starts after this comma."""
    clause = _first(_CLAUSE, text)
    if THESIS.search(clause[:25]) or REPORT.match(clause) or (by_commas and re.match(r"[Ii]n [A-Z\d“\"]", text)):
        return True
    if clause[:1].islower() and not re.match(r"npj|[a-z]{1,3}[A-Z]", clause):
        return False
    sentence = _first(_SENTENCE, clause)
    if len(sentence) < len(clause) and not may_be_abbreviation(sentence[:-1].rpartition(" ")[2]):
        return by_commas and PUBLISHER.search(sentence) is not None
    if not _is_prose(sentence) and (
        has_abbreviation(clause[:24]) or PUBLISHER.search(sentence[:40]) or _is_journal_alone(text, by_commas)
    ):
        return True
    numbers = _NUMBERED.search(text, 0, len(clause) + 24) or (by_commas and _LAST_NUMBER.search(text))
    if numbers and numbers.start() <= len(clause):
        return by_commas or len(sentence) == len(clause)
    if names_a_source(clause):
        return by_commas or not _is_prose(clause)
    return by_commas and clause[:1] in '„“"«'


def _goes_on(text: str, after_question: bool) -> bool:
    """Whether the next sentence is a subtitle: it names no source, and a source still follows it."""
    sentence = _first(_SENTENCE, text)
    later = text[len(sentence) :].lstrip()
    if re.match(r"[Ii]n:? [A-Z\d]", sentence) or _SURELY_SOURCE.match(sentence):
        return False
    clause = _first(_CLAUSE, sentence)
    if after_question and clause != sentence and _is_prose(clause) and not names_a_source(clause):
        return not _NUMBERED.search(clause) and not re.match(r", \(?(?:\d|vol|pp?\.)", text[len(clause) :])
    if names_a_source(sentence) or _NUMBERED.search(sentence) or _PLACE_AND_PUBLISHER.match(sentence):
        return False
    if _PART.match(sentence):
        return True
    if not re.match(r"[^\W\d_]", later) or re.match(rf"{MONTH}\b|(?:[Vv]ol|pp?)\b", later):
        return False
    if after_question:
        return len(sentence.split()) > 2 or re.search(r"\b[a-z]{4}", sentence) is not None
    if sentence.islower():  # BibTeX's styles lower the whole title, subtitle and all
        return not re.search(rf"{YEAR}\.$", sentence)
    return _is_prose(sentence) and (
        names_a_source(later) or bool(_NUMBERED.search(later) or _DATED_SOURCE.match(later))
    )


def _is_prose(text: str) -> bool:
    return len(re.findall(r"(?<![\w-])[a-z]{4}", text)) >= 2


def _before_journal(text: str, numbers: int) -> int:
    """No word gave the journal away, but its numbers follow it."""
    commas = [comma.start() for comma in re.finditer(r", (?=[A-Z])", text[:numbers])]
    return commas[-1] if commas else numbers


def _before_imprint(text: str, end: int) -> int:
    """Move the end of a book's title back over a place or a publisher."""
    if not re.match(rf"(?:, | \()(?:{MONTH}\.? )?{YEAR}|\.?$", text[end:]) and not PUBLISHER.search(
        text, end, end + 40
    ):
        return end
    for _ in range(3):
        head, comma, clause = text[:end].rpartition(", ")
        if not comma or not clause[:1].isupper() or len(clause.split()) > 5 or _is_prose(clause):
            break
        if re.search(r", (?:and|&) ", text[len(head) : end + 6]):
            break
        end = len(head)
    return end


def _first(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else text[:300]
