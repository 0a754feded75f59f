"""Trees as typed columns."""
