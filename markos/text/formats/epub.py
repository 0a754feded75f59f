"""An EPUB e-book to plain text, in reading order."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote
from xml.etree import ElementTree

from markos.errors import BadInput, MarkosError
from markos.text.decoding import decode
from markos.text.formats.html import html_text
from markos.text.limits import MAX_UNPACKED_BYTES, MEGABYTE

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_LARGEST_INDEX = 10 * MEGABYTE  # an index is parsed into a tree, at many times its size
_FRONT_MATTER = frozenset({"toc", "loi", "cover", "title-page", "copyright-page", "colophon"})
# zipfile raises RuntimeError for a password, and its subclass NotImplementedError for an unknown feature.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, LookupError, ValueError, EOFError, RuntimeError)


def epub_text(data: bytes, name: str, encoding: str | None) -> str:
    """The book's prose, with a blank line between paragraphs."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            chapters = _chapters(archive, name)
            _refuse_drm(archive, chapters, name)
            _limit_size(archive, chapters, MAX_UNPACKED_BYTES, name)
            pages = (decode(_unpack(archive, path), name, encoding) for path in chapters)
            return "\n\n".join(html_text(page, name) for page in pages)
    except MarkosError:
        raise
    except (*_DAMAGE, OverflowError) as error:
        raise BadInput(f"{name} is damaged, or is not an EPUB. Download it again, or convert it to .txt.") from error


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
    spine = (pages.get(entry.get("idref")) for entry in package.iterfind(".//{*}itemref"))
    return list(dict.fromkeys(path for path in spine if path and path not in front))


def _refuse_drm(archive: zipfile.ZipFile, chapters: list[str], name: str) -> None:
    if _ENCRYPTION in archive.namelist():  # it may list nothing but fonts
        ciphers = _index(archive, _ENCRYPTION, name).iterfind(".//{*}CipherReference")
        if {unquote(cipher.get("URI", "")) for cipher in ciphers}.intersection(chapters):
            raise BadInput(f"{name} is locked with DRM. Use a DRM-free copy.")


def _limit_size(archive: zipfile.ZipFile, paths: list[str], limit: int, name: str) -> None:
    if sum(archive.getinfo(path).file_size for path in paths) > limit:
        raise BadInput(
            f"{name} is too large when unpacked: the limit is {limit // MEGABYTE} MB. Convert it to smaller .txt files."
        )


def _index(archive: zipfile.ZipFile, path: str, name: str) -> ElementTree.Element:
    _limit_size(archive, [path], _LARGEST_INDEX, name)
    return ElementTree.fromstring(_unpack(archive, path))


def _unpack(archive: zipfile.ZipFile, path: str) -> bytes:
    """No more than the size that the archive declares, which may be a lie."""
    member = archive.getinfo(path)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile can't bound the others
        raise zipfile.BadZipFile("a compression method that EPUB forbids")
    with archive.open(member) as file:
        return file.read(member.file_size)
