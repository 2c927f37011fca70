"""Zotero on loopback, with the habits that make writing to it hard. All of its data is synthetic.

    with FakeZotero("10") as zotero:        # "10", "9", "addon" or "web"
        zotero.attach(monkeypatch, home)    # or pass `zotero.environment(home)` to a process
        key = zotero.add_item({"itemType": "journalArticle", "title": "..."})

It has the methods of its user library, a `FakeLibrary`. As "web" it is the mirror, and hands other hosts to `mirror`.
"""

import json
import re
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from support import fake_zotero_addon, fake_zotero_api
from support.fake_zotero_library import FakeLibrary, new_key

_VERSIONS = {"10": "not-trash", "9": "none", "addon": "none", "web": "all"}


class FakeZotero:
    def __init__(self, kind="10", mirror=None):
        self.kind, self.mirror = kind, mirror
        self.key = "synthetic-key-0123456789"
        self.token_file = None
        self.api_enabled = kind != "addon"
        self.answer = "always"  # to the dialog that asks for write access: "always", "once" or "deny"
        self.access = {"user": {"library": True, "notes": True, "write": True}, "groups": {"all": {"write": True}}}
        self.requests = []  # the method and address of each
        self.writes = 0  # objects saved or erased for a client
        self.before_write = None  # called before each request that writes
        self.interrupt = None  # called with each request; a (status, body, headers) that it returns is the reply
        self.reply_headers = {}
        self.port = 0
        self._server = None
        self.switch_profile()

    def __getattr__(self, name):
        return getattr(self.libraries["user"], name)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.zotero, self.port = self, self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def switch_profile(self):
        self.server_id = new_key()
        self.libraries = {"user": FakeLibrary(versions=_VERSIONS[self.kind])}

    def add_group(self, number, name="A group", editable=True):
        return self.libraries.setdefault(f"group-{number}", FakeLibrary(name, _VERSIONS[self.kind], editable))

    def environment(self, home):
        """The variables that lead Trigpoint here, with write access. "web" also needs `zotero.route = "web"`."""
        self.token_file = Path(home) / "token"
        if self.kind == "web":
            return {"TRIGPOINT_MIRROR": self.url, "TRIGPOINT_ZOTERO_KEY": self.key}
        return {"TRIGPOINT_ZOTERO_URL": self.url, "TRIGPOINT_ZOTERO_LOCAL_KEY": self.key}

    def attach(self, monkeypatch, home):
        for name, value in self.environment(home).items():
            monkeypatch.setenv(name, value)

    def headers(self):
        if self.kind == "web":
            return self.reply_headers
        ten = {"X-Zotero-Version": "10.0", "Zotero-Server-ID": self.server_id}
        return (ten if self.kind == "10" else {"X-Zotero-Version": "9.0.6"}) | self.reply_headers

    def reply(self, request):
        self.requests.append((request.method, request.target))
        if self.interrupt and (reply := self.interrupt(request)):
            return reply
        if self.kind == "addon" and request.path.startswith("/trigpoint/"):
            return fake_zotero_addon.reply(self, request)
        if self.kind != "web" and request.path == "/connector/ping":
            return 200, {"prefs": {}}, {}
        prefix = "/api.zotero.org" if self.kind == "web" else "/api"
        if request.path.startswith(prefix + "/"):
            return fake_zotero_api.reply(self, request, request.path.removeprefix(prefix))
        return self._forward(request) if self.mirror else (404, "No endpoint found", {})

    def _forward(self, request):
        headers = {name: value for name, value in request.headers.items() if name.lower() != "host"}
        onward = urllib.request.Request(
            self.mirror + request.target, request.body or None, headers, method=request.method
        )
        opener = urllib.request.OpenerDirector()  # no proxy, no redirects, and no error for a status
        opener.add_handler(urllib.request.HTTPHandler())
        with opener.open(onward) as reply:
            passed = {
                k: v for k, v in reply.headers.items() if not re.match("(?i)transfer-|content-length|connection", k)
            }
            return reply.status, reply.read(), passed


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        zotero, address = self.server.zotero, urlsplit(self.path)
        request = SimpleNamespace(
            method=self.command,
            target=self.path,
            path=address.path,
            query=dict(parse_qsl(address.query)),
            headers=self.headers,
            body=self.rfile.read(int(self.headers.get("Content-Length", 0))),
        )
        status, body, headers = zotero.reply(request)
        content_type = "text/plain" if isinstance(body, str | bytes) else "application/json"
        self.send_response(status)
        for name, value in ({"Content-Type": content_type} | zotero.headers() | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(
            body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
        )

    do_GET = do_POST = do_DELETE = do_HEAD = answer

    def log_message(self, *_):
        pass
