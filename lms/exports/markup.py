"""Building XML."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tables.writing import NOT_IN_XML


def element(tag: str, *content: Element | str, **attributes: str) -> Element:
    made = Element(tag, {name.rstrip("_"): NOT_IN_XML.sub("", value) for name, value in attributes.items()})
    made.text = NOT_IN_XML.sub("", "".join(piece for piece in content if isinstance(piece, str)))
    made.extend(piece for piece in content if not isinstance(piece, str))
    return made


def document(root: Element) -> bytes:
    ElementTree.indent(root)
    written: bytes = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return written
