"""Trees to frames, and the model file."""
