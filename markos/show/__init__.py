"""Drawings and exports."""
