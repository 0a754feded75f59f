"""How much markos reads. Each limit is far above what people bring, and bounds memory and time."""

from markos.errors import BadInput

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_MARKDOWN_BYTES = 10 * MEGABYTE  # its parser needs many times a file's size in memory
MAX_WORD_BYTES = 50 * MEGABYTE  # of XML, and likewise
MAX_HTML_DEPTH = 2000  # old pages leave a tag open in every paragraph
MAX_NESTING = 100  # of JSON, Markdown and folders, which are walked by recursion
# An export spends far more bytes on ids, dates and links than on text.
MAX_TABLE_BYTES = 250 * MEGABYTE
MAX_JSON_BYTES = 1000 * MEGABYTE


def size_limit(name: str) -> int:
    """The most bytes that a file of this name may have."""
    if name.lower().endswith((".json", ".jsonl", ".ndjson", ".js")):
        return MAX_JSON_BYTES
    return MAX_TABLE_BYTES if name.lower().endswith((".csv", ".tsv")) else MAX_FILE_BYTES


def too_large(name: str, limit: int) -> BadInput:
    return BadInput(f"{name} is too large: the limit is {limit // MEGABYTE} MB. Split it into smaller files.")


def too_deep(name: str, limit: int) -> BadInput:
    return BadInput(f"{name} is nested too deeply: the limit is {limit} levels. Save its text as a .txt file.")
