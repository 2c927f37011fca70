"""Synthetic Word documents, laid out as Word writes them."""

import io
import zipfile
from xml.sax.saxutils import escape

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
_STYLES = (
    '<w:style w:styleId="Chapter"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
    '<w:style w:styleId="Section"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    '<w:style w:styleId="Closing"><w:basedOn w:val="Chapter"/></w:style>'
    '<w:style w:styleId="Listed"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    '<w:style w:styleId="Raised"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:styleId="Circular"><w:basedOn w:val="Circular"/></w:style>'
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


def styled(style, text):
    return paragraph(f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>', run(text))


def paragraphs(*texts):
    return "".join(paragraph(run(text)) for text in texts)


def docx(body, footnotes="", endnotes="", numbering=_NUMBERING, parts=None):
    """`parts` holds further members of the archive by name."""
    contents = {"numbering": numbering, "styles": _STYLES, "footnotes": footnotes, "endnotes": endnotes}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **contents}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {_NAMESPACE}>{content}</w:{name}>")
        for name, content in (parts or {}).items():
            archive.writestr(name, content)
    return packed.getvalue()
