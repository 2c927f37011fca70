"""Start and end the Zotero that `ZOTERO_BIN` names. Only processes started here are ended."""

import contextlib
import os
import secrets
import signal
import socket
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import pytest

from support.marionette import Marionette, ScriptError
from support.zotero_profile import QUIET_PREFS, Pref, write_profile


def zotero_binary() -> str:
    """Return `ZOTERO_BIN`, or skip the calling test if it is unset."""
    return os.environ.get("ZOTERO_BIN") or pytest.skip("ZOTERO_BIN is not set")


def free_port() -> int:
    """Return a free loopback port, from below those that the system may hand out while Zotero starts."""
    while True:
        port = 24_000 + secrets.randbelow(8_000)
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


class ZoteroProcess:
    """One Zotero whose profile, data, home and log all live under `root`."""

    def __init__(
        self,
        root: Path,
        *,
        binary: str | None = None,
        local_api: bool = True,
        display: Literal["headless", "xvfb"] = "headless",
        prefs: Mapping[str, Pref] | None = None,
        env: Mapping[str, str] | None = None,
        port: int | None = None,
    ) -> None:
        self.binary = binary or zotero_binary()
        self.profile = root / "profile"
        self.data_dir = root / "data"
        self.home = root / "home"
        self.log = root / "zotero.log"
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = dict(env or {})
        self.prefs: dict[str, Pref] = {
            **QUIET_PREFS,
            "extensions.zotero.dataDir": str(self.data_dir),
            "extensions.zotero.useDataDir": True,
            "extensions.zotero.httpServer.port": self.port,
            "extensions.zotero.httpServer.localAPI.enabled": local_api,
            **(prefs or {}),
        }
        self._display = display
        self._running = contextlib.ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._marionette: Marionette | None = None

    def stop(self) -> None:
        """Quit as a user would. The profile and the library stay."""
        try:
            if self._process and self._marionette and self._process.poll() is None:
                with contextlib.suppress(OSError, ScriptError, subprocess.TimeoutExpired):
                    self.js("win.setTimeout(() => Services.startup.quit(Ci.nsIAppStartup.eForceQuit))")
                    self._process.wait(20)
        finally:
            self.kill()

    def kill(self) -> None:
        """End Zotero at once, as a crash would."""
        self._running.close()
        self._process = self._marionette = None

    def js(self, body: str, /, **args: Any) -> Any:
        """Run the body of an async function with chrome rights, and return its JSON value.

        In scope: `args`, `Zotero`, `ZoteroPane`, `Services`, `AddonManager`, the main window as
        `win` and `doc`, and `item(key)`.
        """
        if self._marionette is None:
            raise ScriptError("Zotero is not running")
        return self._marionette.run(body, args)

    def wait_for(self, body: str, /, timeout: float = 60, **args: Any) -> Any:
        """Run a script until it returns something true, and return that."""
        deadline = time.monotonic() + timeout
        while not (value := self.js(body, **args)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still {value!r} after {timeout} s: {body.strip()} with {args}")
            time.sleep(0.1)
        return value

    def _launch(self) -> None:
        marionette_port = free_port()
        write_profile(self.profile, {"marionette.port": marionette_port, **self._dead_end_proxy(), **self.prefs})
        for folder in (self.data_dir, self.home):
            folder.mkdir(exist_ok=True)
        # A Zotero that quits deletes its temporary folder, and would pull a shared one from under another.
        folders = dict.fromkeys(("HOME", "TMPDIR"), str(self.home))
        env = {**os.environ, **folders, "MOZ_CRASHREPORTER_DISABLE": "1", **self.env}
        command = [self.binary, "--profile", str(self.profile), "--no-remote"]
        command += ["--marionette", "--remote-allow-system-access"]
        if self._display == "xvfb":
            env |= {"DISPLAY": self._start_xvfb(), "GDK_BACKEND": "x11"}
        else:
            command.append("--headless")
        with self.log.open("ab") as log:
            self._process = self._spawn(command, env=env, stdout=log, stderr=log)

        deadline = time.monotonic() + 120
        while self._marionette is None:
            try:
                self._marionette = Marionette(marionette_port)
            except OSError as error:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    tail = self.log.read_text(errors="replace")[-2000:]
                    raise RuntimeError(f"{self.binary} did not start:\n{tail}") from error
                time.sleep(0.2)
        self._running.callback(self._marionette.close)
        self._marionette.begin()

    def _spawn(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
        # Zotero's launcher is a shell script, so what must end is its whole process group.
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **options)

        def end() -> None:
            if process.poll() is None:
                if os.name == "posix":
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
            process.wait()

        self._running.callback(end)
        return process

    def _start_xvfb(self) -> str:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
        server = self._spawn(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert server.stdout is not None
        self._running.enter_context(server.stdout)
        return ":" + server.stdout.readline().decode().strip()

    def _dead_end_proxy(self) -> dict[str, Pref]:
        """Send whatever the preferences miss to a port that we hold and never answer on."""
        holder = self._running.enter_context(socket.socket())
        holder.bind(("127.0.0.1", 0))
        prefs: dict[str, Pref] = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
        for scheme in ("http", "ssl"):
            prefs[f"network.proxy.{scheme}"] = "127.0.0.1"
            prefs[f"network.proxy.{scheme}_port"] = holder.getsockname()[1]
        return prefs
