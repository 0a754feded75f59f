"""The encoding that a web page declares."""

import re

_DECLARATION = rb"""(?i)<(?:meta\b[^>]*?\bcharset|\?xml\b[^>]*?\bencoding)\s*=\s*["']?\s*([\w.:-]+)"""


def declared_charset(page: bytes, name: str = ".html") -> str | None:
    """Its name in Python, by the WHATWG Encoding Standard, in which *iso-8859-1* means Windows-1252."""
    is_page = name.lower().endswith((".html", ".htm", ".xhtml")) or page[:1024].lstrip().startswith(b"<")
    declaration = is_page and re.search(_DECLARATION, page[:4096])
    if not declaration:
        return None
    import webencodings

    known = webencodings.lookup(declaration[1].decode())
    # Unicode is recognised for certain, and templates claim it for pages that aren't.
    is_usable = known and not known.name.startswith(("utf", "x-user", "replacement"))
    return str(known.codec_info.name) if is_usable else None
