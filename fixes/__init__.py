"""Apply a fix to a .bib or an item, journal it, undo it. Private to Trigpoint."""
