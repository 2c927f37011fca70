"""The layout of a PDF. Every PDF here is synthetic."""

import pytest

from support.pdf import column, make_pdf
from trigpoint.readers._pdf import MOST_PAGES, read_pdf

PROSE = ["We show that the rate of transport depends", "on the depth of the bed, as is well known."] * 5
FAMILIES = ["Ahlm", "Brandt", "Cole", "Dahl", "Ek", "Falk"]
TITLES = [f"Sediment transport near {family}ville" for family in FAMILIES]


def listed(labelled):
    lines = []
    for number, family in enumerate(FAMILIES, 1):
        lines += [f"[{number}] " * labelled + f"{family}, M., & Quill, I. (2019). Sediment trans-"]
        lines += [f"   port near {family}ville. Coastal Examples,", "   12(3), 101-110."]
    return lines


def titles(pages):
    return [entry.title for entry in read_pdf(make_pdf(pages), "a.pdf").entries]


def with_line_numbers(runs):
    return [run for number, line in enumerate(runs, 101) for run in ((30, line[1], 6, str(number)), line)]


@pytest.fixture(params=[True, False], ids=["numbered", "author-year"])
def lines(request):
    return ["References", *listed(request.param)]


def test_a_reference_runs_on_into_the_next_column(lines):
    assert titles([column([*PROSE, "", *lines[:8]]) + column(lines[8:], left=320)]) == TITLES


def test_running_heads_and_page_numbers_stay_out(lines):
    bodies = [PROSE, PROSE + lines[:5], lines[5:12], lines[12:]]
    pages = [
        [(72, 750, 10, f"Quill, M. et al. (2021). Tides {number}"), *column(body), (300, 40, 10, str(number))]
        for number, body in enumerate(bodies, 1)
    ]
    entries = read_pdf(make_pdf(pages), "a.pdf").entries
    assert [(entry.title, entry.raw[-8:]) for entry in entries] == [(title, "101-110.") for title in TITLES]


def test_line_numbers_stay_out(lines):
    assert titles([with_line_numbers(column([*PROSE, "", *lines]))]) == TITLES


def test_an_appendix_ends_the_list(lines):
    appendix = [(72, 400, 12, "Proof of the bound"), *column(["Ek et al. (2019) give a proof.", *PROSE], top=380)]
    entries = read_pdf(make_pdf([column(lines) + appendix]), "a.pdf").entries
    assert (len(entries), entries[-1].raw[-8:]) == (6, "101-110.")


def test_a_figure_within_the_list_does_not_end_it(lines):
    figure = [(200, 700, 16, "Depth in metres"), (72, 660, 10, "Figure 3: Depth in 2019, by site.")]
    assert titles([column(lines[:10]), figure + column(lines[10:], top=620)]) == TITLES


def test_a_numbered_list_needs_no_heading():
    assert titles([column([*PROSE, "", *listed(labelled=True)])]) == TITLES


def test_a_drawn_rule_repeats_the_authors():
    ruled = [" " * 8 + "(2020). Ebb deltas. Coastal Examples,", "   13(1), 1-9."]
    entries = read_pdf(make_pdf([column(["References", *listed(labelled=False), *ruled])]), "a.pdf").entries
    assert (entries[-1].title, entries[-1].authors) == ("Ebb deltas", entries[-2].authors)


def test_raised_numbers_are_citations():
    cited = [(72, 740, 10, "It is well known"), (141, 744, 7, "1-4,8"), (165, 740, 10, "that bars move.")]
    reading = read_pdf(make_pdf([cited + column([*PROSE, "References", *listed(labelled=True)], top=728)]), "a.pdf")
    assert [[marker.label for marker in markers] for markers in (reading.missing, reading.uncited)] == [
        ["8"],
        ["5", "6"],
    ]


def test_an_accent_drawn_apart_joins_its_letter():
    page = column(["References", "[1] M¨uller, M., & Andr´e, I. (2019). Bars. Coastal Examples, 12, 1-9."])
    (entry,) = read_pdf(make_pdf([page]), "a.pdf").entries
    assert [name.family for name in entry.authors] == ["Müller", "André"]


ENCRYPTED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
WHOLE = make_pdf([column(["References", *listed(labelled=True)])])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(make_pdf([[], [(300, 40, 10, "2")]]), "scan", id="scan"),
        pytest.param(make_pdf([column(PROSE)], ENCRYPTED), "encrypted", id="encrypted"),
        pytest.param(WHOLE[: len(WHOLE) // 2], "cut short", id="cut"),
        pytest.param(b"%PDF-1.4\nnothing\n%%EOF", "damaged", id="damaged"),
        pytest.param(make_pdf([column(PROSE)]), "No references", id="no list"),
        pytest.param(make_pdf([[]] * (MOST_PAGES + 1)), "limit", id="too many pages"),
    ],
)
def test_an_unreadable_pdf_is_refused_with_its_cause(data, cause):
    reading = read_pdf(data, "a.pdf")
    assert not reading.entries
    assert cause in reading.problems[0].message
