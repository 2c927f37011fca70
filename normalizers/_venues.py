"""Tell whether two names may be those of one journal or conference."""

from trigpoint.normalizers._titles import fold_title


def same_venue(a: str, b: str) -> bool:
    return fold_title(a) == fold_title(b)


def is_preprint_server(name: str) -> bool:
    return "arxiv" in name.lower()
