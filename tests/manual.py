"""Reading examples out of the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def blocks(page, *languages):
    """The language and the code of each fenced block."""
    return re.findall(rf"```({'|'.join(languages)})\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def block(page, language, holding=""):
    """The one block that holds this text."""
    (code,) = [code for _, code in blocks(page, language) if holding in code]
    return code
