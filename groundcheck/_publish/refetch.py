"""Asks the live pages for a bundle's quotes."""

from dataclasses import replace
from typing import Any

from .._api.engine import Engine
from .._bundle.schema import Damage
from .._model.citation import Answer, Citation
from .._model.config import Config
from .._model.finding import Finding, Result
from .._model.statuses import LinkStatus, Outcome, QuoteStatus
from .._model.urls import page_url
from .._sources import Sources
from .verification import Verification

_ON_THE_PAGE = (QuoteStatus.VERIFIED, QuoteStatus.EDITED, QuoteStatus.HIDDEN)
_GONE = (LinkStatus.MISSING, LinkStatus.FABRICATED, LinkStatus.DEAD)


def refetch(found: Verification, recorded: Result, config: Config) -> None:
    """`config` is the verifier's own: a bundle must not choose what is requested."""
    quoted = [each for each in recorded.findings if each.quote is not None and page_url(each.url or "")]
    found.add("refetch", [])
    lost = []
    for then, now in zip(quoted, _check_live(quoted, config), strict=True):
        entry = _entry(then, now)
        found.refetched.append(entry)
        if not entry["holds"] and then.quote_status in _ON_THE_PAGE and then.link_status is LinkStatus.OK:
            lost.append(_lost(then, entry))
    # The web changes, which is why there are bundles: that is never a failure of one.
    found.add("refetch", lost, Outcome.REVIEW)


def _check_live(quoted: list[Finding], config: Config) -> tuple[Finding, ...]:
    # An answer of its own for each, so that no other page is searched for it.
    answers = [Answer((Citation(each.url, quote=each.quote),)) for each in quoted]
    with Engine(replace(config, cache_dir=None, archive_url="")) as engine:
        return engine.wait(engine.check([answers], Sources())).findings


def _entry(then: Finding, now: Finding) -> dict[str, Any]:
    return {
        "citation_id": then.citation_id,
        "url": then.url,
        "quote": then.quote,
        "holds": _holds(then, now),
        "recorded_quote_status": then.quote_status,
        "link_status": now.link_status,
        "quote_status": now.quote_status,
        "message": f"{now.message}; {now.help}" if now.allow_entry else now.message,
    }


def _holds(then: Finding, now: Finding) -> bool | None:
    """None where the live page could not be read."""
    if now.quote_status in _ON_THE_PAGE:
        return now.quote_status in (QuoteStatus.VERIFIED, then.quote_status)
    is_read = now.link_status is LinkStatus.OK and all(reason.code != "paywalled" for reason in now.reasons)
    return False if is_read or now.link_status in _GONE else None


def _lost(then: Finding, entry: dict[str, Any]) -> Damage:
    if entry["holds"] is None:
        return Damage("not_refetched", str(then.place), f"{then.citation_id} was not checked live: {entry['message']}")
    message = f"the live page no longer holds {then.citation_id}: {entry['message']}"
    return Damage("no_longer_held", str(then.place), message)
