"""One code for each language, however it is named. The codes are those of Universal Dependencies and Stanza."""

import functools
import re

from markos.errors import BadRequest
from markos.syntax.importing import only_parts_of_stanza

_TAG = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_ENCODING = re.compile(r"(?<=[a-z])\.(?:utf|iso)[\w-]*$")  # as in fr_FR.UTF-8
_ENGLISH = {"en", "eng", "english"}
_CHINESE = {"zh", "cmn"}
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


def language_code(name: str) -> str:
    """`fr` for fr, fr_FR, fra, fre and French. A name that nobody lists stays, since a home-made parser may use it."""
    tag = re.sub(r"[\s_]+", "-", _ENCODING.sub("", str(name).strip().lower()))
    if not _TAG.fullmatch(tag):
        raise BadRequest(f"{name!r} is not a language code. Give --lang one such as en, fr or zh-hans.")
    first, *rest = tag.split("-")
    if first in _ENGLISH:
        return "en"
    code = first if len(first) == 2 else _listed(tag) or _listed(first) or tag
    if code in _CHINESE:  # the one language with a parser for each script
        return "zh-hant" if "hans" not in rest and _TRADITIONAL.intersection(rest) else "zh-hans"
    return code


def _listed(name: str) -> str | None:
    """Stanza's table has the names of languages, but only some of their three-letter codes."""
    import langcodes

    if code := _stanzas_codes().get(name.replace("-", "_")):
        return code
    return langcodes.Language.get(name).language if re.fullmatch("[a-z]{3}", name) else None


@functools.cache
def _stanzas_codes() -> dict[str, str]:
    with only_parts_of_stanza():
        from stanza.models.common.constant import langlower2lcode, lcode2lang

    return {code: code for code in lcode2lang} | dict(langlower2lcode)
