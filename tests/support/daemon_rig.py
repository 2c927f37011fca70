"""A daemon to test, in this process or as a program, and indexes that hold as many synthetic works as it needs."""

import contextlib
import os
import random
import re
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import unquote_plus

from support.synthetic_indexes import SyntheticIndexes, serving
from trigpoint.checker._config import change_settings
from trigpoint.checker._places import Places
from trigpoint.cli._client import Client, find_daemon
from trigpoint.daemon._temporary import temporary_daemon
from trigpoint.readers._read import read_bytes
from trigpoint.triangulation._errors import TrigpointError

TRIGPOINT = [sys.executable, "-P", "-m", "trigpoint.cli"]
# The synthetic PubMed lacks even the control paper of a batch, so it would be asked again work by work.
WITHOUT_PUBMED = {"indexes.off": ["pubmed"]}
LONG_AGO = {"dateAdded": "2020-02-02T10:00:00Z", "dateModified": "2020-02-02T10:00:00Z"}

_DOI = re.compile(r"10\.1234/jce\.\d+")
_WORDS = "sediment tidal braided channel estuary delta marsh salinity dune lagoon reef plume shelf barrier spit inlet"


class Indexes(SyntheticIndexes):
    """`asked` has the path of each request. A request whose path holds `down` fails, or `slow` waits to be let go."""

    def __init__(self):
        super().__init__()
        self.asked = []
        self.down = None
        self.slow = None

    def add_many(self, count):
        return [self.add(_title(len(self.works))) for _ in range(count)]

    def dois_asked(self, host=""):
        return [doi for path in self.asked if host in path for doi in _DOI.findall(unquote_plus(path))]

    def answer(self, path):
        while self.slow and self.slow in unquote_plus(path):
            time.sleep(0.02)
        self.asked.append(path)
        if self.down and self.down in path:
            return 503, "Down."
        # Only the works that are named are searched, or a large library would take minutes.
        few = SyntheticIndexes()
        numbers = dict.fromkeys(int(doi.rpartition(".")[2]) - 1000 for doi in _DOI.findall(unquote_plus(path)))
        few.works = [self.works[number] for number in numbers if 0 <= number < len(self.works)]
        return few.answer(path)


@contextlib.contextmanager
def running_indexes():
    indexes = Indexes()
    with serving(lambda request: indexes.answer(request.path)) as indexes.url:
        try:
            yield indexes
        finally:
            indexes.slow = None


def bibtex(work, key=None, **changes):
    fields = {"title": work.title, "author": " and ".join(work.authors), "journal": work.venue, "year": work.year}
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in (fields | {"doi": work.doi} | changes).items())
    return f"@article{{{key or 'w' + work.doi.rpartition('.')[2]},\n{lines}}}\n"


def items_of(bibtex_entries):
    """The same works as Zotero items."""
    return [
        {
            "itemType": "journalArticle",
            "title": entry.title,
            "creators": [{"creatorType": "author", "firstName": n.given, "lastName": n.family} for n in entry.authors],
            "date": str(entry.year),
            "DOI": entry.doi,
        }
        for entry in read_bytes("\n".join(bibtex_entries).encode(), "works.bib").entries
    ]


def until(condition, seconds=60, pause=0.05):
    """Wait for a condition, and give its value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(pause)
    return value


class _Rig:
    def __init__(self, home):
        self.places = Places(home, home, home)
        self.client = None
        self.configure({"daemon.port": 0, "zotero.settle_seconds": 0})

    def configure(self, changes):
        change_settings(self.places.config_file, changes)

    def status(self):
        return self.client.get("/v1/status")

    def brief(self, id):
        try:
            return self.client.get(f"/v1/results/{id}")
        except TrigpointError:
            return None

    def verdicts(self, source):
        return {brief["key"]: brief["verdict"] for brief in self.client.results(source=str(source))}

    def is_idle(self):
        status = self.status()
        waiting = any(status["queue"][name] for name in ("now", "intake", "audit", "writes"))
        return not waiting and not any(audit["state"] == "running" for audit in status["audits"])

    def rest(self, seconds=60):
        until(self.is_idle, seconds)

    def audit(self, **request):
        id = self.client.post("/v1/audits", request)["id"]
        return until(lambda: (audit := self.client.get(f"/v1/audits/{id}"))["state"] != "running" and audit)


class DaemonInThread(_Rig):
    """Its clock runs `ahead` of the real one."""

    def __init__(self, home):
        super().__init__(home)
        self.ahead = timedelta()
        self._stack = contextlib.ExitStack()

    def start(self):
        self.daemon = self._stack.enter_context(temporary_daemon(self.places, "watching", clock=self.now))
        self.client = Client(self.daemon.port, self.daemon.token)
        return self

    def stop(self):
        self._stack.close()

    def now(self):
        return datetime.now(UTC) + self.ahead

    def pass_a_night(self, seconds=60):
        due = self.status()["next_audit"]
        self.ahead += timedelta(days=1)
        until(lambda: self.status()["next_audit"] != due)
        self.rest(seconds)


class DaemonProcess(_Rig):
    """`trigpoint serve`, with `environment` over this process's own."""

    def __init__(self, home, environment=()):
        super().__init__(home)
        self.environment = os.environ | {"TRIGPOINT_HOME": str(home)} | dict(environment)
        self.command = [*TRIGPOINT, "serve"]
        self.process = None

    def start(self):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.process = subprocess.Popen(self.command, env=self.environment, **quiet)
        until(lambda: self.process.poll() is not None or find_daemon(self.places))
        self.client = find_daemon(self.places)
        assert self.client, f"the daemon exited with {self.process.returncode}"
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(90)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def memory(self):
        """Resident bytes. Linux only, as is `cpu_seconds`."""
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def run(self, *words):
        return subprocess.run(
            [*TRIGPOINT, *words], env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )


def _title(number):
    return " ".join(random.Random(number).sample(_WORDS.split(), 7)).capitalize() + f" at station {number}"
