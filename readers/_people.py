"""A list of names, whatever the format."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from trigpoint.normalizers._name import Name
from trigpoint.readers._limits import NAMES, Unreadable

_OTHERS = re.compile(r"(?:^|[,\s])(?:others|et\.? ?al(?:ii)?\.?|\.{3}|…|\d+ others)$|[,，]等$|^等$", re.IGNORECASE)


class People(NamedTuple):
    names: tuple[Name, ...]
    more: bool  # the list says that it is cut short


def people(names: Iterable[Name]) -> People:
    """The names, less the "others" or "et al." that stands among them or clings to the last."""
    kept: list[Name] = []
    more = False
    for count, name in enumerate(names):
        if count == NAMES:
            raise Unreadable(f"it has over {NAMES:,} names in one list")
        if _OTHERS.search(name.family) or _OTHERS.search(name.given):
            more = True
            name = _without_others(name)
        if name.family:
            kept.append(name)
        elif name.given:
            kept.append(Name(name.given, form="whole"))
    return People(tuple(kept), more)


def _without_others(name: Name) -> Name:
    family, given = (_OTHERS.sub("", part).strip(", ") for part in (name.family, name.given))
    # "Mara Quill, et al." only looked like a family name and a given name.
    return replace(name, family=family, given=given, form=name.form if given or name.form == "group" else "whole")
