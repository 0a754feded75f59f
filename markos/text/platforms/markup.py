"""The markup of posts, undone by patterns: a parser for each post would take minutes over an export."""

import html
import re

from markos.text.message import BOUNDARY

_CODE_BLOCK = re.compile(rf"```[^`{BOUNDARY}]*+```")
_QUOTED_LINE = re.compile(rf">(?<![^\n]>)(?:>> [^{BOUNDARY}]*+|>*+ [^\n]*+)")
_QUOTED_PARAGRAPH = re.compile(rf"\n {{0,3}}>(?!!)(?:[^\n{BOUNDARY}]++|\n(?! *\n))*+")
_NOT_PROSE_LINE = re.compile(r"\n(?:#{1,6} |(?:    |\t)(?![ \t]*[-*+0-9])|\|)[^\n]*+")
_LINE_MARK = re.compile(r"\n *(?:[-*+•]|-#|#{1,3}|[0-9]{1,2}\.) ")
_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,500}+)\] ?\(<?(?:https?://|/|giphy\||emote\||img)(?:[^()\n]|\([^()\n]*+\))*+\)")
_SPOILER = re.compile(r">!([^\n<>]{1,2000})!<")
_SUPERSCRIPT = re.compile(r"\^(?<![0-9_^]\^)(?:\(([^()\n]*+)\)|(?=[^\W\d_]))")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = {
    mark: re.compile(
        rf"{each}(?<![\w\\/@^{each}-]{each})(?=[^\s{each}])([^\n{each}]{{1,2000}}+)(?<=[^\s\\]){each}(?![\w/])"
    )
    for mark, each in [("*", r"\*"), ("_", "_"), ("~", "~")]
}
_PAIRS = {
    mark: re.compile(rf"{re.escape(mark)}(?=\S)([^\n]{{1,2000}}?){re.escape(mark)}") for mark in ("**", "~~", "||", "`")
}
_UNDERLINE = re.compile(r"__(?<!\w__)(?=\S)([^\n_]{1,2000}+)__(?!\w)")
_CUSTOM_EMOJI = re.compile(r":(?<![^\s:>.,!?]:)(?=[0-9_+-]*+[A-Za-z])[\w+-]{2,40}+:(?!\w++(?!:))")

_HIDDEN_ELEMENT = re.compile(
    rf"""<(?:(blockquote|pre|script|style|del)|(p|span)\b[^<>]*\bquote-inline)\b[^{BOUNDARY}]*?(?:</(?:\1|\2)>|(?={BOUNDARY})|\Z)"""
)
_BREAK = re.compile(r"<br\s*/?>")
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|h[1-6])\b[^<>]*+>")
_TAG = re.compile(rf"</?[A-Za-z][^<>{BOUNDARY}]*+>")
_ENTITY = re.compile(r"&(?:amp;)?(#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")


def from_entities(text: str) -> str:
    """Only entities with their semicolon, so a link's `&copy=1` stays. Some exports escape them twice."""
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text) if "&" in text else text


def from_html(text: str) -> str:
    text = _BLOCK_TAG.sub("\n\n", _BREAK.sub("\n", _HIDDEN_ELEMENT.sub("\n\n", text)))
    return without_custom_emoji(from_entities(_TAG.sub("", text)))


def from_markdown(text: str) -> str:
    """As forums have it, where a quotation lasts to the end of its paragraph."""
    text = _SPOILER.sub(r"\1", _CODE_BLOCK.sub("\n", from_entities(text)))
    text = _NOT_PROSE_LINE.sub("\n", _QUOTED_PARAGRAPH.sub("\n", text))
    return _from_inline_markdown(_SUPERSCRIPT.sub(lambda raised: raised[1] or "", text))


def from_chat_markdown(text: str) -> str:
    """As chats have it, where a quotation is one line."""
    return without_custom_emoji(_from_inline_markdown(_QUOTED_LINE.sub("", _CODE_BLOCK.sub("\n", text))))


def without_custom_emoji(text: str) -> str:
    return _CUSTOM_EMOJI.sub("", text)


def _from_inline_markdown(text: str) -> str:
    text = _LINE_MARK.sub("\n\n", text)
    if "](" in text:
        text = _LINK.sub(lambda link: "" if link[1] else link[2], text)
    for mark, pair in _PAIRS.items():
        text = pair.sub(r"\1", text) if mark in text else text
    text = _UNDERLINE.sub(r"\1", text)
    for mark, emphasis in _EMPHASIS.items():
        text = emphasis.sub(r"\1", text) if mark in text else text
    return _ESCAPE.sub(r"\1", text)
