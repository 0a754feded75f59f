"""A Markov chain over syntax."""
