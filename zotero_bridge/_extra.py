"""Foresee what Zotero's local API does to Extra: on any save, it moves lines that name a field into that field."""

import re

from trigpoint.zotero_bridge._route import Data

_LINE = re.compile(r"^(?:\{:)?([a-z -_]+):(.+)", re.IGNORECASE | re.MULTILINE)


def named_lines(extra: str) -> list[tuple[str, str]]:
    """Each line of the form `name: value`, as its name and its value."""
    return [(name.strip(), value.strip(" \t\r}")) for name, value in _LINE.findall(extra) if value.strip()]


class Schema:
    """The part of Zotero's item schema that decides which lines move."""

    def __init__(self, schema: Data) -> None:
        self._fields = {
            item_type["itemType"]: {field.get(n) for field in item_type["fields"] for n in ("field", "baseField")}
            for item_type in schema["itemTypes"]
        }
        self._types = {name.lower() for name in (*self._fields, *schema["csl"]["types"])} - {"article"}
        csl = schema["csl"]["fields"]
        self._aliases = {_fold(name): fields for name, fields in csl["text"].items()}
        self._aliases |= {_fold(name): [field] for name, field in csl["date"].items()}

    def moving_line(self, data: Data) -> str | None:
        """The name of the first line of Extra that a save would take out."""
        return next(
            (name for name, value in named_lines(data.get("extra", "")) if self._moves(data, name, value)), None
        )

    def _moves(self, data: Data, name: str, value: str) -> bool:
        if _fold(name) == "type":
            return value.lower() in self._types
        empty = {field for field in self._fields.get(data["itemType"], ()) if field and not data.get(field)}
        return any(_fold(field) == _fold(name) or field in self._aliases.get(_fold(name), ()) for field in empty)


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
