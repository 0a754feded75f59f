"""Block lists: what --avoid and --avoid-file keep out."""
