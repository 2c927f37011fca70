"""Run the real Zotero that `ZOTERO_BIN` names, on a throw-away profile, and script it.

    with RealZotero(tmp_path) as zotero:
        key = zotero.add_item({"itemType": "book", "title": "Middlemarch"})
        assert zotero.js("return item(args.key).getField('title')", key=key) == "Middlemarch"

Every call blocks; from a coroutine, use `asyncio.to_thread`. Only processes started here are ended.
"""

from __future__ import annotations

import base64
import contextlib
import json
import os
import signal
import socket
import subprocess
import threading
import time
import urllib.request
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

import pytest

Pref = bool | int | str

QUIET_PREFS: dict[str, Pref] = {
    # Calls to the outside.
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "extensions.zotero.automaticScraperUpdates": False,
    "extensions.zotero.reportTranslationFailure": False,
    "extensions.zotero.retractions.enabled": False,
    "extensions.zotero.streaming.enabled": False,
    "extensions.zotero.sync.autoSync": False,
    "extensions.zotero.triggerProxyAuthentication": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "toolkit.telemetry.enabled": False,
    # First-run pages, banners and installers.
    "extensions.autoDisableScopes": 0,
    "extensions.zotero.backup.numBackups": 0,
    "extensions.zotero.firstRun.skipFirefoxProfileAccessCheck": True,
    "extensions.zotero.firstRun2": False,
    "extensions.zotero.firstRunGuidance": False,
    "extensions.zotero.showPostUpgradeBanner": False,
    "extensions.zotero.sync.reminder.autoSync.enabled": False,
    "extensions.zotero.sync.reminder.setUp.enabled": False,
    "extensions.zoteroMacWordIntegration.skipInstallation": True,
    "extensions.zoteroOpenOfficeIntegration.skipInstallation": True,
    "extensions.zoteroWinWordIntegration.skipInstallation": True,
    # Marionette would otherwise set a browser's test preferences, which no user has.
    "remote.prefs.recommended": False,
}

# Marionette opens no session before Firefox's "started" signal, which Zotero never sends.
_READY_ID = "ready@tests.trigpoint.invalid"
_READY_BOOTSTRAP = """
function install() {}
function uninstall() {}
function shutdown() {}
function startup() {
  Zotero.uiReadyPromise.then(() =>
    Services.obs.notifyObservers(null, "browser-idle-startup-tasks-finished"));
}
"""

_SCRIPT = """
const [args, done] = arguments;
const { Zotero } = ChromeUtils.importESModule("chrome://zotero/content/zotero.mjs");
const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
const win = Zotero.getMainWindow(), doc = win?.document, ZoteroPane = win?.ZoteroPane;
const item = (key, library = Zotero.Libraries.userLibraryID) =>
  Zotero.Items.getByLibraryAndKey(library, key);
(async () => {
/*BODY*/
})().then(value => done(JSON.stringify({ value: value ?? null })))
  .catch(error => done(JSON.stringify({ error: `${error}\\n${error?.stack ?? ""}` })));
"""

# On a busy machine Zotero can select My Library before the item list exists, and then never fills that.
_LIBRARY_ON_SCREEN = """
if (!ZoteroPane?.itemsView || !ZoteroPane.collectionsView?.selection.count) return false;
if (!ZoteroPane.collectionsView.itemTreeView) await ZoteroPane.onCollectionSelected();
return !!ZoteroPane.collectionsView.itemTreeView;
"""

_ANSWER_DIALOG = """
const observer = dialog => {
  Services.obs.removeObserver(observer, "common-dialog-loaded");
  dialog.setTimeout(() => {
    const text = dialog.document.getElementById("infoBody").textContent;
    const button = dialog.document.querySelector("dialog").getButton(args.button);
    button.disabled = false;
    button.click();
    Zotero.answeredDialog = text;
  });
};
delete Zotero.answeredDialog;
Services.obs.addObserver(observer, "common-dialog-loaded");
"""

_DRAW = """
const target = args.window ? Services.wm.getMostRecentWindow(args.window) : win;
const box = args.selector
  ? target.document.querySelector(args.selector).getBoundingClientRect()
  : new target.DOMRect(0, 0, target.innerWidth, target.innerHeight);
const image = await target.browsingContext.currentWindowGlobal
  .drawSnapshot(box, args.scale, "white");
const canvas = target.document.createElementNS("http://www.w3.org/1999/xhtml", "canvas");
[canvas.width, canvas.height] = [image.width, image.height];
canvas.getContext("2d").drawImage(image, 0, 0);
return canvas.toDataURL("image/png").split(",")[1];
"""


