"""A Zotero library in memory, with the things that a user does to it."""

import copy
import itertools
import threading
from datetime import UTC, datetime

_NUMBERS = itertools.count(1)
_ALPHABET = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"
NOT_ITEMS = ("note", "attachment", "annotation")


def new_key():
    number = next(_NUMBERS) * 2654435761
    return "".join(_ALPHABET[number // 33**place % 33] for place in range(8))


def now():
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


class FakeLibrary:
    """`versions` says what raises one: `all` (the Web API), `not-trash` (Zotero 10) or `none` (9, never synced)."""

    def __init__(self, name="My Library", versions="all", editable=True):
        self.name, self.versions, self.editable = name, versions, editable
        self.objects, self.collections, self.erased = {}, {}, {}
        self.version = 0
        self.ticks = 0  # counts every change, as the add-on does
        self.touched = {}
        self.lock = threading.RLock()

    def add_item(self, data):
        with self.lock:
            key = new_key()
            blank = {"tags": [], "relations": {}, "dateAdded": now(), "dateModified": now(), "version": 0}
            if data["itemType"] not in NOT_ITEMS:
                blank |= {"creators": [], "collections": []}
            self.objects[key] = blank | copy.deepcopy(data) | {"key": key}
            self._raise(key)
            return key

    def add_note(self, parent, html):
        return self.add_item({"itemType": "note", "parentItem": parent, "note": html})

    def add_collection(self, name, parent=None):
        key = new_key()
        self.collections[key] = {"key": key, "name": name, "parentCollection": parent or False}
        return key

    def edit(self, key, **fields):
        """Set fields, and Date Modified unless it is one of them. An empty field is dropped."""
        with self.lock:
            merged = self.objects[key] | {"dateModified": now()} | copy.deepcopy(fields)
            self.objects[key] = {name: value for name, value in merged.items() if value != ""}
            self._raise(key)

    def set_field(self, key, field, value):
        self.edit(key, **{field: value})

    def add_tag(self, key, name):
        with self.lock:
            if name not in self.tags(key):
                self.edit(key, tags=[*self.objects[key]["tags"], {"tag": name}])

    def trash(self, key):
        with self.lock:
            self.objects[key]["deleted"] = True
            self._raise(key, trash=True)

    def restore(self, key):
        with self.lock:
            self.objects[key].pop("deleted", None)
            self._raise(key, trash=True)

    def erase(self, key):
        with self.lock:
            for child in [other for other, data in self.objects.items() if data.get("parentItem") == key]:
                self.erase(child)
            self._raise(key)
            del self.objects[key]
            self.erased[key] = self.version

    def merge(self, survivor, other):
        with self.lock:
            for note in [key for key, data in self.objects.items() if data.get("parentItem") == other]:
                self.edit(note, parentItem=survivor)
            extra = [tag for tag in self.objects[other]["tags"] if tag["tag"] not in self.tags(survivor)]
            self.edit(survivor, tags=self.objects[survivor]["tags"] + extra)
            self.trash(other)

    def empty(self):
        for key in [key for key, data in self.objects.items() if "parentItem" not in data]:
            self.erase(key)

    def item(self, key):
        with self.lock:
            return copy.deepcopy(self.objects[key])

    def tags(self, key):
        return sorted(tag["tag"] for tag in self.item(key)["tags"])

    def notes(self, key):
        """The data of an item's child notes, outside the trash."""
        with self.lock:
            children = [data for data in self.objects.values() if data.get("parentItem") == key]
            return copy.deepcopy([data for data in children if data["itemType"] == "note" and not data.get("deleted")])

    def _raise(self, key, trash=False):
        self.ticks += 1
        self.touched[key] = self.touched[self.objects[key].get("parentItem", key)] = self.ticks
        if self.versions == "all" or (self.versions == "not-trash" and not trash):
            self.version += 1
            self.objects[key]["version"] = self.version
