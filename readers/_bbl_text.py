"""What a `\\bibitem` prints, without the macros that BibTeX styles wrap it in."""

import re

from trigpoint.normalizers._latex import latex_to_text

_ARGUMENT = r"\s*+\{[^{}]*+\}"
_LENGTH = r"-?[\d.]++\s*+(?:em|ex|pt)"
_RULES = [
    (r"\\bysame\b|\\leavevmode\s*+\\vrule[^,]{0,80}?width\s*+[\d.]++pt", "———"),
    (rf"\\hskip\s*+{_LENGTH}(?:\s*+(?:plus|minus)\s*+{_LENGTH})*+", " "),
    (r"\\(?:mn@doi)\s*+(?:\[([^\[\]]*+)\])?\s*+\{[^{}]*+\}", r"\1"),
    (rf"\\(?:mn@eprint{_ARGUMENT}|showeprint(?:\[(?i:arxiv)\])?|doarXiv|arxiv)\s*+\{{([^{{}}]*+)\}}", r" arXiv:\1"),
    (r"\\(?:doi|dodoi|bibdoi)\s*+\{([^{}]*+)\}", r" \1 "),
    # The first argument of these names a field, a language or an address, and is not printed.
    (
        r"\\(?:bibinfo|bibfield|BibitemShut|href@noop|Eprint|Doi|doibase|BIBforeignlanguage|foreignlanguage|"
        r"selectlanguage|showISSN|showISBNx(?:iii)?|showCODEN|showLCCN|MR|MRhref|APACinsertmetastar|natexlab|"
        rf"mciteSetBstMidEndSepPunct(?:{_ARGUMENT}){{2}}|Bibkeyhref|begin|end)(?![a-zA-Z]){_ARGUMENT}",
        "",
    ),
    (r"\\APACrefYear(?:MonthDay)?\s*+\{([^{}]*+)\}(?:\{[^{}]*+\}){0,2}", r"(\1)"),
    (r"\\(?:BBA|BAnd)\b", r"\\&"),
    (r"\\BOthers(?:Period)?\b", "et al."),
    (r"\\(?:BPBI|BPB)\b", ". "),
    (r"\\BHBI\b", ".-"),
    (r"\\BCB[TL]\b", ","),
    (
        r"\\(?:penalty\s*+-?\d++|(?:BibitemOpen|BIBentry\w++|urlprefix|urldef|tempurl|EndOfBibitem|endbibitem|EOS|"
        r"mciteBstWouldAddEndPunct\w++|mcitedefault\w++|PrintBackRefs|CurrentBib|makeatother|balance|newpage|"
        r"bibAnnoteFile|bibinitperiod|doiprefix|DOIprefix|URLprefix|ArXivprefix|noindent|(?:small|med|big)skip)\b)",
        " ",
    ),
    (r"\\(bib[a-z]{1,20}|cite[a-z]{1,20}font|show[a-zA-Z]{1,20}|url|path|eprint|enquote|mbox)\s++\{", r"\\\1{"),
    (r"\\enquote\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}", r"“\1”"),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]


def printed_text(latex: str) -> str:
    for pattern, replacement in _COMPILED:
        latex = pattern.sub(replacement, latex)
    return latex_to_text(latex)
