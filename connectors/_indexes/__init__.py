"""One file an index."""
