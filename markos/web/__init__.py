"""The playground: a local page on which to train, write and revise."""
