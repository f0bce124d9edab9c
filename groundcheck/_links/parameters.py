"""What the parameters of a URL's query are for: some only track the visitor, and some say which page is meant."""

import re
from collections.abc import Callable
from itertools import cycle

from .._model.urls import url_parts
from .._text.patterns import pattern

_TRACKING = pattern(  # fbclid
    r"""
      ref | ref_(?:src|url|source) | ref_ | referr?er | referral | source | src | via | from  # where the reader was
    | campaign | cmp | (?:cmp|nc|oc|sm|xt|ic|int|intc|mb|s_c)id | cid | intcmp | xtor | ito   # publishers' campaigns
    | (?:utm|mc|mtm|pk|hsa|at|ga|oly|vero|ns|sc)_\w+ | _(?:ga|gl|hs\w+) | __hs\w+ | mkt_tok | wt\.\w+  # analytics
    | \w*clid | [gw]braid | gad_\w+ | srsltid | gclsrc                                        # advertisers' clicks
    | si | igsh(?:id)? | share\w* | feature | trk\w* | spm | guccounter | guce_\w+            # share buttons
    | amp | __twitter_impression                                                              # mobile apps
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAMES_A_RECORD = pattern(  # docId
    r"""
      [\w-]*id
    | doc | document | article | item | story | post | video | product | paper | record | report | case | topic
    | doi | isbn | sku | slug
    """,
    re.VERBOSE | re.IGNORECASE,
)
# These end in "id" too, but name the visitor, and any value may do.
_NAMES_A_VISITOR = pattern(r"\w*(?:sess|client|visitor|request|track|aff|partner|campaign|lang)\w*|sid", re.I)
# `v=aB3dE5fG7hJ` is a video and `p=4711` a post, but `v=2.1` is a version and `p=3` the third page of a list.
_AMBIGUOUS = ("v", "p", "name", "title")
_LONG_ID = pattern(r"(?!latest|stable|current)[\w-]{6,}")

_MADE_UP_DIGITS = "907182635"  # fits a 32-bit column


def without_tracking(url: str) -> str:
    """The URL as the page is more likely to have been archived.

    >>> without_tracking("https://a.example/view?id=7&ref=feed")
    'https://a.example/view?id=7'
    """
    return _rewritten(url, lambda name, value: None if _TRACKING.fullmatch(name) else value)


def without_ids(url: str) -> str:
    return _rewritten(url, lambda name, value: None if _may_identify(name, value) else value)


def with_made_up_ids(url: str) -> str:
    """Each id keeps its form, since a site may refuse a malformed one in another way than an unknown one.

    >>> with_made_up_ids("https://a.example/view?lang=en&id=7&ref=feed")
    'https://a.example/view?lang=en&id=907182635'
    """
    return _rewritten(
        without_tracking(url), lambda name, value: _made_up(value) if _may_identify(name, value) else value
    )


def has_id(url: str) -> bool:
    """Whether some parameter may say which page is meant."""
    return any(_may_identify(name, value) for name, _, value in _pairs(url))


def has_certain_id(url: str) -> bool:
    """Whether one of those cannot be a version or a page number, for which a site may take the nearest that it has."""
    ids = ((name, value) for name, _, value in _pairs(url) if _may_identify(name, value))
    return any(_NAMES_A_RECORD.fullmatch(name) or (name == "v" and _LONG_ID.fullmatch(value)) for name, value in ids)


def _may_identify(name: str, value: str) -> bool:
    if not value or _NAMES_A_VISITOR.fullmatch(name) or _TRACKING.fullmatch(name):
        return False
    return name.lower() in _AMBIGUOUS or bool(_NAMES_A_RECORD.fullmatch(name))


def _made_up(value: str) -> str:
    filler = cycle(_MADE_UP_DIGITS if re.fullmatch(r"[0-9a-fA-F-]+", value) else "x7q2zk9wj")
    return re.sub(r"%..|[^\W_]", lambda _: next(filler), value.ljust(len(_MADE_UP_DIGITS), "0"))


def _pairs(url: str) -> list[tuple[str, str, str]]:
    return [pair.partition("=") for pair in url_parts(url).query.split("&") if pair]


def _rewritten(url: str, new_value: Callable[[str, str], str | None]) -> str:
    """`new_value` gives None to drop a parameter. The others keep their spelling, for the archive's key."""
    pairs = [(name + equals, new_value(name, value)) for name, equals, value in _pairs(url)]
    query = "&".join(name + value for name, value in pairs if value is not None)
    return url.partition("?")[0] + (f"?{query}" if query else "")
