"""Serial n-gram models."""
