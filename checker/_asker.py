"""Gather one entry's look-ups, from the cache where it is fresh enough and else from the indexes."""

import asyncio
from collections.abc import Awaitable, Iterable

from msgspec import Struct

from trigpoint.checker._plan import Ask, is_long_shot, may_add_to, may_be_required
from trigpoint.connectors._desk import Desk
from trigpoint.connectors._priority import Priority
from trigpoint.triangulation._coverage import is_settled
from trigpoint.triangulation._evidence import Lookup
from trigpoint.triangulation._result import Result

OFFLINE = "Trigpoint is offline, and the cache has no answer"

_SEARCHES = {"search", "citation"}


class Terms(Struct, frozen=True, kw_only=True):
    """What holds for all the entries of one check. Times are Unix times, before which an answer is too old."""

    priority: Priority
    offline: bool
    in_bulk: bool
    now: float
    records_since: float
    misses_since: float
    failures_since: float
    fresh_since: float
    grace: float | None  # the seconds for which an optional index is waited for, if a person is waiting too


class Asker:
    """An entry that passes needs no fresh misses, and one that is verified seldom needs an index that failed.

    So the first asker is lenient, and a strict one follows only if the verdict calls for it. A search counts as a
    miss whatever it returned, since its hits may all be other works.
    """

    def __init__(self, desk: Desk, terms: Terms, *, strict: bool) -> None:
        self.lookups: dict[Ask, Lookup] = {}
        self._took_old_miss = False
        self._took_failure_of: set[str] = set()
        self._desk = desk
        self._terms = terms
        self._strict = strict

    def was_fresh_enough(self, result: Result) -> bool:
        if any(may_add_to(result, index) for index in self._took_failure_of):
            return False
        return not self._took_old_miss or is_settled(result)

    def takes(self, ask: Ask) -> bool:
        connector = self._desk.connectors.get(ask[0])
        return connector is not None and ask[1].by in connector.batch

    def recall(self, asks: Iterable[Ask]) -> list[Ask]:
        """Take what the cache holds, and return what is left to ask."""
        left = []
        for ask in dict.fromkeys(asks):
            if ask in self.lookups or not self.takes(ask):
                continue
            if lookup := self._recall(ask) or self._recall_failure(ask):
                self.lookups[ask] = lookup
            else:
                left.append(ask)
        return left

    async def ask(self, asks: Iterable[Ask]) -> None:
        left = self.recall(asks)
        if self._terms.offline:
            self.lookups |= {ask: Lookup(*ask, "unavailable", reason=OFFLINE) for ask in left}
        elif left:
            self.lookups.update(zip(left, await asyncio.gather(*map(self._ask_index, left)), strict=True))

    def in_order(self) -> tuple[Lookup, ...]:
        """An order that does not depend on which answer came first. Identifiers lead, since they are the fresher."""
        return tuple(sorted(self.lookups.values(), key=lambda lookup: (lookup.question.by in _SEARCHES, lookup.index)))

    def _ask_index(self, ask: Ask) -> Awaitable[Lookup]:
        answer = self._desk.ask(*ask, self._terms.priority)
        return _within(self._terms.grace, ask, answer) if self._terms.grace and not may_be_required(ask) else answer

    def _recall_failure(self, ask: Ask) -> Lookup | None:
        kept = self._desk.cache.recall_failure(*ask)
        if kept is None or kept.at <= self._terms.failures_since or kept.at < self._terms.fresh_since:
            return None
        if not is_long_shot(kept.lookup, self._terms.now - kept.at):
            if self._strict:
                return None
            self._took_failure_of.add(ask[0])
        return kept.lookup

    def _recall(self, ask: Ask) -> Lookup | None:
        terms, kept = self._terms, self._desk.cache.recall(*ask)
        if kept is None or terms.offline:
            return kept.lookup if kept else None
        lookup, searched = kept.lookup, ask[1].by in _SEARCHES
        if kept.at < terms.records_since or (kept.at < terms.fresh_since and not searched):
            return None
        if (searched or not lookup.records) and kept.at < max(terms.misses_since, terms.fresh_since):
            if self._strict:
                return None
            self._took_old_miss = True
        return lookup


async def _within(seconds: float, ask: Ask, answer: Awaitable[Lookup]) -> Lookup:
    try:
        return await asyncio.wait_for(answer, seconds)
    except TimeoutError:
        return Lookup(*ask, "unavailable", reason=f"no reply within {seconds:g} seconds")
