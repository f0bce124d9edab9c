"""Parked domains: the name resolves and answers 200, but holds only advertising or an offer to sell it."""

import re

from .._text.patterns import pattern
from .walls import body_lines, fold, has_prose, headlines

_PAGE_CHARACTERS = 4_000
_MARKUP_BYTES = 200_000

# What parking services put on their own pages, which often have no text until scripts run.
_MARKUP = (
    b"data-adblockkey=",
    b'location.href="/lander',
    b"wsimg.com/parking-lander/",
    b"/adsense/domains/caf.js",
    b"sedoparking.com/",
    b"parkingcrew.net/",
    b"window.park =",
    b"scripts-compressed/parking-page-",
)
_HOST = r"(?:[\w-]+\.)+[a-z]{2,}"
# It begins a folded line: "the domain elm.example may be for sale".
_NOTICE = pattern(
    rf"""
      (?: th(?:e|is)\ (?:premium\ )?domain(?:\ name)?(?:\ {_HOST})? | {_HOST} | domain(?:\ name)? )
      \ (?:is\ |may\ be\ |might\ be\ |has\ |has\ been\ )? (?:currently\ |now\ )?
      (?: for\ sale | available\ for\ (?:sale|purchase) | parked | expired ) \b
    | (?:buy|purchase|get|inquire\ about|make\ an\ offer\ (?:on|for))\ this\ domain\b
    | this\ (?:web\ ?)?(?:page|site)\ is\ parked\b | parked\ domain(?:\ name)?(?:$|\ on\b)
    | this\ domain(?:\ name)?\ (?:has\ (?:just\ |recently\ )?been|was\ (?:just|recently))\ registered\b
    | (?:diese|die)\ domain\ (?:{_HOST}\ )?(?:steht\ zum\ verkauf|kaufen|ist\ geparkt)  # other languages
    | ce\ (?:nom\ de\ )?domaine\ est\ (?:à\ vendre|en\ vente) | este\ dom[ií]nio\ está\ (?:en|a\ la|à)\ ven[td]a
    """,
    re.VERBOSE,
)


def has_parking_markup(body: bytes, text: str) -> bool:
    """A page that shows the mark only writes about it."""
    if len(text) > _PAGE_CHARACTERS or len(body) > _MARKUP_BYTES or has_prose(text):
        return False
    return any(mark in body and mark.decode() not in text for mark in _MARKUP)


def reads_as_parked(title: str, text: str) -> bool:
    """Whether a page with little to say has a notice as its headline, or two notices. One in a footer is too little."""
    if len(text) > _PAGE_CHARACTERS or has_prose(text):
        return False
    if any(_NOTICE.match(fold(line)) for line in headlines(title, text, lines=2)):
        return True
    sentences = {fold(sentence) for line in body_lines(title, text) for sentence in re.split(r"(?<=[.!?]) ", line)}
    return sum(bool(_NOTICE.match(sentence)) for sentence in sentences) >= 2
