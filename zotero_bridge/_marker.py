"""The link that marks a note as ours, and shows whether the user has typed in it.

Zotero's editor rewrites a note at the first keystroke and drops comments and attributes, but it keeps links.
"""

import base64
import hashlib
import re
import unicodedata
from html import escape
from html.parser import HTMLParser

import msgspec
from msgspec import Struct

from trigpoint.triangulation._result import Acceptance
from trigpoint.zotero_bridge._route import Object

NOTE_FORMAT = 1
# The reserved domain .invalid never resolves, so a click sends nothing to anyone.
ADDRESS = "https://trigpoint.invalid/note/"

_LINK = re.compile(rf"(?<=href=[\"']){re.escape(ADDRESS)}(\d{{1,6}})#?([\w-]*)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")  # which Zotero strips
_LAYOUT = frozenset({"div", "p", "thead", "tbody"})  # which the editor and the server add and drop


class Marker(Struct, frozen=True, omit_defaults=True):
    rules: int
    about: str  # a digest of the findings that the note was written for
    seal: str = ""  # a digest of the note's content
    accepted: tuple[Acceptance, ...] = ()


class OurNote(Struct, frozen=True):
    stored: Object
    format: int
    marker: Marker | None  # None if the format is newer, or the link was damaged

    @property
    def untouched(self) -> bool:
        """Whether it holds nothing of the user's: no word, mark-up, image, tag or related item."""
        data = self.stored.data
        if self.marker is None or data.get("tags") or data.get("relations"):
            return False
        return self.marker.seal == _seal(data["note"])

    def with_acceptances(self, accepted: tuple[Acceptance, ...]) -> str:
        """The note as it stands, but for the acceptances in its link."""
        marker = msgspec.structs.replace(self.marker or Marker(0, ""), accepted=accepted)
        return _LINK.sub(_address(marker), self.stored.data["note"])


def sign(body: str, marker: Marker) -> str:
    """The whole note: `body`, the reasons for what was accepted, and a last line with the link."""
    body += "".join(f"<p>Accepted on {escape(one.at[:10])}: {escape(one.reason)}</p>" for one in marker.accepted)
    note = (
        f'<div data-schema-version="9">{_CONTROLS.sub("", body)}'
        f'<p><a href="{_address(marker)}">Written by Trigpoint</a>, which removes this note once the item is mended. '
        "If you type in it, it is yours and stays.</p></div>"
    )
    return _LINK.sub(_address(msgspec.structs.replace(marker, seal=_seal(note))), note)


def our_notes(notes: tuple[Object, ...]) -> list[OurNote]:
    """Those that have our link, in an order that every computer agrees on."""
    links = ((note, _LINK.search(note.data.get("note", ""))) for note in sorted(notes, key=lambda note: note.key))
    return [OurNote(note, int(link[1]), _marker(int(link[1]), link[2])) for note, link in links if link]


def acceptances_in(notes: list[OurNote]) -> tuple[Acceptance, ...]:
    """Those of the notes in use. Trashing the last note withdraws nothing."""
    in_use = [note for note in notes if not note.stored.trashed] or notes
    found = {one.digest: one for note in in_use if note.marker for one in note.marker.accepted}
    return tuple(found[digest] for digest in sorted(found))


def digest_of(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def _address(marker: Marker) -> str:
    return f"{ADDRESS}{NOTE_FORMAT}#{base64.urlsafe_b64encode(msgspec.json.encode(marker)).decode().rstrip('=')}"


def _marker(note_format: int, encoded: str) -> Marker | None:
    if note_format > NOTE_FORMAT:
        return None
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(encoded + "=="), type=Marker)
    except (ValueError, msgspec.DecodeError):
        return None


def _seal(note: str) -> str:
    content = _Content()
    content.feed(unicodedata.normalize("NFC", note))
    content.close()
    return digest_of(content.parts)


class _Content(HTMLParser):
    """A note's words and mark-up, in a form that survives being rewritten by Zotero."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        link = dict(attrs).get("href") or ""
        if tag not in _LAYOUT:
            self.parts.append(f"<{tag} {'' if link.startswith(ADDRESS) else link}>")

    def handle_data(self, data: str) -> None:
        self.parts.extend(data.split())
