"""A PDF manuscript to entries."""

from msgspec.structs import replace

from trigpoint.readers._text.read import read_text
from trigpoint.triangulation._reading import Reading


def read_pdf(data: bytes, name: str) -> Reading:
    """Read the references of a PDF, and match them with the citations in its text."""
    import pypdfium2

    text = "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return replace(read_text(text, name), format="pdf")
