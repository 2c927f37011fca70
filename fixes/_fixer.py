"""Preview, apply and undo fixes to items and .bib files, many as one. Every call blocks."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from filelock import FileLock
from msgspec import structs

from trigpoint.checker._places import Places
from trigpoint.fixes._errors import NotWritten
from trigpoint.fixes._file_edits import FileEdit, plan_file_fixes, plan_file_undo, save_file
from trigpoint.fixes._items import ItemEdit, describe_fields, plan_item_fixes, plan_item_undo, save_items
from trigpoint.fixes._journal import Change, EntryStep, ItemStep, Journal
from trigpoint.triangulation._entry import Entry
from trigpoint.triangulation._errors import TrigpointError
from trigpoint.triangulation._result import Fix
from trigpoint.zotero_bridge._bridge import Bridge
from trigpoint.zotero_bridge._errors import ZoteroError


class Request(NamedTuple):
    """Fixes for the entry of a result: an item of `library`, or else an entry of `entry.file`."""

    entry: Entry
    fixes: Sequence[Fix]
    library: str | None = None


class Undone(NamedTuple):
    change: Change
    kept: list[str]  # a sentence for each item or entry that was edited since, and so stays


class Fixer:
    def __init__(self, places: Places, zotero: Bridge, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._folder = places.state / "journal"
        self._journal, self._zotero, self._now = Journal(self._folder), zotero, now

    def preview(self, requests: Sequence[Request]) -> str:
        """What `apply` would change, as a diff. It refuses whatever `apply` would."""
        items, files = self._plan(requests)
        sides = [
            (f"{s.library}/{s.key}", describe_fields(s.before), describe_fields(s.after))
            for s in (e.step for e in items)
        ]
        sides += [(f"{s.file}: {s.key}", s.before.splitlines(), s.after.splitlines()) for f in files for s in f.steps]
        diffs = (difflib.unified_diff(before, after, name, name, lineterm="") for name, before, after in sides)
        return "".join(f"{line}\n" for diff in diffs for line in diff)

    def apply(self, requests: Sequence[Request]) -> Change:
        """Make all the fixes or none. The journal is written first, so whatever a crash leaves can be undone."""
        with self._alone():
            items, files = self._plan(requests)
            if not items and not files:
                raise TrigpointError("There is nothing to fix.")
            change = Change(
                id=self._journal.new_id(),
                at=f"{self._now().astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
                items=tuple(edit.step for edit in items),
                entries=tuple(step for edit in files for step in edit.steps),
            )
            self._journal.write(change)
            made: list[ItemStep | EntryStep] = []
            try:
                self._save(items, files, made)
            except ZoteroError as error:  # with no reply, there is no telling which items were saved
                raise TrigpointError(f"{error} {self._roll_back(_with_steps(change, change.items))}") from error
            except (TrigpointError, OSError) as error:
                kind = NotWritten if isinstance(error, NotWritten | OSError) else TrigpointError
                raise kind(f"{error} {self._roll_back(_with_steps(change, made))}") from error
            change = _with_steps(change, made)
            with suppress(TrigpointError, OSError):  # the fixes are made, and the first record undoes them too
                self._journal.write(change)
                self._journal.trim()
            return change

    def undo(self, change_id: str | None = None) -> Undone:
        """Take back a change, by default the latest. What the user has edited since stays, and is named."""
        with self._alone():
            if not (change_id := change_id or next(iter(self._journal.ids()), None)):
                raise TrigpointError("There is no fix to undo.")
            change = self._journal.read(change_id)
            reverted, kept = self._revert(change)
            if kept and not reverted:
                raise TrigpointError(f"The change {change.id} can't be undone. {' '.join(kept)}")
            self._journal.remove(change.id)
            return Undone(change, kept)

    def history(self) -> Iterator[Change]:
        """The changes that can be undone, newest first."""
        for change_id in self._journal.ids():
            try:
                yield self._journal.read(change_id)
            except (TrigpointError, FileNotFoundError):
                continue  # `undo` says what is wrong with it

    def latest_change(self, source: str, key: str) -> str | None:
        """The id of the last change to an item of a library, or to an entry of a file."""
        for change in self.history():
            touched = [(s.library, s.key) for s in change.items] + [(s.file, s.key) for s in change.entries]
            if (source, key) in touched:
                return change.id
        return None

    @contextmanager
    def _alone(self) -> Iterator[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            yield

    def _plan(self, requests: Iterable[Request]) -> tuple[list[ItemEdit], list[FileEdit]]:
        libraries: dict[str, list[tuple[Entry, Sequence[Fix]]]] = {}
        files: dict[str, list[tuple[Entry, Sequence[Fix]]]] = {}
        for entry, fixes, library in requests:
            if not (source := library or entry.file):
                raise TrigpointError(f"{entry.key} is in no library or file, so it can't be fixed.")
            (libraries if library else files).setdefault(source, []).append((entry, fixes))
        items = [
            edit
            for library, changes in libraries.items()
            for edit in plan_item_fixes(self._zotero.writable_route(), library, changes)
        ]
        edits = (plan_file_fixes(file, changes) for file, changes in files.items())
        return items, [edit for edit in edits if edit.steps]

    def _save(self, items: Sequence[ItemEdit], files: Sequence[FileEdit], made: list[ItemStep | EntryStep]) -> None:
        """Add each step to `made` once it is saved, so that the caller knows of it after an error too."""
        for library, edits in groupby(items, key=lambda edit: edit.library):
            saved, refused = save_items(self._zotero.writable_route(), library, list(edits))
            made += [edit.step for edit in saved]
            if refused:
                raise TrigpointError(" ".join(refused))
        for edit in files:
            save_file(edit)
            made += edit.steps

    def _revert(self, change: Change) -> tuple[bool, list[str]]:
        """Whether anything was put back, and why the rest was not. It can be run again after an error."""
        items: list[ItemEdit] = []
        files: list[FileEdit] = []
        kept: list[str] = []
        for library, item_steps in groupby(change.items, key=lambda step: step.library):
            edits, reasons = plan_item_undo(self._zotero.writable_route(), library, list(item_steps))
            items += edits
            kept += reasons
        for file, entry_steps in groupby(change.entries, key=lambda step: step.file):
            edit, reasons = plan_file_undo(file, list(entry_steps))
            files += [edit] if edit.steps else []
            kept += reasons
        self._save(items, files, [])
        return bool(items or files), kept

    def _roll_back(self, change: Change) -> str:
        try:
            self._revert(change)
        except (TrigpointError, OSError):
            return f"Some of the fixes may have been made. `trigpoint undo {change.id}` takes them back."
        self._journal.remove(change.id)
        return "Nothing was fixed."


def _with_steps(change: Change, steps: Sequence[ItemStep | EntryStep]) -> Change:
    items = tuple(step for step in steps if isinstance(step, ItemStep))
    return structs.replace(change, items=items, entries=tuple(step for step in steps if isinstance(step, EntryStep)))
