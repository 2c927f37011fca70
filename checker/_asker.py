"""Gather one entry's look-ups, from the cache where it is fresh enough and else from the indexes."""

import asyncio
from collections.abc import Iterable

from msgspec import Struct

from trigpoint.checker._plan import Ask
from trigpoint.connectors._desk import Desk
from trigpoint.connectors._priority import Priority
from trigpoint.triangulation._evidence import Lookup

_SEARCHES = {"search", "citation"}


class Terms(Struct, frozen=True, kw_only=True):
    """What holds for all the entries of one check. Times are Unix times, before which an answer is too old."""

    priority: Priority
    offline: bool
    in_bulk: bool
    records_since: float
    misses_since: float
    fresh_since: float


class Asker:
    """An entry that passes has no need of fresh misses, and any other has.

    So the first asker is lenient, and notes whether it leaned on an old miss. A search counts as a miss whatever it
    returned, since its hits may all be other works.
    """

    def __init__(self, desk: Desk, terms: Terms, *, strict: bool) -> None:
        self.lookups: dict[Ask, Lookup] = {}
        self.leaned_on_old_miss = False
        self._desk = desk
        self._terms = terms
        self._strict = strict

    def takes(self, ask: Ask) -> bool:
        connector = self._desk.connectors.get(ask[0])
        return connector is not None and ask[1].by in connector.batch

    def recall(self, asks: Iterable[Ask]) -> list[Ask]:
        """Take what the cache holds, and return what is left to ask."""
        left = []
        for ask in dict.fromkeys(asks):
            if ask in self.lookups or not self.takes(ask):
                continue
            if lookup := self._recall(ask):
                self.lookups[ask] = lookup
            else:
                left.append(ask)
        return left

    async def ask(self, asks: Iterable[Ask]) -> None:
        left = self.recall(asks)
        if self._terms.offline:
            reason = "Trigpoint is offline, and the cache has no answer"
            self.lookups |= {ask: Lookup(*ask, "unavailable", reason=reason) for ask in left}
        elif left:
            answers = [self._desk.ask(*ask, self._terms.priority) for ask in left]
            self.lookups.update(zip(left, await asyncio.gather(*answers), strict=True))

    def in_order(self) -> tuple[Lookup, ...]:
        """An order that does not depend on which answer came first. Identifiers lead, since they are the fresher."""
        return tuple(sorted(self.lookups.values(), key=lambda lookup: (lookup.question.by in _SEARCHES, lookup.index)))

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
            self.leaned_on_old_miss = True
        return lookup
