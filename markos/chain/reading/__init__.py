"""Text or sequences to numbered items."""
