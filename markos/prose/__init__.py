"""Long texts: generated sentences, chosen and recast so that they make scenes, and scenes bound into a book."""
