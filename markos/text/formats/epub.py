"""An EPUB e-book to plain text, in reading order."""

import io
import posixpath
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

from markos.errors import BadInput
from markos.text.decoding import decode
from markos.text.formats.charset import declared_charset
from markos.text.formats.html import html_text
from markos.text.formats.zipped import limit_size, opened, unpack
from markos.text.limits import MAX_UNPACKED_BYTES, MEGABYTE

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_LARGEST_INDEX = 10 * MEGABYTE  # an index is parsed into a tree, at many times its size
_FRONT_MATTER = frozenset({"toc", "loi", "cover", "title-page", "copyright-page", "colophon", "notes", "index"})
_NOT_THE_BOOK = re.compile(r"(?i)(?:^|[/_-])(?:(?:un)?copyright(?:[-_]?page)?|colophon|(?:end|foot)notes)\.x?html?$")


def epub_text(data: bytes, name: str, encoding: str | None) -> str:
    """The book's prose, with a blank line between paragraphs."""
    with opened(io.BytesIO(data), name, "an EPUB") as archive:
        chapters = _chapters(archive, name)
        _refuse_drm(archive, chapters, name)
        limit_size(archive, chapters, MAX_UNPACKED_BYTES, name)
        pages = (unpack(archive, path) for path in chapters)
        return "\n\n".join(html_text(decode(page, name, encoding, declared_charset(page)), name) for page in pages)


def _chapters(archive: zipfile.ZipFile, name: str) -> list[str]:
    package_path = _index(archive, _CONTAINER, name).findall(".//{*}rootfile")[0].attrib["full-path"]
    package = _index(archive, package_path, name)

    def locate(element: ElementTree.Element) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(element.get("href", ""))))

    # A reference to a #fragment matches no file, so a chapter that merely holds the contents is kept.
    front = {locate(page) for page in package.iterfind(".//{*}reference") if page.get("type") in _FRONT_MATTER}
    pages = {
        item.get("id"): locate(item)
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    }
    spine = (
        pages.get(entry.get("idref")) for entry in package.iterfind(".//{*}itemref") if entry.get("linear") != "no"
    )
    return list(dict.fromkeys(path for path in spine if path and path not in front and not _NOT_THE_BOOK.search(path)))


def _refuse_drm(archive: zipfile.ZipFile, chapters: list[str], name: str) -> None:
    if _ENCRYPTION in archive.namelist():  # it may list nothing but fonts
        ciphers = _index(archive, _ENCRYPTION, name).iterfind(".//{*}CipherReference")
        if {unquote(cipher.get("URI", "")) for cipher in ciphers}.intersection(chapters):
            raise BadInput(f"{name} is locked with DRM. Use a DRM-free copy.")


def _index(archive: zipfile.ZipFile, path: str, name: str) -> ElementTree.Element:
    limit_size(archive, [path], _LARGEST_INDEX, name)
    return ElementTree.fromstring(unpack(archive, path))
