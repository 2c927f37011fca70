"""Zotero items to entries, and verdicts back. Private to Trigpoint."""
