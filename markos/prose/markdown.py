"""Text that stays text when it is read as Markdown."""

import re

# Entities, since not every dialect takes a backslash before these.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "|": "&#124;", "$": "&#36;"})
_INLINE = re.compile(r"[\\`*_\[\]#{}]")
_OPENS_BLOCK = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[-+]))")


def escaped(text: str) -> str:
    """For one line."""
    printable = " ".join(
        "".join(each if each >= " " and not "\x7f" <= each <= "\x9f" else " " for each in text).split()
    )
    return _OPENS_BLOCK.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", printable)).translate(_ENTITIES)
