"""Keeping other sites away from the playground, and the user's text from running as code."""

import re

from flask import Response, abort, request

# Any port, so that a forwarded one works. Checking the name is what defeats DNS rebinding.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # a cache would be a copy of the text
}


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    if not _LOOPBACK.fullmatch(host):
        abort(403, "The playground answers only at 127.0.0.1 or localhost. Open the address that it printed.")
    is_foreign = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    # A GET from another site has no Origin. Such a site may link to the page, and do nothing more.
    is_foreign |= request.path != "/" and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if is_foreign:
        abort(403, "The playground answers only its own page. Open the address that it printed.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
