"""What stands before the authors of a reference, and is no part of it."""

import re

from trigpoint.readers._text.words import YEAR

_SEE = re.compile(r"(?:[-•] |\* ?)?(?:(?:[Ss]ee|Cf\.)(?: also)?,? (?:(?:e\.g\.|for (?:example|instance)),? )?)?")
# Some styles print the citation ("Quill et al. 2019") before the reference.
_SHORT_FORM = re.compile(
    rf"(\w{{2,30}})[^\d(]{{0,40}} {YEAR}[a-z]?"
    r"(?: = |:? (?=(?:\w{1,20}[. -]{1,2}){0,3}\1\b[, /-])|, (?=\1,? [A-Z]\.))"
)
# ACM's prints the title and year of a work that has no author.
_TITLE_AS_AUTHOR = re.compile(rf"(.{{8,200}}?) (?={YEAR}[a-z]?\. \1)|, (?={YEAR}[a-z]?\. )")
# Particle physicists name the collaboration before its members.
_COLLABORATION = re.compile(
    r"[^.()]{2,80}? [Cc]ollaborations?, (?=(?:[A-Z]\.[ -]?){1,3} ?[A-Z]\w+(?: \w+)?(?:,| and| et al))"
)


def without_lead_in(text: str) -> str:
    lead_in = next(filter(None, (form.match(text) for form in (_SHORT_FORM, _TITLE_AS_AUTHOR, _COLLABORATION, _SEE))))
    return text[lead_in.end() :]
