"""The `trigpoint` command. Private to Trigpoint."""
