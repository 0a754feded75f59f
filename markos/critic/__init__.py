"""Marks for an English sentence: how sensible, striking and grammatical it is. See docs/critic.md."""
