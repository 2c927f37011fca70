"""XML from a stranger: no entities, no network, and a bounded size."""

from typing import cast

from lxml import etree

from trigpoint.readers._limits import PIECES, Unreadable, check_count

Element = etree._Element


def parse_xml(source: bytes | str) -> Element:
    """The root element. Text is taken as already decoded, whatever its declaration says."""
    data = source.encode() if isinstance(source, str) else source
    check_count(data.count(b"<") + data.count(b"="), PIECES, "XML elements and attributes")
    parser = etree.XMLParser(
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8" if isinstance(source, str) else None,
    )
    content = data.lstrip()
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        line = (error.lineno or 1) + data.count(b"\n", 0, len(data) - len(content))
        raise Unreadable(f"The XML is broken or cut off: {str(error.msg).partition(', line')[0]}.", line) from None


def text_of(element: Element) -> str:
    """All the text inside, past any inline markup."""
    return "".join(map(str, element.itertext())).strip()


def line_of(element: Element) -> int:
    return cast(int | None, element.sourceline) or 1
