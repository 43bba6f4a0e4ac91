"""Reading a witness's texts out of its TEI, by the rule that its header states."""

from lxml import etree

NAMESPACES = {"t": "http://www.tei-c.org/ns/1.0"}


def find(element, path):
    return element.xpath(path, namespaces=NAMESPACES)


def text_of(elements):
    return " ".join("".join(element.itertext()) for element in elements)


def read_back(document, hand):
    """Each verse's id and text, in the order of the hand."""
    root = etree.fromstring(document) if isinstance(document, bytes) else document
    other = "del" if hand == "present" else "add"
    verses = {ab.get("n"): text_of(find(ab, f".//t:w[not(ancestor::t:{other})]")) for ab in find(root, "//t:ab")}
    moved = [target.removeprefix("#v.") for target in find(root, "//t:transpose/t:ptr/@target")]
    first_order = iter(moved)
    order = [next(first_order) if hand == "first" and verse in moved else verse for verse in verses]
    return [(verse, verses[verse]) for verse in order]
