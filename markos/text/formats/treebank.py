"""The sentences of a CoNLL-U file, as text. Its trees are read and checked in `markos.syntax`."""

import re

from markos.text.characters import compose, one_line
from markos.text.text import Text

_TEXT_COMMENT = re.compile(r"^# ?text ?=(.*)", re.MULTILINE)
_FORM, _MISC = 1, 9


def treebank_text(content: str, name: str) -> Text:
    conllu = compose(content)
    sentences = (one_line(_spelling(block)) for block in re.split(r"\n\s*\n", conllu))
    return Text(name, [sentence for sentence in sentences if sentence], lines=True, conllu=conllu)


def _spelling(block: str) -> str:
    """A sentence's `# text`, or else its tokens with their spacing."""
    if comment := _TEXT_COMMENT.search(block):
        return comment[1]
    pieces = []
    contraction_end = None
    for fields in (line.split("\t") for line in block.split("\n") if "\t" in line and not line.startswith("#")):
        if contraction_end is not None:
            contraction_end = None if fields[0] == contraction_end else contraction_end
        elif "." not in fields[0]:
            contraction_end = fields[0].partition("-")[2] or None
            pieces.append(fields[_FORM] + ("" if "SpaceAfter=No" in "".join(fields[_MISC:]) else " "))
    return "".join(pieces)
