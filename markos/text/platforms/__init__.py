"""Where each service's export keeps its text, its authors and who may see it."""
