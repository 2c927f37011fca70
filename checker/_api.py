"""The names of the Python API."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from trigpoint.checker._checker import Checker
from trigpoint.checker._config import load_settings
from trigpoint.checker._errors import TrigpointError
from trigpoint.checker._places import find_places
from trigpoint.checker._run import check_readings
from trigpoint.readers._read import read_bytes, read_path
from trigpoint.triangulation._reading import Reading
from trigpoint.triangulation._report import Report
from trigpoint.triangulation._result import Finding, Result

__all__ = ["Finding", "Report", "Result", "TrigpointError", "check_file", "check_text"]


def check_file(path: str | os.PathLike[str], *, offline: bool = False) -> Report:
    """Check a file as `trigpoint check` does, with the same settings and cache.

    Input that can't be read is among the report's `problems`. A bad setting raises `TrigpointError`.
    """
    return _check(read_path(Path(path)), offline)


def check_text(text: str, *, offline: bool = False) -> Report:
    """Check references in a string, in any text format that `check_file` reads."""
    return _check(read_bytes(text.encode(errors="replace"), "<text>"), offline)


def _check(reading: Reading, offline: bool) -> Report:
    async def run() -> Report:
        places = find_places()
        async with Checker(load_settings(places.config_file), places, offline=offline) as checker:
            return await check_readings([reading], checker)

    if not _in_event_loop():
        return asyncio.run(run())
    with ThreadPoolExecutor(1) as thread:  # as in a notebook
        return thread.submit(asyncio.run, run()).result()


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
