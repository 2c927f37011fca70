"""Line up the words of two venue names, either of which may be abbreviated."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import Indel, LCSseq

_FILLER = re.compile(
    "the|an|and|of|on|in|for|to|at|from|its|with|de|del|della|delle|dell|degli|dei|di|da|das|do|dos|du|des|der|die|"
    "den|dem|und|fur|fuer|zur|zum|im|aus|von|et|la|le|les|el|los|las|il|en|em|sur|pour|aux|au|por|para|per|ed|van|"
    "voor|het|och|og|si|za|na|ve|part|pt|section|sect|series|serie|seriya|seria|ser|sec"
)
_WORD = re.compile(r"([^\W_]+)([.']?)")
_SPELLINGS = re.compile(r"(?<=[aou])e(?=\w)|[ao](?=e\w)|(?<=o)u(?=r)|s$")
_LONGEST_NAME = 60  # words


class Word(NamedTuple):
    text: str
    dotted: bool = False
    optional: bool = False
    capitals: bool = False


Words = tuple[Word, ...]


def words_of(name: str) -> Words:
    plain = re.sub(r"(?<=\w)'s\b", "s", anyascii(name))
    found = _WORD.findall(plain)[:_LONGEST_NAME]
    words = []
    for place, (word, after) in enumerate(found):
        text, last = word.lower(), place == len(found) - 1
        # A lone letter is an article or a conjunction, unless it names a section: "Physical Review E".
        small_word = len(text) == 1 and not last and (after == "'" or word.islower() or (text, place) == ("a", 0))
        optional = small_word or (bool(_FILLER.fullmatch(text)) and (after != "." or last or text[0] in "sp"))
        capitals = word.isupper() and (len(found) == 1 or not plain.isupper())
        words.append(Word(text, after == ".", optional, capitals))
    return tuple(words)


def line_up(a: Words, b: Words) -> bool:
    """Whether every word that matters on each side stands for a word on the other, in order."""
    needed = [[word for word in words if not word.optional] or list(words) for words in (a, b)]
    if not all(needed):
        return False
    if len(needed[0]) == len(needed[1]) == 1:  # a one-word title is written out: Cell is not Cellulose
        x, y = needed[0][0], needed[1][0]
        if not (x.dotted or y.dotted) and len(a) == len(b):
            return x.text == y.text or (_spelling(x.text) == _spelling(y.text) and x.text[-1] == y.text[-1])

    @cache
    def rest(i: int, j: int) -> bool:
        if i == len(a) and j == len(b):
            return True
        return any(rest(i + di, j + dj) for di, dj in _steps(a[i:], b[j:]))

    return rest(0, 0)


def _steps(a: Words, b: Words) -> Iterator[tuple[int, int]]:
    """How many words of each side can be matched or passed over next."""
    if a and b:
        if _same_word(a[0], b[0]):
            yield 1, 1
        yield from ((1, n) for n in _spans(a[0], b))
        yield from ((n, 1) for n in _spans(b[0], a))
    if a and a[0].optional:
        yield 1, 0
    if b and b[0].optional:
        yield 0, 1


def _same_word(a: Word, b: Word) -> bool:
    if a.text == b.text:
        return True
    if a.text[0] != b.text[0] or a.text.isdigit() or b.text.isdigit():
        return False
    short, full = (a, b) if len(a.text) < len(b.text) else (b, a)
    if re.fullmatch("[ivx]+", full.text):
        return False
    if _spelling(a.text) == _spelling(b.text) or _abbreviates(short, full.text):
        return True
    return len(short.text) > 6 and Indel.distance(a.text, b.text) == 1


def _abbreviates(short: Word, full: str) -> bool:
    """By its start (Biol), or by leaving letters out (Natl, Mgmt, Forstztg)."""
    if full.startswith(short.text) or _spelling(full).startswith(_spelling(short.text + "x")[:-1]):
        return short.dotted or len(short.text) > 1 or not short.optional
    if LCSseq.similarity(short.text, full) < len(short.text):
        return False
    shared = next(n for n, (x, y) in enumerate(zip(short.text, full, strict=False)) if x != y)
    return len(short.text) < len(full) - 1 and not re.search("[aeiou]", short.text[shared:])


def _spans(word: Word, others: Words) -> Iterator[int]:
    """How many of the other words this one can stand for: as their initials, or as their compound."""
    initials, compound = word.text if word.capitals else "", ""
    for count, other in enumerate(others, 1):
        if count > 1 and len(word.text) > len(compound) and word.text.startswith(compound):
            if _same_word(word._replace(text=word.text[len(compound) :]), other) and len(compound) > 1:
                yield count
        compound += other.text
        if initials and other.text[0] == initials[0]:
            initials = initials[1:]
            if not initials and count > 1:
                yield count
        elif not other.optional:
            initials = ""
        if not initials and not word.text.startswith(compound):
            return


def _spelling(word: str) -> str:
    """Without what differs between British and American, ü and ue, or singular and plural."""
    return _SPELLINGS.sub("", word).replace("z", "s") if len(word) > 3 else word
