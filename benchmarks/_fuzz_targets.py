"""What the fuzzer feeds, and the synthetic inputs that it starts from. A target raises only if it has found a fault."""

import asyncio
import contextlib
import json
import re
from pathlib import Path

import msgspec
from msgspec.structs import replace

from support import replies
from support.docx import NUMBERED, docx, field, paragraph, run
from support.results import WORK, judged
from trigpoint.connectors._connector import Reply, Unavailable
from trigpoint.connectors._grobid import read_tei
from trigpoint.connectors._indexes.registry import CONNECTORS
from trigpoint.connectors._links_page import read_page
from trigpoint.connectors._model import read_opinion
from trigpoint.fixes._bib import splice
from trigpoint.normalizers._name import Name
from trigpoint.readers._read import read_bytes
from trigpoint.triangulation._comparator import Blocks, compare
from trigpoint.triangulation._errors import TrigpointError
from trigpoint.triangulation._result import Acceptance, Fix
from trigpoint.zotero_bridge._entries import entry_of
from trigpoint.zotero_bridge._marker import Marker, our_notes, sign
from trigpoint.zotero_bridge._route import Object

SAMPLES = Path(__file__).resolve().parents[1] / "tests" / "readers" / "samples"
LOOP = asyncio.new_event_loop()
PRINTED = [
    "Quill, M., & Brandt, I. (2019). Sediment transport. Journal of Examples, 12(3), 11-19. doi:10.1234/jce.2019.041",
    "P. van Oln et al., ``Ebb deltas,'' in Proc. Tide Conf., 2020, pp. 1-9. arXiv:1903.99991",
    "Reede Z, Oln PA. Sand bars. Coast Lett. 2015;4(2):7-9. PMID: 99000001",
    "M. Quill, Phys. Rev. Ex. 7, 55 (2020).",
]
NUMBERED_LIST = ["Sand moves [1, 2-3].", "References", *(f"[{n}] {line}" for n, line in enumerate(PRINTED, 1))]


def samples(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(SAMPLES.glob(pattern))]


def reads(name, wrap=bytes):
    """Any bytes give entries or problems, which can be stored, and whose first entries can be judged."""

    def target(data):
        reading = read_bytes(wrap(data), str(SAMPLES / name))
        assert reading.entries or reading.problems
        msgspec.json.encode(reading)
        for entry in reading.entries[:2]:
            judged(**msgspec.structs.asdict(entry))

    return target


def in_docx(data):
    return docx(data.decode(errors="replace"))


def docx_bodies():
    item = json.loads(samples("works.json")[0])[0]
    record = re.search(r"(?s)<record>.*?</record>", samples("works.xml")[0].decode())[0]
    zotero = field(f"ADDIN ZOTERO_ITEM CSL_CITATION {json.dumps({'citationItems': [{'itemData': item}]})}")
    endnote = field(f"ADDIN EN.CITE <EndNote><Cite>{record}</Cite></EndNote>")
    typed = paragraph(run("References")) + "".join(paragraph(NUMBERED, run(line)) for line in PRINTED)
    return [body.encode() for body in (paragraph(zotero) + typed, paragraph(endnote), typed)]


def in_pdf(content):
    """One page that draws the input, so that the fuzzer's work goes into our layout and not into PDFium's syntax."""
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        b"4 0 obj<</Length " + str(len(content)).encode() + b">>stream\n" + content + b"\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>\n%%EOF\n"
    )


def pdf_pages():
    rows = "".join(f"BT /F 9 Tf 50 {700 - 12 * row} Td ({line}) Tj ET\n" for row, line in enumerate(NUMBERED_LIST))
    return [rows.encode()]


def splices(data):
    """A fix is refused, or it takes and leaves every other entry's text as it was."""
    data = data.decode(errors="replace").encode()  # in a file of two encodings, a fix may change which is detected
    before = read_bytes(data, "a.bib")
    if before.format != "bibtex" or not before.entries:
        return
    first = before.entries[0]
    new = {"kind": "conference", "venue": "Tides & Sand", "year": 1066, "doi": None, "authors": (Name("Łoś", "Z."),)}
    fixes = [Fix(name, getattr(first, name), value, "crossref", group="g") for name, value in new.items()]
    with contextlib.suppress(TrigpointError):
        after = read_bytes(splice(data, [(first, fixes)]), "a.bib").entries
        assert (after[0].key, after[0].year) == (first.key, 1066)
        assert [entry.original for entry in after[1:]] == [entry.original for entry in before.entries[1:]]


