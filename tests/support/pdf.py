"""Synthetic PDFs, with each run of text placed by hand."""

LEADING = 12
_FONT = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding>>"


def column(lines, left=72, top=700, size=10):
    """Runs for lines one below another. Each leading space indents by five points, and an empty line leaves a gap."""
    return [
        (left + 5 * (len(line) - len(line.lstrip())), top - LEADING * place, size, line.strip())
        for place, line in enumerate(lines)
        if line
    ]


def _shown(text, size):
    parts = enumerate(text.split("*"))
    return " ".join(f"/F{place % 2} {size} Tf <{part.encode('cp1252').hex()}> Tj" for place, part in parts)


def make_pdf(pages, trailer="", second_font="Helvetica-Oblique"):
    """A PDF in Helvetica. A page is a list of runs: x, y, size and text. Asterisks turn the second font on and off."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        f"<</F0 {_FONT.format('Helvetica')}/F1 {_FONT.format(second_font)}>>".encode(),
    ]
    for number, runs in enumerate(pages):
        page = f"/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font 3 0 R>>/Contents {5 + 2 * number} 0 R"
        drawn = "".join(f"BT {x} {y} Td {_shown(text, size)} ET\n" for x, y, size, text in runs)
        objects += [f"<</Type/Page{page}>>".encode(), f"<</Length {len(drawn)}>>stream\n{drawn}endstream".encode()]
    data, table = b"%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return data + end.encode()
