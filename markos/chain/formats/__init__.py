"""A chain on disk: its own file, CSV tables and ARPA."""
