"""Finds the stretches of a page that a claim most likely rests on."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from math import fsum, log

from .._text.patterns import pattern
from .index import PassageIndex
from .statement import Statement

# A search reads this many entries of the index at most, rarest keys first, so a huge page costs a claim no more.
_MAX_ENTRIES = 800
_SHORTLIST = 12
# A key that a stretch lacks counts for this much if one nearby has it, and fades with each stretch between them.
_NEARBY, _FADING = 0.85, 0.8
# These count in rare words: 1 is the weight of a word that only one stretch has.
_SAME_PHRASE = 0.25  # for each two words that follow each other in both
_REFERS_BACK = 0.25  # it leaves its subject unnamed
_LONE_KEY = -1.4  # one shared word is chance
_TABLE_HEAD = -1.4  # its rows have its words too
_PAGE_END = -1.1  # a page says first what it is about, and ends in links and comments
_SHORT_PAGE = 10  # stretches; such a page has no end to speak of
_WORD = pattern(r"\w+")
_REFERRING = pattern(r"(?:He|She|It|They|His|Her|Its|Their|The)\b")


def best_stretches(index: PassageIndex, sought: Statement, count: int) -> list[int]:
    """Best first."""
    weights = {key: index.weight(key) for key in sorted(sought.keys) if key in index.holders}
    phrases = _phrases(sought.text)
    scores = {at: _score(index, at, weights, phrases) for at in _shortlist(index, weights, max(count, _SHORTLIST))}
    return sorted(scores, key=lambda at: (-scores[at], at))[:count]


def _shortlist(index: PassageIndex, weights: dict[str, float], count: int) -> list[int]:
    shared: dict[int, float] = defaultdict(float)
    budget = _MAX_ENTRIES
    for key in sorted(weights, key=weights.__getitem__, reverse=True):
        for at in index.holders[key][:budget]:
            shared[at] += weights[key]
        budget = max(0, budget - len(index.holders[key]))
    return sorted(shared, key=shared.__getitem__, reverse=True)[:count]


def _score(index: PassageIndex, at: int, weights: dict[str, float], phrases: set[tuple[str, str]]) -> float:
    statement, row, length = index.statement(at), index.stretches[at].row, len(index.stretches)
    own = statement.keys.intersection(weights)
    nearby = (weights[key] * _FADING ** _distance(index.holders[key], at) for key in weights.keys() - own)
    hints = (
        _SAME_PHRASE * len(phrases & _phrases(statement.text))
        + _REFERS_BACK * bool(_REFERRING.match(statement.text))
        + _LONE_KEY * (len(own) == 1)
        + _TABLE_HEAD * bool(row and row.is_head)
        + _PAGE_END * at / (length + _SHORT_PAGE)
    )
    return fsum(weights[key] for key in own) + _NEARBY * fsum(nearby) + hints * log(length + 2)


def _phrases(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_WORD.findall(text.lower())))


def _distance(holders: list[int], at: int) -> int:
    following = bisect_left(holders, at, hi=len(holders) - 1)
    return min(abs(holders[following] - at), abs(holders[following - 1] - at))
