"""Frames, and rules over a corpus."""
