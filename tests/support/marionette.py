"""Run scripts inside Zotero, over Gecko's remote protocol."""

import json
import socket
import threading
from collections.abc import Mapping
from typing import Any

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


class ScriptError(RuntimeError):
    """A script threw, or could not be run."""


class Marionette:
    """The wire protocol: `length:json` frames, one reply for each command."""

    def __init__(self, port: int) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self._stream = self._socket.makefile("rb")
        self._lock = threading.Lock()
        self._serial = 0
        self._receive()

    def begin(self) -> None:
        self.send("WebDriver:NewSession", {"unhandledPromptBehavior": "ignore", "timeouts": {"script": 100_000}})
        self.send("Marionette:SetContext", {"value": "chrome"})

    def run(self, body: str, args: Mapping[str, Any]) -> Any:
        script = _SCRIPT.replace("/*BODY*/", body)
        reply = self.send("WebDriver:ExecuteAsyncScript", {"script": script, "args": [args], "sandbox": "system"})
        if reply["value"] is None:
            raise ScriptError("a modal dialog interrupted the script")
        outcome = json.loads(reply["value"])
        if "error" in outcome:
            raise ScriptError(outcome["error"])
        return outcome["value"]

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
            raise ScriptError(f"{command}: {error['error']}: {error['message']}")
        return result

    def close(self) -> None:
        self._stream.close()
        self._socket.close()
