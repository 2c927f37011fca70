"""The index lab that lies beside the checkout, started on loopback for a test or a benchmark."""

import contextlib
import importlib.util
import json
import os
import subprocess
import sys
import urllib.parse
import urllib.request

import pytest

from support.shared import SHARED

LAB = SHARED / "lab"
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def lab_python():
    """A Python that can run the lab: the one that `LAB_PYTHON` names, or this one if it has pyoxigraph."""
    return os.environ.get("LAB_PYTHON") or (sys.executable if importlib.util.find_spec("pyoxigraph") else None)


needs_lab = pytest.mark.skipif(not (LAB.is_dir() and lab_python()), reason="needs the index lab and pyoxigraph")


class Lab:
    def __init__(self, url):
        self.url = url

    def stats(self):
        """The requests since the last reset, as {service: {status: count}}."""
        with _direct.open(f"{self.url}/_stats") as reply:
            return json.load(reply)

    def requests(self):
        return sum(sum(statuses.values()) for statuses in self.stats().values())

    def reset(self, **faults):
        """Clear the counts and set the faults, as in `reset(crossref="down")` or `reset(all="hang")`."""
        _direct.open(f"{self.url}/_reset?{urllib.parse.urlencode(faults)}", data=b"").close()


@contextlib.contextmanager
def running_lab(limits=False):
    command = [lab_python(), LAB / "serve.py", "--port", "0", *([] if limits else ["--no-limits"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            if not url:
                raise RuntimeError("The index lab did not start.")
            yield Lab(url)
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def lab_server():
    if not (LAB.is_dir() and lab_python()):
        pytest.skip("needs the index lab and pyoxigraph")
    with running_lab() as server:
        yield server


@pytest.fixture
def lab(lab_server, home, monkeypatch):
    """A healthy lab with no requests counted, which TRIGPOINT_MIRROR points at."""
    lab_server.reset()
    monkeypatch.setenv("TRIGPOINT_MIRROR", lab_server.url)
    return lab_server
