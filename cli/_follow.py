"""Wait for an audit, with a progress bar."""

import asyncio
from typing import Any

from trigpoint.cli._client import Client
from trigpoint.cli._progress import progress_bar

_FIRST_POLL, _LONGEST_POLL = 0.05, 1.0  # seconds


def follow(client: Client, audit: dict[str, Any]) -> dict[str, Any]:
    """The audit as it stands when it has no check left to make."""
    return asyncio.run(_follow(client, audit))


async def _follow(client: Client, audit: dict[str, Any]) -> dict[str, Any]:
    shown, pause = 0, _FIRST_POLL
    with progress_bar(audit["total"], lambda: audit["seconds_left"]) as advance:
        while audit["state"] == "running":
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_POLL)
            audit = client.get(f"/v1/audits/{audit['id']}")
            for _ in range(shown, audit["done"]):
                advance()
            shown = max(shown, audit["done"])
    return audit
