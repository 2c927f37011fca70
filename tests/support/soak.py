"""Many simulated days of edits, fixes and nightly audits. Run as a program, this is the daemon whose days they are."""

import asyncio
import random
import signal
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from support.daemon_rig import LONG_AGO, DaemonProcess, running_indexes, until
from support.fake_zotero import FakeZotero
from trigpoint.checker._places import find_places
from trigpoint.daemon import _auditor, _library_watcher
from trigpoint.daemon._daemon import running
from trigpoint.daemon._log import start_logging

_PATIENCE = 3600


def soak(home, items, days, edits):
    """Each day, `edits` items are added, as many erased and as many spoilt and fixed. Gives the sizes after each."""
    chance = random.Random(items)
    with running_indexes() as indexes, FakeZotero("10") as zotero:
        environment = {"TRIGPOINT_MIRROR": indexes.url, "PYTHONPATH": str(Path(__file__).parents[1])}
        daemon = DaemonProcess(home, zotero.environment(home) | environment)
        daemon.command = [sys.executable, "-P", "-m", __name__]
        daemon.configure({"zotero.tags": "problems"})
        keys = [zotero.add_item(work.item(**LONG_AGO)) for work in indexes.add_many(items)]
        try:
            audit = daemon.start().client.post("/v1/audits")
            daemon.client.post(f"/v1/audits/{audit['id']}/approve")
            until(daemon.is_idle, _PATIENCE, pause=items / 10_000)
            for _ in range(days):
                chance.shuffle(keys)
                for key in keys[:edits]:
                    zotero.erase(key)
                keys = keys[edits:] + [zotero.add_item(work.item()) for work in indexes.add_many(edits)]
                _spoil_and_fix(daemon, zotero, keys[:edits])
                _pass_a_night(daemon, pause=items / 10_000)
                assert daemon.status()["sources"][0]["counts"] == {"verified": items}
                indexes.asked.clear()
                zotero.requests.clear()
                yield _sizes(home) | {"memory": daemon.memory()}
        finally:
            daemon.stop()


def _spoil_and_fix(daemon, zotero, keys):
    for key in keys:
        zotero.edit(key, date="2009")
    daemon.client.post("/v1/changes", {"library": "user"})
    until(lambda: all(zotero.tags(key) for key in keys), _PATIENCE)
    daemon.client.post("/v1/fixes", {"ids": [f"user/{key}" for key in keys]})
    until(lambda: not any(zotero.tags(key) for key in keys), _PATIENCE)


def _pass_a_night(daemon, pause):
    due = daemon.status()["next_audit"]
    daemon.process.send_signal(signal.SIGUSR1)
    until(lambda: daemon.status()["next_audit"] != due and daemon.is_idle(), _PATIENCE, pause)
    time.sleep(pause)


def _sizes(home):
    patterns = {"state": "state.sqlite*", "cache": "cache*", "journal": "journal/*", "log": "daemon.log*"}
    return {name: sum(path.stat().st_size for path in home.glob(pattern)) for name, pattern in patterns.items()}


async def _serve():
    days = []
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, days.append, 1)
    _auditor._LOOK_AGAIN, _library_watcher._IMPORT_PAUSE = 0.1, 0
    start_logging(find_places())
    async with running(find_places(), clock=lambda: datetime.now(UTC) + timedelta(days=len(days))) as daemon:
        await daemon.stopped()


if __name__ == "__main__":
    asyncio.run(_serve())
