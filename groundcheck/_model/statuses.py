"""Outcomes, statuses and reason codes, and which outcome each leads to."""

from collections.abc import Iterable
from enum import StrEnum


class Outcome(StrEnum):
    PASS = "pass"
    REVIEW = "review"  # could not be decided: a person should look
    FAIL = "fail"


class LinkStatus(StrEnum):
    OK = "ok"
    DEAD = "dead"  # gone now, but the archive has a capture
    BLOCKED = "blocked"  # says nothing about the quote
    UNREACHABLE = "unreachable"
    UNREADABLE = "unreadable"
    UNRESOLVED = "unresolved"  # a marker that leads to no URL and no supplied source
    FABRICATED = "fabricated"  # not found, and the archive answered that it has no capture
    MISSING = "missing"  # not found, and the archive is off or gave no answer
    NOT_ALLOWED = "not_allowed"
    UNRETRIEVED = "unretrieved"
    ORPHANED = "orphaned"
    INVALID = "invalid"


class QuoteStatus(StrEnum):
    """Listed best first: of several occurrences or sources, the earliest here counts."""

    VERIFIED = "verified"
    EDITED = "edited"
    HIDDEN = "hidden"
    MISATTRIBUTED = "misattributed"
    MISQUOTED = "misquoted"
    NOT_FOUND = "not_found"
    UNCHECKED = "unchecked"


QUOTE_RANK = {status: rank for rank, status in enumerate(QuoteStatus)}

# Misses that may not be the agent's fault, and the answer with nothing in it to check.
PAYWALLED = "paywalled"
CAPTURE_MISS = "capture_miss"
PROVIDER_EXCERPT = "provider_excerpt"
LOOSE_CITATION = "loose_citation"
NOTHING_CHECKED = "nothing_checked"
NO_QUOTES = "no_quotes"

REVIEW_CODES = (
    *("dead", "blocked", "unreachable", "unreadable", "unresolved", "edited", "hidden"),
    *(PAYWALLED, CAPTURE_MISS, PROVIDER_EXCERPT, LOOSE_CITATION, NOTHING_CHECKED),
)
FAIL_CODES = (
    *("fabricated", "missing", "not_allowed", "unretrieved", "orphaned", "invalid"),
    *("misattributed", "misquoted", "not_found", NO_QUOTES),
)
CODE_OUTCOMES = dict.fromkeys(REVIEW_CODES, Outcome.REVIEW) | dict.fromkeys(FAIL_CODES, Outcome.FAIL)

EXIT_UNUSABLE = 2
EXIT_CODES = {Outcome.PASS: 0, Outcome.FAIL: 1, Outcome.REVIEW: 3}

_SEVERITY = {Outcome.PASS: 0, Outcome.REVIEW: 1, Outcome.FAIL: 2}


def worst(outcomes: Iterable[Outcome]) -> Outcome:
    return max(outcomes, key=_SEVERITY.__getitem__, default=Outcome.PASS)
