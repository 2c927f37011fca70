"""The daemon's log: on standard error, and in a file of bounded size."""

import logging
import logging.handlers
import sys

from trigpoint.checker._places import Places

_FILE_BYTES = 1_000_000


def start_logging(places: Places) -> None:
    places.state.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = places.state / "daemon.log"
    file = logging.handlers.RotatingFileHandler(path, maxBytes=_FILE_BYTES, backupCount=1, encoding="utf-8")
    # Started with no console, Python has no standard error.
    handlers: list[logging.Handler] = [file, logging.StreamHandler()] if sys.stderr else [file]
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", handlers=handlers, force=True)
    logging.raiseExceptions = False  # a full disk is reported once, not at every line
    logging.getLogger("trigpoint").setLevel(logging.INFO)
    # It would log each malformed request with a traceback, and with its headers.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
