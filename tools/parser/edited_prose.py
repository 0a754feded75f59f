"""Tokens and sentences of edited prose, by rule and in the treebank's style, as data for the networks."""

import re
from pathlib import Path

from tools.parser.treebank import Paragraph, Token

TITLES = "Mr|Mrs|Ms|Messrs|Dr|St|Prof|Rev|Capt|Col|Gen|Lt|Sgt|Gov|Sen|Rep|Hon|Mt|vs?|e\\.g|i\\.e|viz"
SHORTENED = "Inc|Co|Corp|Ltd|Jr|Sr|Esq|etc|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Fla|Ave|No(?=\\. \\d)"
PREFIXES = "a|e|co|re|ex|de|un|pre|non|mid|anti|semi|multi|post|to(?=-(?:day|night|morrow))|good(?=-bye?)"
TOKEN = re.compile(
    rf"""(?:https?://|www\.)\S*[\w/] | [\w.]+@[\w.]+\w | [@\#]\w+
    | (?:{TITLES})\.
    | (?:(?:{SHORTENED})\. | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.) (?!['")]*$)
    | \d+(?:[.,:/]\d+)+ | '(?:em|tis|twas|Tis|Twas)\b
    | (?:\w+in|o|an|wi|th)'(?=\ [a-z]) | \w+s'(?=\ [A-Za-z])
    | (?:(?i:{PREFIXES})-)?\w+(?:['&]\w+)*
    | -{{2,}} | —+ | \.{{2,}} | [?!]+ | \S""",
    re.VERBOSE,
)
CONTRACTION = re.compile(r"(?i)(.+?)(n't|'s|'m|'d|'ll|'re|'ve|(?<=s)'|(?<=^can)not|(?<=^gon)na|(?<=^wan)na)")
STOP = re.compile(r"\.|[?!]+")
SPEECH_TAG = re.compile(
    r"(?:(?:Mrs?\.|[A-Z]\w*) ){1,3}(?:\w+ly )?"
    r"(?:said|says|asked|cried|replied|returned|inquired|exclaimed|repeated|answered|demanded|whispered|added)\b"
)
SENTENCE_OPENER = re.compile(r"(?:The|It|He|She|They|We|This|But|In|There)\b")
FLAT = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "_": None})


def _ends_sentence(tokens: list[Token], rest: str) -> bool:
    last = next((token.text for token in reversed(tokens) if token.text not in "'\")]"), "")
    if not tokens[-1].space_after or not re.match(r"""['"(\[]*[A-Z0-9]""", rest):
        return False
    if STOP.fullmatch(last):
        return last in (".", tokens[-1].text) or not SPEECH_TAG.match(rest)
    return bool(re.fullmatch(rf"(?:{SHORTENED})\.|(?:\w\.){{2,}}", last) and SENTENCE_OPENER.match(rest))


def segment(text: str) -> Paragraph:
    sentences: Paragraph = [[]]
    for match in TOKEN.finditer(text):
        parts = CONTRACTION.fullmatch(match[0])
        words = list(parts.groups()) if parts else [match[0]]
        sentences[-1].append(Token(match[0], words, text[match.end() : match.end() + 1] in " "))
        if _ends_sentence(sentences[-1], text[match.end() + 1 : match.end() + 60]):
            sentences.append([])
    return sentences


def read_novel(path: Path) -> list[str]:
    """The prose paragraphs of a Project Gutenberg file, with straight quotes."""
    body = re.split(r"(?m)^\*\*\* ?(?:START|END) OF.*", path.read_text(encoding="utf-8-sig"))
    blocks = re.split(r"\n\s*\n", max(body, key=len).translate(FLAT))
    paragraphs = (" ".join(block.split()) for block in blocks)
    return [text for text in paragraphs if re.search(r"""[a-z].*[.?!'":-]$""", text) and "Gutenberg" not in text]
