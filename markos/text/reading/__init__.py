"""Files, folders, archives, streams and strings to texts."""

from markos.text.lists import read_lines, read_list
from markos.text.reading.paths import as_texts, read, read_bytes

__all__ = ["as_texts", "read", "read_bytes", "read_lines", "read_list"]
