"""Synthetic Word documents, laid out as Word writes them."""

import io
import zipfile
from xml.sax.saxutils import escape

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
NUMBERED = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def run(text):
    return f"<w:r><w:t>{escape(text)}</w:t></w:r>"


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def begin(code, data=""):
    """The start of a field. Word cuts a code into runs wherever it likes."""
    pieces = "".join(
        f"<w:r><w:instrText>{escape(code[at : at + 50])}</w:instrText></w:r>" for at in range(0, len(code), 50)
    )
    hidden = f"<w:fldData>{data}</w:fldData>" if data else ""
    opening = f'<w:r><w:fldChar w:fldCharType="begin">{hidden}</w:fldChar></w:r>'
    return f'{opening}{pieces}<w:r><w:fldChar w:fldCharType="separate"/></w:r>'


def field(code, data=""):
    return begin(code, data) + run("[1]") + END


def docx(body, footnotes=""):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {_NAMESPACE}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/numbering.xml", f"<w:numbering {_NAMESPACE}>{_NUMBERING}</w:numbering>")
        archive.writestr("word/footnotes.xml", f"<w:footnotes {_NAMESPACE}>{footnotes}</w:footnotes>")
    return packed.getvalue()
