"""Words with the differences taken out that style guides and databases make: spelling, numerals and articles."""

import re
from functools import lru_cache

_UNSAID = frozenset({"a", "an", "the", "and", "percent"})
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}
_SAME_WORD = (
    {word: str(number) for words in (_NUMBERS, _ROMAN) for number, word in enumerate(words, 1) if word not in "vx"}
    | _ORDINALS
    | {"versus": "vs", "towards": "toward", "amongst": "among", "grey": "gray", "ageing": "aging"}
    | {"judgement": "judgment", "judgements": "judgments", "artefact": "artifact", "artefacts": "artifacts"}
    | {"aluminium": "aluminum", "defence": "defense", "offence": "offense", "licence": "license", "disc": "disk"}
)
_AMERICAN = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"(?<=\w{3})([iy])s(?=e[drs]?s?$|ing$|ation|ab)", r"\1z"),
        (r"(?<=\w{2}[^\Wfhpty])our(?=s?$|al|ed|ing|hood|ab|it|ful|less)|(?<=vap)our", "or"),
        (r"(?<=[tb])re(?=s?$)", "er"),
        (r"(?<=\w{3})ll(?=ed$|ing$|ers?$|ors?$|ment)", "l"),
        (r"(?:ae|oe)(?=\w{2})", "e"),
        (r"ue(?=\w{2})", "u"),
        (r"(?<=\w{2})gue(?=s?$)", "g"),
        (r"gramme(?=s?$)", "gram"),
        (r"sulph", "sulf"),
    )
]


def said_words(folded: str) -> list[str]:
    return [word for word in folded.split() if word not in _UNSAID]


@lru_cache(maxsize=16384)
def plain_spelling(word: str) -> str:
    if word in _SAME_WORD:
        return _SAME_WORD[word]
    for pattern, spelling in _AMERICAN:
        word = pattern.sub(spelling, word)
    return word
