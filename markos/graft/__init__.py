"""Choosing grafts: their candidates, features, scores and places."""
