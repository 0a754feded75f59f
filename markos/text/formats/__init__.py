"""File formats to plain text, rows or records."""
