"""One reference to its fields. Every reference here is synthetic."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trigpoint.readers._text.parse import parse_reference

TITLE = "Sediment transport in braided channels"
JOURNAL = "Coastal Examples"
STYLES = {
    "APA": "Quill, M., & Brandt, I. (2019). {}. {}, 12(3), 101–110.",
    "MLA": "Quill, Mara, and Ivo Brandt. “{}.” {}, vol. 12, no. 3, 2019, pp. 101–110.",
    "Chicago author-date": "Quill, Mara, and Ivo Brandt. 2019. “{}.” {} 12 (3): 101–110.",
    "Chicago notes": 'Quill, Mara, and Ivo Brandt. "{}." {} 12, no. 3 (2019): 101-110.',
    "Harvard": "Quill, M. and Brandt, I. (2019) ‘{}’, {}, 12(3), pp. 101–110.",
    "Vancouver": "Quill M, Brandt I. {}. {}. 2019 Sep;12(3):101-110.",
    "IEEE": "M. Quill and I. Brandt, “{},” {}, vol. 12, no. 3, pp. 101–110, Sep. 2019.",
    "ACM": "Mara Quill and Ivo Brandt. 2019. {}. {} 12, 3 (Sept. 2019), 101–110.",
    "Nature": "Quill, M. & Brandt, I. {}. {} 12, 101–110 (2019).",
    "GB/T 7714": "QUILL M, BRANDT I. {}[J]. {}, 2019, 12(3): 101-110.",
    "ACS": "Quill, M.; Brandt, I. {}. {} 2019, 12, 101–110.",
    "Elsevier": "M. Quill, I. Brandt, {}, {} 12 (2019) 101–110.",
    "Springer": "Quill, M., Brandt, I.: {}. {} 12(3), 101–110 (2019)",
    "BibTeX plain": "Mara Quill and Ivo Brandt. {}. {}, 12(3):101–110, 2019.",
    "LaTeX left in": "M.~Quill and I.~Brandt, ``{},'' \\emph{{{}}}, vol.~12, pp.~101--110, 2019.",
    "Markdown": "Quill, M., & Brandt, I. (2019). {}. *{}*, *12*(3), 101–110.",
    "names in mixed forms": "Quill, M., Brandt I. (2019). {}. {}, 12, 101–110.",
}


def families(entry):
    return [name.family.split()[-1].title() for name in entry.authors]


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_same_fields(style):
    entry = parse_reference(STYLES[style].format(TITLE, JOURNAL))
    assert families(entry) == ["Quill", "Brandt"]
    assert (entry.title, entry.venue, entry.year, entry.kind) == (TITLE, JOURNAL, 2019, "article")
    assert (entry.volume, entry.pages) == ("12", "101–110")


@pytest.mark.parametrize(
    "title",
    [
        "Mind the sand bar!",
        "Do bars move? Evidence from three estuaries",
        "Growth of E. coli in U.S. estuaries",
        "Ebb vs. flood: a comparison",
        "Tides, bars, and channels of the Wadden Sea, 1900-1950",
        "Tidal flats. II. Their growth",
        "Tidal flats. a review of their growth",
        "Correction to “Tidal flats (Coastal Examples (2018) 11 (2))”",
        "TIDES: A model of channels",
        "III-V sensors for tides",
        "Tidal Flats",
    ],
)
@pytest.mark.parametrize("style", ["APA", "Vancouver", "Nature", "BibTeX plain"])
def test_punctuation_within_a_title_does_not_end_it(style, title):
    entry = parse_reference(STYLES[style].format(title, JOURNAL).replace("!.", "!"))
    assert (entry.title, entry.venue, len(entry.authors)) == (title, JOURNAL, 2)


@pytest.mark.parametrize(
    ("raw", "fields"),
    [
        ("M. Quill and I. Brandt, Phys. Rev. B 12, 101 (2019).", ("Phys. Rev. B", "12", "101")),
        ("M. Quill, I. Brandt, J. Chem. Phys. 12, 2011 (2019).", ("J. Chem. Phys", "12", "2011")),
        ("Quill, M.; Brandt, I. J. Am. Chem. Soc. 2019, 12, 1979.", ("J. Am. Chem. Soc", "12", "1979")),
        ("Quill M., Brandt I., 2019, A&A, 12, A6", ("A&A", "12", "A6")),
        ("M. Quill and I. Brandt, Invent. math. 12, 1 (2019), arXiv:1901.00001.", ("Invent. math", "12", "1")),
        ("See, e.g., M. Quill and I. Brandt (Tide Collaboration), Nature 12, 7 (2019).", ("Nature", "12", "7")),
    ],
)
def test_a_style_without_titles_gives_journal_volume_and_page(raw, fields):
    entry = parse_reference(raw)
    assert (entry.title, entry.year, families(entry)) == (None, 2019, ["Quill", "Brandt"])
    assert (entry.venue, entry.volume, entry.pages) == fields


@pytest.mark.parametrize(
    ("head", "names", "more"),
    [
        ("van der Berg, J.-P., & O'Neil, A. B., Jr.", ["J.-P. van der Berg", "A. B. O'Neil Jr."], False),
        ("Quill MA, Cargill III G, et al.", ["M. A. Quill", "G Cargill"], True),
        ("Quill, M., Brandt, I., ... & Holm, A.", ["M. Quill", "I. Brandt"], True),
        ("World Tide Organization.", ["World Tide Organization"], False),
        ("U.S. Department of Tides, Bureau of Bars.", ["U.S. Department of Tides, Bureau of Bars"], False),
        ("TideAI, :, Mara Quill, and Ivo Brandt.", ["TideAI", "Mara Quill", "Ivo Brandt"], False),
        ("Mara Quill, TideAI Ivo Brandt, and Ada Holm.", ["Mara Quill", "TideAI Ivo Brandt", "Ada Holm"], False),
        ("Quill MA; Tide Study Group.", ["M. A. Quill", "Tide Study Group"], False),
    ],
)
def test_names_are_read_as_printed(head, names, more):
    entry = parse_reference(f"{head} (2019). {TITLE}. {JOURNAL}, 12, 101.")
    assert ([str(name) for name in entry.authors], entry.more_authors, entry.title) == (names, more, TITLE)


@pytest.mark.parametrize(
    ("raw", "first", "title", "venue"),
    [
        ("张三, 李四, 等. 潮汐通道研究[J]. 海岸示例, 2019, 12(3): 11-19.", "张三", "潮汐通道研究", "海岸示例"),
        ("张三、李四（2019）。潮汐通道研究。海岸示例，12（3），11–19。", "张三", "潮汐通道研究", "海岸示例"),
        ("张三：《潮汐通道研究》，《海岸示例》2019年第3期，第11-19页。", "张三", "潮汐通道研究", "海岸示例"),
        ("山田太郎・鈴木花子 (2019). 「潮汐の研究」『海岸例』, 12(3), 11–19.", "山田太郎", "潮汐の研究", "海岸例"),
        ("김철수, 이영희 (2019). 조석 수로 연구. 해안예시, 12(3), 11-19.", "김철수", "조석 수로 연구", "해안예시"),
        (
            "Иванов И. И. Перенос осадков // Примеры. 2019. Т. 12, № 3. С. 11–19.",
            "Иванов",
            "Перенос осадков",
            "Примеры",
        ),
    ],
)
def test_other_scripts_are_read(raw, first, title, venue):
    entry = parse_reference(raw)
    assert (entry.authors[0].family, entry.title, entry.venue) == (first, title, venue)
    assert (entry.year, entry.issue, entry.pages) == (2019, "3", "11–19")


@pytest.mark.parametrize(
    ("tail", "field", "value"),
    [
        ("https://doi.org/10.1234/jce/abc-019-x", "doi", "10.1234/jce/abc-019-x"),
        ("doi: 10.1234/j.jce. 2019. 109707", "doi", "10.1234/j.jce.2019.109707"),
        ("doi: 10.1234 / s 42254-021-5.", "doi", "10.1234/s42254-021-5"),
        ("doi:10.1234/jce.41. 2, 5", "doi", "10.1234/jce.41"),
        ("doi: 10.1234/jce.41. Epub 2018 Jun 30. PMID: 123456.", "pmid", "123456"),
        ("URL https: //arxiv.org/abs/ 1901. 00001.", "arxiv", "1901.00001"),
        ("[1901.00001]", "arxiv", "1901.00001"),
        (
            "Available at: https://example.org/a/ b_2.html (Accessed: 3 May 2021).",
            "url",
            "https://example.org/a/b_2.html",
        ),
    ],
)
def test_identifiers_are_mended_and_kept_out_of_the_fields(tail, field, value):
    entry = parse_reference(f"Mara Quill. {TITLE}. {JOURNAL}, 2019. {tail}")
    assert (getattr(entry, field), entry.title, entry.venue, entry.year) == (value, TITLE, JOURNAL, 2019)


@pytest.mark.parametrize(
    ("source", "kind", "venue"),
    [
        (
            "In Proceedings of the 2019 Conference on Tides, pp. 1-9.",
            "conference",
            "Proceedings of the 2019 Conference on Tides",
        ),
        ("In I. Brandt & A. Holm (Eds.), Handbook of coasts (pp. 1–9). Routledge.", "chapter", "Handbook of coasts"),
        ("arXiv preprint arXiv:1901.00001.", "preprint", "arXiv preprint"),
        ("Oxford: Example University Press.", "book", None),
        ("PhD thesis, University of Examples.", "thesis", None),
        ("Technical Report 7, Tide Institute.", "report", None),
        ("R package version 1.2.", "software", None),
        ("https://example.org/tides", "web", None),
    ],
)
def test_the_source_shows_the_kind_of_work(source, kind, venue):
    entry = parse_reference(f"Quill, M. (2019). {TITLE}. {source}")
    assert (entry.kind, entry.venue, entry.title) == (kind, venue, TITLE)


def test_a_later_work_under_the_same_label_lends_no_identifier():
    entry = parse_reference("M. Quill, Phys. Rev. B 12, 101 (2019); I. Brandt, Nature 3, 4 (2020), arXiv:2001.00001.")
    assert (entry.year, entry.arxiv) == (2019, None)


def test_the_entry_keeps_its_string_and_names_its_rule():
    raw = STYLES["IEEE"].format(TITLE, JOURNAL)
    assert (parse_reference(raw).raw, parse_reference(raw).rule) == (raw, "initials-family/quoted-title")
    assert parse_reference("see the note above").rule == "unread"


def test_five_thousand_authors_are_all_read():
    entry = parse_reference("M. Quill, " * 4999 + f"and I. Brandt, “{TITLE},” {JOURNAL}, 2019.")
    assert (len(entry.authors), entry.title) == (5000, TITLE)


PIECES = [
    "Quill",
    "M.",
    ", ",
    ". ",
    " ",
    "and",
    "(",
    ")",
    "2019",
    "“",
    "”",
    "In ",
    "12",
    "–",
    "[J]",
    "张",
    "et al.",
    "———",
    "?",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)))
def test_any_string_gives_an_entry_whose_title_it_holds(text):
    entry = parse_reference(text)
    assert entry.rule
    assert (
        set((entry.title or "").replace(".", " ").split()) <= set(entry.raw.replace(".", " ").split())
        or entry.title in entry.raw
    )
