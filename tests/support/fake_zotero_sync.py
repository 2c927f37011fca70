"""A stand-in for Zotero's sync."""

import copy


class Sync:
    """Zotero's sync between two fake libraries: tags merge, and in a conflict the user keeps the first one's side."""

    def __init__(self, one, other):
        self.libraries, self.base = (one, other), {}

    def run(self):
        for key in sorted({key for library in self.libraries for key in library.objects}):
            ours, theirs = (_unversioned(library.objects.get(key)) for library in self.libraries)
            self.base[key] = merged = _merged(self.base.get(key), ours, theirs)
            for library, current in zip(self.libraries, (ours, theirs), strict=True):
                if merged is None and current is not None:
                    library.erase(key)
                elif merged != current:
                    library.objects[key] = copy.deepcopy(merged)
                    library.edit(key, dateModified=merged["dateModified"])
        for library in self.libraries:
            for key, data in list(library.objects.items()):
                if data.get("parentItem", key) not in library.objects:
                    library.erase(key)


def _unversioned(data):
    return data and {name: copy.deepcopy(value) for name, value in data.items() if name != "version"}


def _merged(base, ours, theirs):
    if ours == base or theirs == base or not (base and ours and theirs):
        return theirs if ours == base else ours
    merged = {name: ours.get(name) if ours.get(name) != base.get(name) else theirs.get(name) for name in ours | theirs}
    removed = [tag for tag in base["tags"] if tag not in ours["tags"] or tag not in theirs["tags"]]
    tags = {tag["tag"]: tag for tag in ours["tags"] + theirs["tags"] if tag not in removed}
    return {name: value for name, value in merged.items() if value is not None} | {"tags": list(tags.values())}
