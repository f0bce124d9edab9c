"""The stretches of a page that bear on one claim, and how closely each does."""

from collections.abc import Iterable
from functools import cached_property
from math import fsum
from typing import NamedTuple

from .._model.claim import Particular
from .index import PassageIndex
from .particulars import ReadClaim
from .ranking import best_stretches
from .statement import Run, Statement

_RELATED = 8
_CARRIERS = 3
# The terms beside a figure or a name tell what it is about, and the nearest tell most.
_WEIGHTS_BY_DISTANCE = (3, 2, 1)
_FEWEST_WORDS = 5
_MOVED = 0.7  # what a term counts that is near, but not in the same spot


class Held(NamedTuple):
    """What one page has to say about one particular."""

    particular: Particular
    found: bool
    at: int | None = None  # the stretch that has it, or that contradicts it


class Neighbourhood:
    def __init__(self, claim: ReadClaim, index: PassageIndex) -> None:
        self.claim = claim
        self.index = index
        self.related = best_stretches(index, claim.statement, _RELATED)

    @cached_property
    def closest(self) -> int:
        """The related stretch that is worded most like the claim, whatever stands around it. There must be one."""
        return max(self.related, key=lambda at: fsum(map(self.index.weight, self._shared_keys(at))))

    @cached_property
    def carriers(self) -> list[int]:
        """The best stretch, and those that add most of the claim's words to it."""
        chosen = self.related[:1]
        while 0 < len(chosen) < _CARRIERS:
            left = self.claim.words.difference(*map(self.keys, chosen))
            gains = {at: len(left & self.keys(at)) for at in self.related}
            best = max(gains, key=gains.__getitem__)
            if not gains[best]:
                break
            chosen.append(best)
        return chosen

    def carried(self, with_numbers: Iterable[int]) -> frozenset[str]:
        """The claim's words that stand in the closest stretch, with one of its numbers, or two to a related stretch.

        A long page has almost any word somewhere, so a word that stands alone does not count.
        """
        if not self.related:
            return frozenset()
        good = [self.keys(at) for at in self.related if len(self._shared_keys(at)) > 1]
        return self.claim.words & self.keys(self.closest).union(*good, *map(self.keys, with_numbers))

    def contradiction(self, particular: Particular, at: int, start: int, end: int) -> Held:
        """The particular with what the page says in its place, which is `start:end` of a stretch."""
        start, end = self.index.stretches[at].start + start, self.index.stretches[at].start + end
        page_says = self.index.document.text[start:end]
        return Held(particular._replace(page_says=page_says, page_start=start, page_end=end), False, at)

    def keys(self, at: int) -> frozenset[str]:
        return self.index.statement(at).keys

    def share(self, at: int) -> float:
        """How much of the claim's wording a stretch has."""
        return len(self.claim.words & self.keys(at)) / (len(self.claim.words) or 1)

    def share_but_names(self, at: int) -> float:
        """The same without names, which a page gives once and then leaves to "it" or "the company"."""
        keys = self.keys(at)
        words = self.claim.words - {key for name in self.claim.names for key in name.keys if key not in keys}
        return len(words & keys) / (len(words) or 1)

    def overlap(self, at: int) -> float:
        """How much of the shorter one's wording the other has, since either may join several statements."""
        theirs = self.index.statement(at).words
        return max(self.share_but_names(at), len(theirs & self.claim.words) / max(len(theirs), _FEWEST_WORDS))

    def share_around(self, at: int) -> float:
        """How much of the claim's wording a stretch has, with the one before it and the one after."""
        keys = frozenset().union(*map(self.keys, self.index.around(at)))
        return len(self.claim.words & keys) / len(self.claim.words) if self.claim.words else 1

    def same_neighbours(self, ours: Run, statement: Statement, theirs: Run) -> list[bool]:
        """For the term just before a run of the claim's and the one just after: whether `statement` has it there."""
        sides = zip(self.claim.statement.keys_around(ours, 1), statement.keys_around(theirs, 1), strict=True)
        return [our_side == their_side for our_side, their_side in sides if our_side]

    def same_place(self, ours: Run, statement: Statement, theirs: Run) -> float:
        """How many of the terms around a run of the claim's also stand around a run of `statement`'s, from 0 to 1."""
        reach = len(_WEIGHTS_BY_DISTANCE)
        our_sides, their_sides = self.claim.statement.keys_around(ours, reach), statement.keys_around(theirs, reach + 1)
        shared = total = 0.0
        for our_side, same, opposite in zip(our_sides, their_sides, reversed(their_sides), strict=True):
            for distance, (key, weight) in enumerate(zip(our_side, _WEIGHTS_BY_DISTANCE, strict=False)):
                total += weight
                if key in same[: distance + 1]:
                    shared += weight
                elif key in same or key in opposite:
                    shared += weight * _MOVED
        return shared / total if total else 0

    def _shared_keys(self, at: int) -> frozenset[str]:
        return self.claim.statement.keys & self.keys(at)
