"""Markdown to plain text, by way of HTML."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from markos.text.formats.html import html_text
from markos.text.limits import MAX_MARKDOWN_BYTES, MAX_NESTING, too_deep, too_large

# What note-taking apps add to Markdown: ![[embeds]], [!NOTE] labels and [[page|wiki links]].
_EMBED_OR_LABEL = re.compile(r"!\[\[[^\[\]\n]++\]\]|\[![A-Za-z]++\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]\n|]++\|)?([^\[\]\n]++)\]\](?!\()")
_OPEN_BRACKETS = re.compile(rf"\[(?:[^\[\]\n]{{0,20}}+\[){{{MAX_NESTING}}}")
_GUTENBERG_MARKER = re.compile(r"\*\*\*(?=(?:START|END) OF TH)")  # without a space, its stars would mean bold


def markdown_text(markdown: str, name: str) -> str:
    """The document's prose, with a blank line between paragraphs and its line breaks kept."""
    if len(markdown) > MAX_MARKDOWN_BYTES:
        raise too_large(name, MAX_MARKDOWN_BYTES)
    if _OPEN_BRACKETS.search(markdown):  # the parser would retry each one, for minutes
        raise too_deep(name, MAX_NESTING)
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": MAX_NESTING + 1})
    parser.enable(["table", "strikethrough"]).use(front_matter_plugin).use(footnote_plugin).use(tasklists_plugin)
    footnotes: dict[str, object] = {}
    markdown = _WIKI_LINK.sub(r"\1", _EMBED_OR_LABEL.sub("", markdown.replace("\0", "")))
    try:
        tokens = parser.parse(_GUTENBERG_MARKER.sub("*** ", markdown), footnotes)
    except RecursionError as error:
        raise too_deep(name, MAX_NESTING) from error
    if any(token.level >= MAX_NESTING for token in tokens):  # the parser drops what lies deeper, in silence
        raise too_deep(name, MAX_NESTING)
    return html_text(parser.renderer.render(tokens, parser.options, footnotes), name)
