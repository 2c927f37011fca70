"""Open the bridge that the settings describe."""

import functools
import os

from trigpoint.checker._places import Places
from trigpoint.checker._secrets import Secrets
from trigpoint.checker._settings import Settings
from trigpoint.reports._note import note_body
from trigpoint.zotero_bridge._bridge import Bridge
from trigpoint.zotero_bridge._connect import Desktop, Web
from trigpoint.zotero_bridge._web import Pace

LOCAL_KEY = "zotero-local"
WEB_KEY = "zotero"

_LOCAL_URL = "http://127.0.0.1:23119"
_WEB_HOST = "api.zotero.org"


def open_zotero(settings: Settings, places: Places) -> Bridge:
    """Nothing is asked of Zotero until the bridge is used."""
    zotero = _web(places) if settings.zotero.route == "web" else open_desktop(places)
    return Bridge(zotero, settings.zotero.tags, note_body)


def open_desktop(places: Places) -> Desktop:
    url = os.environ.get("TRIGPOINT_ZOTERO_URL") or _LOCAL_URL
    return Desktop(url, functools.partial(_token, places), functools.partial(Secrets(places.config).get, LOCAL_KEY))


def _web(places: Places) -> Web:
    mirror = os.environ.get("TRIGPOINT_MIRROR", "").rstrip("/")
    pace = Pace(gap=0) if mirror and os.environ.get("TRIGPOINT_PACE") == "0" else Pace()
    url = f"{mirror}/{_WEB_HOST}" if mirror else f"https://{_WEB_HOST}"
    return Web(url, functools.partial(Secrets(places.config).get, WEB_KEY), pace)


def _token(places: Places) -> str | None:
    try:
        return (places.state / "token").read_text(encoding="ascii").strip()
    except FileNotFoundError:
        return None
