"""Taking turns at sites that publish no rate limit."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator

_SECONDS_BETWEEN = 1.1


class Turns:
    """One request at a time to each site, with a pause after it that holds back only the next."""

    def __init__(self, paced: bool) -> None:
        self._pause = _SECONDS_BETWEEN if paced else 0
        self._sites: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @contextlib.asynccontextmanager
    async def at(self, site: str) -> AsyncIterator[None]:
        await self._sites[site].acquire()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(self._pause, self._sites[site].release)
