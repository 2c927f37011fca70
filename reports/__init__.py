"""Results to text, JSON, Markdown, HTML, CSV and Zotero notes. Private to Trigpoint."""
