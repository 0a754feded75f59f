"""A Word document to plain text, by way of HTML."""

import io
from xml.parsers.expat import ExpatError

import mammoth

from markos.text.formats.html import html_text
from markos.text.formats.zipped import limit_size, opened, unpack
from markos.text.limits import MAX_WORD_BYTES

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name='caption'] => !
p[style-name^='toc '] => !
p[style-name^='TOC '] => !
p[style-name='Bibliography'] => !
"""


def word_text(data: bytes, name: str) -> str:
    """The document's prose with its tracked changes made, less headings, notes, comments, headers and footers."""
    with opened(io.BytesIO(data), name, "a Word document") as archive:
        parts = [path for path in archive.namelist() if path.endswith((".xml", ".rels"))]
        limit_size(archive, parts, MAX_WORD_BYTES, name)
        for path in parts:  # mammoth unpacks without a bound, so a false size has to fail here
            unpack(archive, path)
        try:
            html = mammoth.convert_to_html(
                io.BytesIO(data), style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda image: []
            )
        except (ExpatError, AttributeError, TypeError) as error:  # mammoth doesn't check what it reads
            raise ValueError("not a document") from error
    return html_text(html.value, name)
