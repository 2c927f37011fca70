"""Line up two lists of authors, name by name."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from trigpoint.normalizers._name import Name
from trigpoint.normalizers._name_match import NameLikeness, match_names
from trigpoint.normalizers._person import read_person
from trigpoint.normalizers._scripts import script_of

Names = tuple[Name, ...]

# Each name is tried against this many others at most, so that the work grows only as the lists do.
_NEIGHBOURS = 12


class Pair(NamedTuple):
    cited: int
    held: int
    likeness: NameLikeness


class Alignment(NamedTuple):
    """Places in the two lists. Groups that have no partner are in neither `added` nor `dropped`."""

    pairs: tuple[Pair, ...]  # in the cited order
    added: tuple[int, ...]  # cited, and not held
    dropped: tuple[int, ...]  # held, and not cited

    @property
    def overlap(self) -> float:
        """The share of the shorter list that the other has too."""
        return len(self.pairs) / (len(self.pairs) + min(len(self.added), len(self.dropped)) or 1)


@lru_cache(maxsize=256)
def align(cited: Names, held: Names) -> Alignment:
    pairs: dict[int, Pair] = {}
    for place, (ours, theirs) in enumerate(zip(cited, held, strict=False)):
        if (likeness := match_names(ours, theirs)) > NameLikeness.UNSPELLED:
            break
        pairs[place] = Pair(place, place, likeness)
    if len(pairs) < min(len(cited), len(held)):
        _pair_the_rest(cited, held, pairs)
    taken = {pair.held for pair in pairs.values()}
    added = [place for place, name in enumerate(cited) if place not in pairs and not _is_optional(name, cited)]
    dropped = [place for place, name in enumerate(held) if place not in taken and not _is_optional(name, held)]
    return Alignment(tuple(sorted(pairs.values())), tuple(added), tuple(dropped))


def _is_optional(name: Name, names: Names) -> bool:
    """Whether a source might leave the name out: a group, or one bare word among full names."""
    person = read_person(name)
    if person.is_group:
        return True
    return person.may_be_group and (len(names) == 1 or not all(read_person(other).may_be_group for other in names[:4]))


def _pair_the_rest(cited: Names, held: Names, pairs: dict[int, Pair]) -> None:
    """Close matches are made first, so that two authors with one family name find their own partners."""
    start = len(pairs)
    free = set(range(start, len(held)))
    by_family = defaultdict(list)
    for place in range(start, len(held)):
        for family in read_person(held[place]).families:
            by_family[family].append(place)
    for limit in (NameLikeness.UNSPELLED, NameLikeness.SLIP, NameLikeness.OTHER_GIVEN):
        expected = start
        for place in range(start, len(cited)):
            if place not in pairs:
                namesakes = {other for family in read_person(cited[place]).families for other in by_family[family]}
                near = range(expected - 2, expected + 3) if limit == NameLikeness.SLIP else ()
                best = _best_partner(cited[place], held, free.intersection((*namesakes, *near)), expected, limit)
                if best is not None:
                    pairs[place] = Pair(place, best, match_names(cited[place], held[best]))
                    free.remove(best)
            expected = pairs[place].held + 1 if place in pairs else expected + 1


def _best_partner(name: Name, held: Names, places: set[int], expected: int, limit: NameLikeness) -> int | None:
    """The nearest that is close enough, looking ahead before looking back."""
    nearest = sorted(places, key=lambda place: (place < expected, abs(place - expected)))
    tried = nearest if len(nearest) <= _NEIGHBOURS else sorted(places, key=lambda p: abs(p - expected))[:_NEIGHBOURS]
    return next((place for place in tried if match_names(name, held[place]) <= limit), None)


def lists_in(names: Names) -> Iterator[Names]:
    """The list itself, and each half of one that gives every author in two scripts."""
    yield names
    if len(names) % 2 or all(name.family.isascii() for name in names):
        return
    latin = tuple(name for name in names if script_of(str(name)) == "latin")
    if 2 * len(latin) == len(names):
        yield latin
        yield tuple(name for name in names if name not in latin)
