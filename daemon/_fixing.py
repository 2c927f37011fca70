"""Preview, apply and undo fixes to stored entries."""

import asyncio
import contextlib
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from trigpoint.daemon._audits import MANY
from trigpoint.daemon._crew import Crew
from trigpoint.daemon._names import is_within, item_id, split_item_id
from trigpoint.daemon._scope import Scope, watched_libraries
from trigpoint.fixes._choice import chosen_fixes
from trigpoint.fixes._export import is_automatic_export
from trigpoint.fixes._fixer import Request
from trigpoint.fixes._journal import Change
from trigpoint.normalizers._titles import fold_title
from trigpoint.reports._wording import counted, value_text
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._errors import TrigpointError
from trigpoint.zotero_bridge._errors import ZoteroError

_RECHECK_WAIT = 10  # seconds


class Choice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ids: tuple[str, ...]
    fields: tuple[str, ...] = ()
    in_file: bool = False
    digest: str | None = None


async def preview(crew: Crew, choice: Choice) -> dict[str, Any]:
    requests = await _requests(crew, choice)
    diff = await asyncio.to_thread(crew.fixer.preview, list(requests.values()))
    return {"changes": _described(requests), "diff": diff, "digest": _digest(requests)}


async def apply(crew: Crew, choice: Choice) -> dict[str, Any]:
    requests = await _requests(crew, choice)
    if choice.digest not in (None, _digest(requests)):
        raise TrigpointError("The fixes are no longer those that were shown. Nothing was changed: look at them again.")
    change = await crew.at_desk(crew.fixer.apply, list(requests.values()))
    await _check_again(crew, change)
    return {"change": change.id, "changes": _described(requests)}


async def undo(crew: Crew, change_id: str | None) -> dict[str, Any]:
    change, kept = await crew.at_desk(crew.fixer.undo, change_id)
    await _check_again(crew, change)
    undone = counted(len(change.items) + len(change.entries) - len(kept), "entry", "entries")
    return {"change": change.id, "message": " ".join([f"Undid the fixes to {undone}.", *kept])}


async def _requests(crew: Crew, choice: Choice) -> dict[str, Request]:
    ids = list(choice.ids) if choice.in_file else await _items_for_exports(crew, choice.ids)
    requests = {}
    for id in ids:
        result = crew.state.entries.result(id) if crew.state.entries.row(id) else None
        if result is None:
            raise TrigpointError("An entry has changed since it was checked, or is gone. Nothing was changed.")
        if fixes := chosen_fixes(result, choice.fields):
            place = split_item_id(id)
            requests[id] = Request(result.entry, fixes, place[0] if place else None)
    return requests


async def _items_for_exports(crew: Crew, ids: Sequence[str]) -> list[str]:
    """The same entries, but with the item in place of each that Zotero exports: it would overwrite a fix there."""
    entries = crew.state.entries
    files = {id: row["source"] for id in ids if not split_item_id(id) and (row := entries.row(id))}
    exports = {file for file in set(files.values()) if await asyncio.to_thread(is_automatic_export, Path(file))}
    if not exports:
        return list(ids)
    libraries = watched_libraries(crew.settings)
    await crew.catch_up(Scope(libraries=libraries))
    by_title: dict[str, list[str]] = {}
    for id, title in entries.titles(libraries):
        by_title.setdefault(fold_title(title), []).append(id)
    items = {id: await _item_for(crew, entries.entry(id), by_title) for id, file in files.items() if file in exports}
    await crew.check_now(entries.unchecked(items.values()), 60, writes=False)
    return [items.get(id, id) for id in ids]


async def _item_for(crew: Crew, entry: Entry, by_title: dict[str, list[str]]) -> str:
    ids = by_title.get(fold_title(entry.title or ""), [])
    ids = [id for id in ids if crew.state.entries.entry(id).year == entry.year]
    if len(ids) > 1:
        ids = [id for id in ids if await _citation_key(crew, id) == entry.key]
    if len(ids) != 1:
        raise TrigpointError(
            f"Zotero exports {entry.file} automatically, so the fix belongs in the item, but no one item matches "
            f"{entry.key}. Fix it in Zotero, or use --in-file."
        )
    return ids[0]


async def _citation_key(crew: Crew, id: str) -> str | None:
    library, _, key = id.partition("/")
    items = await asyncio.to_thread(crew.bridge.read, library, [key])
    return items[0].citation_key if items else None


async def _check_again(crew: Crew, change: Change) -> None:
    ids = [item_id(step.library, step.key) for step in change.items]
    with contextlib.suppress(ZoteroError):  # the fix is made, and the watcher will see it
        await crew.refresh(ids)
    if files := {step.file for step in change.entries if is_within(Path(step.file), crew.settings.daemon.watch)}:
        await crew.files.catch_up()
        ids += crew.state.entries.unchecked(id for file in files for id in crew.state.entries.ids(file))
    await crew.check_now(ids[:MANY], _RECHECK_WAIT)


def _described(requests: dict[str, Request]) -> list[dict[str, Any]]:
    return [
        {
            "id": id,
            "source": library or entry.file,
            "key": entry.key,
            "title": entry.title,
            "fixes": [
                {"field": fix.field, "old": value_text(fix.old), "new": value_text(fix.new), "source": fix.source}
                for fix in fixes
            ],
        }
        for id, (entry, fixes, library) in requests.items()
    ]


def _digest(requests: dict[str, Request]) -> str:
    return hashlib.sha256(msgspec.json.encode(_described(requests))).hexdigest()[:32]