class ZoteroError(RuntimeError):
    """Zotero did not start, or a script threw."""


def zotero_binary() -> str:
    """Return `ZOTERO_BIN`, or skip the calling test if it is unset."""
    return os.environ.get("ZOTERO_BIN") or pytest.skip("ZOTERO_BIN is not set")


def free_port() -> int:
    """Return a loopback port that nothing holds at this moment."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class _Marionette:
    """The wire protocol: `length:json` frames, one reply for each command."""

    def __init__(self, port: int) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self._stream = self._socket.makefile("rb")
        self._lock = threading.Lock()
        self._serial = 0
        self._receive()

    def _receive(self) -> Any:
        length = b""
        while (byte := self._stream.read(1)) != b":":
            if not byte:
                raise ConnectionError("Zotero closed the Marionette connection")
            length += byte
        return json.loads(self._stream.read(int(length)))

    def send(self, command: str, parameters: Mapping[str, Any]) -> Any:
        with self._lock:
            self._serial += 1
            frame = json.dumps([0, self._serial, command, parameters]).encode()
            self._socket.sendall(b"%d:%s" % (len(frame), frame))
            _, _, error, result = self._receive()
        if error:
            raise ZoteroError(f"{command}: {error['error']}: {error['message']}")
        return result

    def close(self) -> None:
        self._stream.close()
        self._socket.close()


class RealZotero:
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
        self.version = ""
        self._display = display
        self._running = contextlib.ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._marionette: _Marionette | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def major(self) -> int:
        """The major version, once started."""
        return int(self.version.split(".")[0])

    def start(self) -> Self:
        """Start Zotero, and wait until its library is on screen."""
        try:
            self._launch()
            self.version = self.js(
                """
                await Zotero.uiReadyPromise;
                await Zotero.Schema.schemaUpdatePromise;
                await Zotero.Libraries.userLibrary.waitForDataLoad("item");
                return Zotero.version;
                """
            )
            self.wait_for(_LIBRARY_ON_SCREEN)
            self.js("await ZoteroPane.itemsView.waitForLoad()")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self) -> None:
        """Quit as a user would. The profile and the library stay."""
        try:
            if self._process and self._marionette and self._process.poll() is None:
                with contextlib.suppress(OSError, ZoteroError, subprocess.TimeoutExpired):
                    self.js("win.setTimeout(() => Services.startup.quit(Ci.nsIAppStartup.eForceQuit))")
                    self._process.wait(20)
        finally:
            self.kill()

    def kill(self) -> None:
        """End Zotero at once, as a crash would."""
        self._running.close()
        self._process = self._marionette = None

    def restart(self) -> None:
        """Quit, and start again on the same profile, library and port."""
        self.stop()
        self.start()

    def js(self, body: str, /, **args: Any) -> Any:
        """Run the body of an async function with chrome rights, and return its JSON value.

        In scope: `args`, `Zotero`, `ZoteroPane`, `Services`, `AddonManager`, the main window as
        `win` and `doc`, and `item(key)`.
        """
        if self._marionette is None:
            raise ZoteroError("Zotero is not running")
        script = _SCRIPT.replace("/*BODY*/", body)
        reply = self._marionette.send(
            "WebDriver:ExecuteAsyncScript", {"script": script, "args": [args], "sandbox": "system"}
        )
        if reply["value"] is None:
            raise ZoteroError("a modal dialog interrupted the script")
        outcome = json.loads(reply["value"])
        if "error" in outcome:
            raise ZoteroError(outcome["error"])
        return outcome["value"]

    def wait_for(self, body: str, /, timeout: float = 60, **args: Any) -> Any:
        """Run a script until it returns something true, and return that."""
        deadline = time.monotonic() + timeout
        while not (value := self.js(body, **args)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still {value!r} after {timeout} s: {body.strip()} with {args}")
            time.sleep(0.1)
        return value

    def add_item(self, data: Mapping[str, Any]) -> str:
        """Save an item, given as API JSON, in My Library, and return its key."""
        return str(
            self.js(
                """
                const made = new Zotero.Item(args.data.itemType);
                made.libraryID = Zotero.Libraries.userLibraryID;
                made.fromJSON(args.data);
                await made.saveTx({ skipSelect: true });
                return made.key;
                """,
                data=data,
            )
        )

    def set_field(self, key: str, field: str, value: str) -> None:
        """Edit one field as the user would."""
        self.js(
            "item(args.key).setField(args.field, args.value); await item(args.key).saveTx()",
            key=key,
            field=field,
            value=value,
        )

    def item(self, key: str) -> dict[str, Any]:
        """Return an item as API JSON."""
        return dict(self.js("return item(args.key).toJSON()", key=key))

    def tags(self, key: str) -> list[str]:
        """Return the names of an item's tags, sorted."""
        return sorted(tag["tag"] for tag in self.item(key)["tags"])

    def notes(self, key: str) -> list[dict[str, Any]]:
        """Return an item's child notes as API JSON, without those in the trash."""
        script = "return Zotero.Items.get(item(args.key).getNotes()).map(note => note.toJSON())"
        return list(self.js(script, key=key))

    def install_addon(self, xpi: Path) -> str:
        """Install an .xpi for good, as the Plugins window does, and return its ID."""
        return str(
            self.js(
                """
                const file = Zotero.File.pathToFile(args.path);
                const install = await AddonManager.getInstallForFile(file);
                if (install.error) throw new Error(`the .xpi was refused: error ${install.error}`);
                return (await install.install()).id;
                """,
                path=str(xpi.resolve()),
            )
        )

    def answer_next_authorization(self, answer: Literal["always", "once", "deny"]) -> None:
        """Press a button of the next "allow this application?" dialog when it opens."""
        self.answer_next_dialog({"always": "cancel", "once": "accept", "deny": "extra1"}[answer])

    def answer_next_dialog(self, button: str) -> None:
        """Press `accept`, `cancel` or `extra1`, the first, second or third button, of the next dialog."""
        self.js(_ANSWER_DIALOG, button=button)

    def dialog_text(self) -> str:
        """Wait until that dialog has been answered, and return what it said."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            with contextlib.suppress(ZoteroError):  # no script runs while a dialog is open
                if text := self.js("return Zotero.answeredDialog"):
                    return str(text)
            time.sleep(0.1)
        raise TimeoutError("no dialog was answered")

    def authorize(self, app_name: str = "Trigpoint") -> str:
        """Ask Zotero 10 for a lasting local API key, press Always Allow, and return the key."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.url}/api/users/0/collections?limit=1", timeout=30) as reply:
            server_id = reply.headers["Zotero-Server-ID"]
        self.answer_next_authorization("always")
        request = urllib.request.Request(
            f"{self.url}/api/local/authorize",
            json.dumps({"appName": app_name}).encode(),
            {"Content-Type": "application/json", "Zotero-Server-ID": server_id},
        )
        with opener.open(request, timeout=60) as reply:
            return str(json.load(reply)["key"])

    def set_theme(self, theme: Literal["light", "dark"]) -> None:
        """Switch the colour scheme, as Settings > General does."""
        self.js(
            "Services.prefs.setIntPref('browser.theme.toolbar-theme', args.value)",
            value={"dark": 0, "light": 1}[theme],
        )

    def screenshot(self, path: Path, selector: str | None = None, window: str | None = None, scale: float = 1) -> Path:
        """Save a PNG of the main window, of a window of type `window`, or of an element in it."""
        png = self.js(_DRAW, selector=selector, window=window, scale=scale)
        path.write_bytes(base64.b64decode(png))
        return path

    def _launch(self) -> None:
        marionette_port = free_port()
        self._write_profile({"marionette.port": marionette_port, **self._dead_end_proxy()})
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
                self._marionette = _Marionette(marionette_port)
            except OSError as error:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    tail = self.log.read_text(errors="replace")[-2000:]
                    raise ZoteroError(f"{self.binary} did not start:\n{tail}") from error
                time.sleep(0.2)
        self._running.callback(self._marionette.close)
        self._marionette.send(
            "WebDriver:NewSession",
            {"unhandledPromptBehavior": "ignore", "timeouts": {"script": 100_000}},
        )
        self._marionette.send("Marionette:SetContext", {"value": "chrome"})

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

    def _write_profile(self, extra: Mapping[str, Pref]) -> None:
        for folder in (self.profile / "extensions", self.data_dir, self.home):
            folder.mkdir(parents=True, exist_ok=True)
        (self.profile / "user.js").write_text(
            "".join(
                f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                for name, value in {**extra, **self.prefs}.items()
            )
        )
        ready = self.profile / "extensions" / f"{_READY_ID}.xpi"
        if ready.exists():
            return
        application = {
            "id": _READY_ID,
            "update_url": "https://tests.trigpoint.invalid/updates.json",
            "strict_max_version": "*",
        }
        manifest = {
            "manifest_version": 2,
            "name": "Ready signal for tests",
            "version": "1",
            "applications": {"zotero": application},
        }
        with zipfile.ZipFile(ready, "w") as archive:
            archive.writestr("manifest.json", json.dumps(manifest))
            archive.writestr("bootstrap.js", _READY_BOOTSTRAP)
