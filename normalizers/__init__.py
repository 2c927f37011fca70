"""Make titles, names, venues, dates, pages and identifiers comparable. Private to Trigpoint."""
