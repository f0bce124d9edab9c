"""Finds a word of a claim whose opposite stands in the passage, as "rose" for "fell"."""

import re
from collections.abc import Iterator
from functools import cache

from .._text.patterns import pattern
from .neighbourhood import Held, Neighbourhood
from .statement import Statement
from .terms import terms_in
from .vocabulary import OPPOSITES

_SAME_PLACE = 0.5
_VERY_PLACE = 0.75  # where the claim has both words
# Where the passage has both words, the opposite must fit the claim's spot this much better.
_BETTER_PLACE = 0.25
_FUNCTION_WORDS = {
    "more": "less fewer", "less": "more", "fewer": "more", "most": "least", "least": "most",
    "before": "after", "after": "before", "above": "below", "below": "above", "with": "without", "without": "with",
}  # fmt: skip
_FUNCTION_WORD = pattern(rf"(?i)\b({'|'.join(_FUNCTION_WORDS)})\s(?:(?:the|an?)\s)?", re.ASCII)


def hold_opposites(near: Neighbourhood) -> Iterator[Held]:
    """Each is only lacking, and no accusation: if one side won, the other lost."""
    yield from _opposed_function_words(near)
    opposites = _opposites(near.index.language)
    for position, term in enumerate(near.claim.statement.terms):
        if term.key not in opposites:
            continue
        opposed = _best_place(near, [near.closest], position, opposites[term.key])
        has_both = not opposites[term.key].isdisjoint(near.claim.words)
        is_in_place = opposed >= (_VERY_PLACE if has_both else _SAME_PLACE)
        if is_in_place and opposed >= _best_place(near, near.related, position, {term.key}) + _BETTER_PLACE:
            yield Held(near.claim.particular("negation", term.start, term.end), False)


def _opposed_function_words(near: Neighbourhood) -> Iterator[Held]:
    """These are no terms, so each is known by the term after it, as in "less common" and "more common"."""
    theirs = {(word[1].lower(), key) for word, key in _function_words(near.index.statement(near.closest))}
    for word, key in _function_words(near.claim.statement):
        ours = word[1].lower()
        if (ours, key) not in theirs and any((other, key) in theirs for other in _FUNCTION_WORDS[ours].split()):
            yield Held(near.claim.particular("negation", *word.span(1)), False)


def _function_words(statement: Statement) -> Iterator[tuple[re.Match[str], str]]:
    keys = {term.start: term.key for term in statement.terms}
    return ((word, keys[word.end()]) for word in _FUNCTION_WORD.finditer(statement.text) if word.end() in keys)


def _best_place(near: Neighbourhood, stretches: list[int], position: int, keys: set[str]) -> float:
    """How well any of `keys` in those stretches fits the spot of the claim's term at `position`."""
    places = [
        near.same_place((position, position + 1), statement, (theirs, theirs + 1))
        for statement in (near.index.statement(at) for at in stretches)
        for theirs, term in enumerate(statement.terms)
        if term.key in keys
    ]
    return max(places, default=0)


@cache
def _opposites(language: str) -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = {}
    for pair in OPPOSITES.get(language, OPPOSITES["en"]):
        one, other = (next(terms_in(word, language)).key for word in pair)
        opposites.setdefault(one, set()).add(other)
        opposites.setdefault(other, set()).add(one)
    return opposites
