"""Building XML."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *content: Element | str, **attributes: str) -> Element:
    made = Element(tag, {name.rstrip("_"): _NOT_XML.sub("", value) for name, value in attributes.items()})
    made.text = _NOT_XML.sub("", "".join(piece for piece in content if isinstance(piece, str)))
    made.extend(piece for piece in content if not isinstance(piece, str))
    return made


def document(root: Element) -> bytes:
    ElementTree.indent(root)
    written: bytes = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return written
