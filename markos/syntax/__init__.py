"""Paragraphs to trees."""