def answers(data):
    """The first byte picks the index and the question, and the second which of its replies is the input."""
    if len(data) < 2:
        return
    index, question, bodies = replies.EXCHANGES[data[0] % len(replies.EXCHANGES)]
    bodies = [data[2:] if turn == data[1] % len(bodies) else body for turn, body in enumerate(bodies)]
    with contextlib.suppress(Unavailable):
        found = LOOP.run_until_complete(CONNECTORS[index]().fetch([question], replies.Service(*bodies)))
        for record in found.get(question, ())[:2]:
            msgspec.json.encode(record)
            judged(record=msgspec.structs.asdict(record), title=replies.TITLE)


def exchanges():
    return [
        bytes([number, turn]) + replies.reply(body).body
        for number, (_, _, bodies) in enumerate(replies.EXCHANGES)
        for turn, body in enumerate(bodies)
    ]


def other_replies(data):
    read_opinion(data)
    with contextlib.suppress(Unavailable):
        msgspec.json.encode(read_page(data, "https://example.org/a"))
    with contextlib.suppress(Unavailable):
        msgspec.json.encode(read_tei(Reply(200, data), "a.pdf"))


OTHER_REPLIES = [
    b'<html><title>Tides</title><meta name="citation_title" content="Tides"><meta name="citation_author" content="Quill'
    b', M."><script type="application/ld+json">{"@type":"Article","name":"T","author":[{"name":"M Q"}]}</script>',
    b"<TEI><listBibl><biblStruct><analytic><title>Tides</title><author><persName><surname>Quill</surname></persName>"
    b'</author></analytic><monogr><title level="j">J</title><date when="2019"/></monogr></biblStruct></listBibl></TEI>',
    b'{"answer": "yes", "reason": "The same name."}',
]


def zotero(data):
    text = data.decode(errors="replace")
    title, date, name, extra = [*text.split("|", 3), "", "", ""][:4]
    item = {"key": "A", "itemType": "journalArticle", "title": title, "date": date, "extra": extra}
    entry = entry_of(item | {"creators": [{"creatorType": "author", "name": name}]})
    judged(**msgspec.structs.asdict(replace(entry, doi=entry.doi or WORK["doi"])))
    for note in our_notes((Object(1, {"key": "N", "note": text}),)):
        assert note.untouched in (True, False)


def zotero_texts():
    note = sign("<p>The year differs.</p>", Marker(1, "a", accepted=(Acceptance("d", "year-differs", "why", "2026"),)))
    return [note.encode(), b"Tidal <i>mills</i>|Spring 2019|Mara Quill|DOI: 10.1234/a\nPMID: 1\narXiv:1903.99991 [cs]"]


def compares(data):
    try:
        blocks = msgspec.json.decode(data, type=Blocks)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return
    msgspec.json.encode(compare(blocks.citation_key, blocks.providers))


def block_files():
    block = {"title": "On $\\alpha$", "authors": ["van Oln, Jr., P."], "year": 2019, "doi": "doi:10.1/a", "venue": None}
    providers = [block | {"provider": name, "identifier": None} for name in ("arxiv", "crossref")]
    return [json.dumps({"citation_key": "k", "providers": providers}).encode()]


TEXTS = [
    "\n".join(NUMBERED_LIST).encode(),
    "\n\n".join(["As Quill (2019) says.", "Bibliography", *PRINTED]).encode(),
    "参考文献\n[1] 张三, 李四, 等. 潮汐研究[J]. 海岸学报, 2019, 12(3): 11-19.\n".encode(),
]
TARGETS = {
    "bibtex": (reads("a.bib"), samples("works.bib")),
    "splice": (splices, samples("works.bib")),
    "tagged": (reads("a.ris"), samples("works.ris", "works.nbib", "works.enw", "works.refworks.txt")),
    "csl-and-xml": (reads("a.json"), samples("works.json", "works.xml")),
    "latex": (reads("a.tex"), samples("paper.tex", "paper.aux", "paper.bcf", "*.bbl")),
    "markdown": (reads("a.md"), samples("paper.qmd")),
    "docx": (reads("a.docx", in_docx), docx_bodies()),
    "zip": (reads("a.docx"), [in_docx(body) for body in docx_bodies()]),
    "text": (reads("a.txt"), TEXTS),
    "pdf": (reads("a.pdf", in_pdf), pdf_pages()),
    "index-replies": (answers, exchanges()),
    "other-replies": (other_replies, OTHER_REPLIES),
    "zotero": (zotero, zotero_texts()),
    "compare": (compares, block_files()),
}
