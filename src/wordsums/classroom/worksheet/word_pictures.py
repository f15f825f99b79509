"""A picture of the working in a Word document."""

from html import unescape
from io import BytesIO

import resvg_py
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Length, Mm

_WIDTH, _ZOOM = Mm(85), 2
_SVG_EXTENSION = (
    f'<a:extLst {nsdecls("a", "r")}><a:ext uri="{{{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}}}">'
    '<svg:svgBlip xmlns:svg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="{}"/>'
    "</a:ext></a:extLst>"
)


def add_picture(document: Document, svg: str, indent: Length) -> None:
    """Add a paragraph with a picture: the SVG for Word, and a PNG of it for programs that have no SVG."""
    paragraph = document.add_paragraph()
    layout = paragraph.paragraph_format
    layout.left_indent, layout.line_spacing, layout.space_after = indent, 1.0, Mm(3)
    inline = (
        paragraph.add_run()
        .add_picture(BytesIO(resvg_py.svg_to_bytes(svg, background="white", zoom=_ZOOM)), _WIDTH)
        ._inline
    )
    inline.docPr.set("descr", unescape(svg.partition("<title>")[2].partition("</title>")[0]))
    package = document.part.package
    part = Part(package.next_partname("/word/media/picture%d.svg"), "image/svg+xml", svg.encode(), package)
    link = document.part.relate_to(part, RELATIONSHIP_TYPE.IMAGE)
    inline.xpath(".//a:blip")[0].append(parse_xml(_SVG_EXTENSION.format(link)))
