"""XML parsing that never loads a DTD or expands an entity."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from service.readers.source import Source

Element = etree._Element
_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}


def parse(data: bytes) -> Element:
    parser: etree.XMLParser = etree.XMLParser(**_SAFE)
    return etree.fromstring(data, parser)


def elements(source: Source, *tags: str) -> Iterator[Element]:
    """Stream the outermost elements with these tags. Each is freed when the next is asked for."""
    with source.binary() as stream:
        for _, element in etree.iterparse(stream, tag=tags, **_SAFE):
            if next(element.iterancestors(*tags), None) is None:
                yield element
                element.clear()
                for node in (element, *element.iterancestors()):
                    while (earlier := node.getprevious()) is not None:
                        node.getparent().remove(earlier)


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return "".join(element.itertext()) if len(element) else element.text or ""


def texts_by_name(parent: Element) -> dict[str, list[str]]:
    """The text of each element inside, whatever its namespace."""
    texts: dict[str, list[str]] = {}
    for element in parent.iterdescendants("{*}*"):
        if text := text_of(element).strip():
            texts.setdefault(name_of(element), []).append(text)
    return texts
