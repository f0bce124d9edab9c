"""Pages that declare a paywall, on which a missing quote may be in the part that was withheld."""

import re

from .._model.snapshot import Origin, Snapshot
from .._text.patterns import pattern

_HEAD_BYTES = 65_536
_TEASER_CHARACTERS = 3_000

# schema.org's property, as JSON-LD or microdata, and Open Graph's tier.
_FREE_ACCESS = "isAccessibleForFree"
_NOT_FREE = pattern(  # "isAccessibleForFree": "False"
    rb"""
    isAccessibleForFree [\\"']{0,4} \s{0,9}  # JSON inside a script's string has its quotation marks escaped
    (?: : | (?i:content=) ) [\s\\"']{0,9}    # JSON-LD or microdata
    (?i: (?:https?://schema\.org/)? false )
    """,
    re.VERBOSE,
)
_TIER = "article:content_tier"
_LOCKED = pattern(rb"(?i)content=[\"']?(?:locked|metered)")
_WITHHELD = pattern(  # "subscribe now to continue"
    r"""
      (?:subscribe|sign\ in|log\ in|register)\ (?:now\ )?to\ (?:continue|keep|read|unlock)  # what to do
    | (?:buy|purchase|rent)\ (?:this\ )?article
    | to\ (?:read|view|access|unlock)\ the\ (?:full|rest\ of\ th(?:e|is))\ (?:article|story|text)  # what for
    | to\ continue\ reading
    | (?:is|available|reserved)\ (?:only\ )?(?:for|to)\ (?:paid\ |paying\ )?subscribers  # whom it is for
    | for\ subscribers\ only | preview\ of\ subscription\ content
    | réservée?\ aux\ abonnés | nur\ für\ abonnenten | exclusivo\ para\ suscriptores
    """,
    re.VERBOSE,
)


def is_paywalled(snapshot: Snapshot, text: str) -> bool:
    """Whether the page declares a paywall, and this copy of it may be cut short."""
    if not (_not_free(snapshot.body, text) or _locked(snapshot.body, text)):
        return False
    # A supplied page is the very copy that the agent saw, and a subscriber's copy keeps the declaration.
    if snapshot.origin is Origin.SUPPLIED:
        return len(text) < _TEASER_CHARACTERS or bool(_WITHHELD.search(text.lower()))
    return True


def _not_free(body: bytes, text: str) -> bool:
    at = body.find(_FREE_ACCESS.encode())  # much faster than the pattern's search
    # A page that shows the name to its reader explains paywalls, and has none.
    return at >= 0 and _FREE_ACCESS not in text and bool(_NOT_FREE.search(body, at))


def _locked(body: bytes, text: str) -> bool:
    at = body.find(_TIER.encode(), 0, _HEAD_BYTES)
    if at < 0 or _TIER in text:
        return False
    tag = body[body.rfind(b"<", 0, at) : body.find(b">", at)]
    return bool(_LOCKED.search(tag))
