"""The playground: a local page on which to train, generate and regrow."""
