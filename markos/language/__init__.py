"""What each language has to answer about its sentences."""
