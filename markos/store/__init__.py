"""db.json, and the files beside it."""
