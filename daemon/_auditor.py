"""Start audits: when asked, and every night."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from datetime import date, datetime, time, timedelta

from trigpoint.checker._settings import Settings
from trigpoint.daemon._audits import MANY
from trigpoint.daemon._queue import Priority
from trigpoint.daemon._scope import Scope, ids_in, nightly_scope, writable_libraries
from trigpoint.daemon._state import State
from trigpoint.daemon._troubles import Troubles, log
from trigpoint.triangulation._errors import TrigpointError

_LOOK_AGAIN = 30  # seconds. A timer for the whole wait would stand still while the computer sleeps.


def start_audit(state: State, settings: Settings, scope: Scope, *, dry_run: bool) -> int:
    """Queue an audit. A library's first, or one that would write to many items anew, asks before it writes."""
    ids = ids_in(state, scope)
    with state.transaction():
        asking: set[str] = set()
        for library in () if dry_run else writable_libraries(settings):
            mine = _of_library(library, ids)
            new = state.writes.not_allowed(mine)
            state.writes.distrust(mine)
            if len(new) > MANY or not state.sources.is_approved(library):
                asking.update(new)
            else:
                state.writes.allow(new)
        audit = state.audits.create("manual", scope.names, state.now(), dry_run=dry_run)
        state.audits.include(audit, ids, asking)
        state.queue.add(ids, Priority.AUDIT, state.now(), writes=not dry_run)
    return audit


def next_night(state: State, settings: Settings) -> float | None:
    """When the nightly audit is due: the first time on the local clock after the last. It may be past."""
    if not settings.audit.nightly:
        return None
    last = min(float(state.database.fact("last-night") or "inf"), state.now())
    due = datetime.combine(date.fromtimestamp(last), time.fromisoformat(settings.audit.at))
    return (due if due.timestamp() > last else due + timedelta(days=1)).timestamp()


class NightWatch:
    def __init__(
        self, state: State, settings: Settings, troubles: Troubles, catch_up: Callable[[Scope], Awaitable[None]]
    ) -> None:
        self._state = state
        self._settings = settings
        self._troubles = troubles
        self._catch_up = catch_up

    async def run(self) -> None:
        await self._troubles.keep_going("nightly audit", self._step)

    async def look(self) -> None:
        """Start the nightly audit if it is due, and let go of what has been kept long enough."""
        state = self._state
        if state.database.fact("last-night") is None:
            state.database.set_fact("last-night", str(state.now()))
        due = next_night(state, self._settings)
        if due is not None and due <= state.now() and not state.audits.is_running("nightly"):
            scope = nightly_scope(self._settings)
            with contextlib.suppress(TrigpointError):  # with Zotero closed, as last seen
                await self._catch_up(scope)
            self._start(scope)
        if abs(state.now() - float(state.database.fact("last-pruned") or 0)) > 3600:  # a clock may be set back
            state.prune()
            state.database.set_fact("last-pruned", str(state.now()))

    async def _step(self) -> None:
        await self.look()
        await asyncio.sleep(_LOOK_AGAIN)

    def _start(self, scope: Scope) -> None:
        state, now = self._state, self._state.now()
        ids = state.entries.hungriest_first(self._ids(scope))
        with state.transaction():
            state.database.set_fact("last-night", str(now))
            if not ids:
                return
            # It asks once for an item that it is the first to check. The user's no stands until an audit of theirs.
            new = state.writes.not_allowed(state.entries.unchecked(ids))
            asking = {id for library in writable_libraries(self._settings) for id in _of_library(library, new)}
            state.audits.include(state.audits.create("nightly", scope.names, now), ids, asking)
            state.queue.add(ids, Priority.AUDIT, now, fresh_since=now)

    def _ids(self, scope: Scope) -> list[str]:
        """A collection that has been deleted does not stop the rest."""
        ids = ids_in(self._state, Scope(libraries=scope.libraries, files=scope.files))
        for name in scope.collections:
            try:
                ids += ids_in(self._state, Scope(collections=(name,)))
            except TrigpointError:
                log.warning(f"The nightly audit leaves out the collection {name}, which Zotero does not have.")
        return ids


def _of_library(library: str, ids: list[str]) -> list[str]:
    return [id for id in ids if id.startswith(f"{library}/")]
