"""Parsing users' XML. Entities are never resolved and nothing is fetched."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from lxml import etree

from rek_graph.errors import InputError
from rek_graph.files import StrPath, read_bytes

Element = etree._Element
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(content: bytes, name: StrPath) -> Element:
    """The document's root. libxml2 refuses nesting deeper than 256 elements."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, collect_ids=False)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(name, f"not well-formed XML: {error.msg}", error.lineno) from error
    doctype = root.getroottree().docinfo.internalDTD
    if doctype is not None and doctype.entities():
        raise InputError(name, "XML entities are not read; write their text in place")
    return root


def read_xml(path: Path) -> Element:
    """The root of an XML file."""
    return parse_xml(read_bytes(path), path)


def local_name(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def xml_text(text: str) -> str:
    """The text with U+FFFD for each character that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def is_xml(path: Path) -> bool:
    """Whether a file is named as XML, or begins as XML does."""
    return path.suffix.lower() == ".xml" or read_bytes(path).lstrip(BOM_UTF8 + b" \t\r\n").startswith(b"<")
