"""N-gram counts, and the probabilities that come from them."""
