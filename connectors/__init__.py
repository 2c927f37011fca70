"""Ask an index. Private to Trigpoint."""
