import base64
import json
import re
from pathlib import Path

import pytest

from support.docx import END, NUMBERED, begin, docx, field, paragraph, run
from trigpoint.readers._read import read_bytes

SAMPLES = Path(__file__).parent / "samples"
ITEMS = json.loads((SAMPLES / "works.json").read_text(encoding="utf-8"))
RECORDS = re.findall(r"(?s)<record>.*?</record>", (SAMPLES / "works.xml").read_text(encoding="utf-8"))
TITLES = ["Sediment transport in braided tidal channels", "Ebb deltas revisited", "A Theory of Plausible Tides"]
TYPED = "Brandt, I. (2021). Sand bars of the inner estuary. Journal of Coastal Examples, 14(1), 1-9."
PRINTED = f"Quill, M., & Müller, I. (2019). {TITLES[0]}. Journal of Coastal Examples, 12(3), 11-19."


def csl(*numbers):
    return json.dumps({"citationItems": [{"id": number, "itemData": ITEMS[number]} for number in numbers]})


def endnote(*numbers):
    return f"<EndNote>{''.join(f'<Cite>{RECORDS[number]}</Cite>' for number in numbers)}</EndNote>"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def zotero(*numbers):
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {csl(*numbers)} ")


def mendeley_cite(*numbers):
    tag = f'<w:tag w:val="MENDELEY_CITATION_v3_{encoded(csl(*numbers))}"/>'
    return f"<w:sdt><w:sdtPr>{tag}</w:sdtPr><w:sdtContent>{run('[1]')}</w:sdtContent></w:sdt>"


def long_endnote(*numbers):
    data = encoded(endnote(*numbers) + "\0")
    return begin(" ADDIN EN.CITE ", data) + field(" ADDIN EN.CITE.DATA ", data) + END


MANAGERS = {
    "Zotero": zotero,
    "Mendeley Desktop": lambda *numbers: field(f"ADDIN CSL_CITATION {csl(*numbers)}"),
    "Mendeley Cite": mendeley_cite,
    "EndNote": lambda *numbers: field(f" ADDIN EN.CITE {endnote(*numbers)}"),
    "EndNote, encoded": long_endnote,
}


def titles(data):
    reading = read_bytes(data, "paper.docx")
    assert (reading.format, reading.problems) == ("docx", ())
    return [entry.title for entry in reading.entries]


@pytest.mark.parametrize("manager", MANAGERS)
def test_each_cited_work_is_read_once_from_the_body_and_the_footnotes(manager):
    cite = MANAGERS[manager]
    assert titles(docx(paragraph(cite(0, 1)) + paragraph(cite(0)), footnotes=paragraph(cite(2, 1)))) == TITLES


def test_a_citation_that_was_deleted_under_tracked_changes_is_not_read():
    assert titles(docx(paragraph(zotero(0), f"<w:del>{zotero(1)}</w:del>"))) == TITLES[:1]


@pytest.mark.parametrize("live", [True, False], ids=["live list", "list turned to text"])
def test_a_reference_typed_under_the_managers_list_is_read_too(live):
    listed = paragraph(begin(" ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY "), run(PRINTED)) + paragraph(END)
    body = paragraph(zotero(0)) + paragraph(run("References")) + (listed if live else paragraph(run(PRINTED)))
    assert titles(docx(body + paragraph(run(TYPED)))) == [TITLES[0], "Sand bars of the inner estuary"]


def test_without_field_codes_the_text_is_read_with_words_own_numbers():
    body = paragraph(run("Sand moves [1, 3].")) + paragraph(run("References"))
    reading = read_bytes(docx(body + paragraph(NUMBERED, run(PRINTED)) + paragraph(NUMBERED, run(TYPED))), "a.docx")
    assert [(entry.year, entry.line) for entry in reading.entries] == [(2019, 3), (2021, 4)]
    assert (len(reading.missing), len(reading.uncited)) == (1, 1)


def test_a_damaged_field_code_is_reported_and_the_others_are_read():
    damaged = field(f"ADDIN ZOTERO_ITEM CSL_CITATION {csl(1)[:60]}")
    reading = read_bytes(docx(paragraph(zotero(0)) + paragraph(damaged)), "a.docx")
    assert ([entry.title for entry in reading.entries], [p.line for p in reading.problems]) == (TITLES[:1], [2])


def test_with_no_list_in_the_body_typed_notes_are_read():
    data = docx(paragraph(run("Sand moves.")), footnotes=paragraph(run(PRINTED)) + paragraph(run(TYPED)))
    assert titles(data) == [TITLES[0], "Sand bars of the inner estuary"]
