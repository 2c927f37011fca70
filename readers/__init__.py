"""Files to entries. Private to Trigpoint."""
