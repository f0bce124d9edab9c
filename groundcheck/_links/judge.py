"""The decision table of docs/links.md. A verdict is a pure function of the settings and the snapshots."""

from http import HTTPStatus

from .._model.allowlist import Allowlist
from .._model.config import Config
from .._model.snapshot import Failure, Origin, Snapshot, Snapshots
from .._model.statuses import LinkStatus
from .._model.urls import page_url
from .archive import Archive, History
from .facts import PageFacts
from .grounding import grounding_verdict, hides_its_page, past_the_link
from .likeness import not_found_lines
from .obstacles import notice_in
from .paths import hops, is_home, led_to_sign_in
from .soft404 import FactsOf, Soft404s
from .verdict import LinkVerdict
from .walls import challenge_header

# 999 is LinkedIn's answer to anything but a browser.
_REFUSING = (401, 402, 403, 429, 451, 999)
_GONE = (404, 410)

_HELP_BY_FAILURE = {
    Failure.OFFLINE: "run without --offline, or give the page with --sources",
    Failure.TOO_LARGE: "raise max_bytes under [fetch] in allowlist.toml",
    Failure.TLS: "if the site's certificate authority is your own, name its certificate in SSL_CERT_FILE",
}
_REPLAYED_HISTORY = {
    True: History(True, "the supplied record says that the archive has a capture"),
    False: History(False, "the supplied record says that the archive has no capture"),
    None: History(None, "the supplied record does not say whether the archive has a capture"),
}


class LinkJudge:
    """One for a run: it remembers probes and archive look-ups."""

    def __init__(self, config: Config, web: Snapshots, facts_of: FactsOf) -> None:
        self._allowlist = Allowlist(config.allow, config.deny, config.allow_private)
        self._soft_404s = Soft404s(web, facts_of)
        self._archive = Archive(config.archive_url, web)

    async def judge(self, snapshot: Snapshot, facts: PageFacts, *, has_quote: bool, quote_found: bool) -> LinkVerdict:
        """A page that holds its quote (`quote_found`) is never probed."""
        verdict = await self._decide(past_the_link(snapshot), facts, has_quote, quote_found)
        excuse = "snippet_only" if snapshot.snippet_only else verdict.excuse
        return verdict._replace(evidence=(*_steps(snapshot), *verdict.evidence), excuse=excuse)

    async def _decide(self, page: Snapshot, facts: PageFacts, has_quote: bool, quote_found: bool) -> LinkVerdict:
        if hides_its_page(page):
            return grounding_verdict(requested=page.failure is None)
        if page.failure:
            return await self._failed(page, page.failure)
        if sign := _challenge(page, facts, quote_found):
            return LinkVerdict(LinkStatus.BLOCKED, "the site answered with a bot challenge", evidence=(sign,))
        status = page.status or 0
        if status in _REFUSING:
            return LinkVerdict(LinkStatus.BLOCKED, f"the site refused the request: {_http(status)}")
        if status in _GONE:
            return await self._not_found(page, _http(status))
        if not page.succeeded:
            return LinkVerdict(LinkStatus.UNREACHABLE, f"the site answered {_http(status)}")
        if quote_found:
            return LinkVerdict(LinkStatus.OK, excuse="paywalled" if facts.paywalled else None)
        return await self._answered(page, facts, has_quote)

    async def _failed(self, page: Snapshot, failure: Failure) -> LinkVerdict:
        if failure is Failure.NOT_ALLOWED:
            return self._not_allowed(page)
        if failure is Failure.NO_SUCH_HOST:
            return await self._not_found(page, page.detail)
        help = _HELP_BY_FAILURE.get(failure, "")
        if failure is Failure.TOO_LARGE:
            return LinkVerdict(LinkStatus.UNREADABLE, f"the page was not read: {page.detail}", help)
        return LinkVerdict(LinkStatus.UNREACHABLE, f"the page could not be fetched: {page.detail}", help)

    def _not_allowed(self, page: Snapshot) -> LinkVerdict:
        refusal = self._allowlist.refusal(page.final_url)
        entry = refusal.entry if refusal else None
        if entry:
            help = f"if you trust the host, add --allow {entry}"
        elif refusal:
            help = ""
        else:
            help = "if you trust that address, add it to the allowlist too, or set allow_private under [fetch]"
        subject = "its redirect was not followed" if page.redirects else "it was not requested"
        return LinkVerdict(LinkStatus.NOT_ALLOWED, f"{subject}: {page.detail}", help, allow_entry=entry)

    async def _answered(self, page: Snapshot, facts: PageFacts, has_quote: bool) -> LinkVerdict:
        """A 2xx on which no quote was found."""
        fetched = page.origin is Origin.WEB
        if fetched and led_to_sign_in(page):
            return LinkVerdict(LinkStatus.BLOCKED, "it redirects to a sign-in or consent page")
        if fetched and _is_parked(page, facts):
            return await self._not_found(page, "the domain is parked")
        if facts.shell:
            return LinkVerdict(LinkStatus.UNREADABLE, "the page has no text until a browser runs its scripts")
        if facts.stand_in:
            return LinkVerdict(LinkStatus.UNREADABLE, f"what was supplied is not the page: {facts.stand_in}")
        evidence: tuple[str, ...] = ()
        if fetched:
            diagnosis = await self._soft_404s.diagnose(page, facts)
            evidence = diagnosis.evidence
            if diagnosis.not_found:
                return await self._not_found(page, f"soft 404: {diagnosis.not_found}", evidence)
            if diagnosis.obstacle:
                status, what = diagnosis.obstacle
                return LinkVerdict(status, f"the site answered with {what}", evidence=evidence)
        # A scan or a picture is a real page. Only a quote needs its text.
        lacks_needed_text = has_quote and facts.problem
        if facts.past_limit or lacks_needed_text:
            return LinkVerdict(LinkStatus.UNREADABLE, f"the page cannot be read: {facts.problem}", evidence=evidence)
        if facts.paywalled:
            evidence += ("the page declares a paywall",)
        return LinkVerdict(LinkStatus.OK, evidence=evidence, excuse="paywalled" if facts.paywalled else None)

    async def _history(self, page: Snapshot) -> History:
        # A supplied URL needs no allowlist and may be confidential, so the archive hears only of one that is on it.
        as_if_fetched = page.ask_archive and page_url(page.url) and not self._allowlist.refusal(page.url)
        if page.origin is Origin.SUPPLIED and not as_if_fetched:
            return _REPLAYED_HISTORY[page.archived]
        return await self._archive.history(page)

    async def _not_found(self, page: Snapshot, how: str, evidence: tuple[str, ...] = ()) -> LinkVerdict:
        """The page is not there, and `how` says how the site showed it. The archive decides what that means."""
        history = await self._history(page)
        evidence = (*evidence, history.evidence)
        if history.archived:
            message = f"the page is gone ({how}), but it was archived"
            return LinkVerdict(LinkStatus.DEAD, message, "", evidence, history.capture, history.capture_request)
        if history.archived is None and _network_in_doubt(page, history):
            return LinkVerdict(LinkStatus.UNREACHABLE, f"{how}, which could not be confirmed", evidence=evidence)
        if history.archived is None or page.status == HTTPStatus.GONE:
            message = f"the page is not there ({how}); {history.evidence}"
            return LinkVerdict(LinkStatus.MISSING, message, evidence=evidence)
        message = f"likely fabricated: the page is not there ({how}) and was never archived"
        return LinkVerdict(LinkStatus.FABRICATED, message, evidence=evidence)


def _challenge(page: Snapshot, facts: PageFacts, quote_found: bool) -> str | None:
    """The sign that the answer is a bot challenge, in words, or None."""
    if vendor := challenge_header(page) or facts.challenge_markup:
        return f"the answer has the marks of a challenge by {vendor}"
    # Words alone are the weaker sign, and a quote that is on the page outweighs them.
    outweighed = quote_found and page.succeeded
    if facts.challenge_words and not outweighed:
        return f'the page says little but "{facts.challenge_words}"'
    if page.maybe_challenge and not outweighed:
        return "the tool that read the page warned of a CAPTCHA"
    if facts.challenge_device and not outweighed and not _explains_itself(page, facts):
        return f"the page says little, and has {facts.challenge_device}"
    return None


def _explains_itself(page: Snapshot, facts: PageFacts) -> bool:
    """Error pages and parked domains are short and scripted too."""
    if page.status in _GONE or facts.parking_markup or facts.parking_words:
        return True
    notice = notice_in(facts.title, facts.text)
    tells_of_outage = notice is not None and notice[0] is LinkStatus.UNREACHABLE
    return tells_of_outage or bool(not_found_lines(facts))


def _is_parked(page: Snapshot, facts: PageFacts) -> bool:
    # On a deep link, words alone may be one article's headline. If the domain is parked, the probe shows it.
    return facts.parking_markup or (facts.parking_words and is_home(hops(page)[0]))


def _network_in_doubt(page: Snapshot, history: History) -> bool:
    """With no answer from the archive: whether this machine's network may be why the page was not found."""
    if page.failure is Failure.NO_SUCH_HOST or history.failure is Failure.OFFLINE:
        return True
    # A captive portal gives one page for every http URL, and the wrong certificate for the archive.
    return page.succeeded and history.failure is Failure.TLS


def _steps(page: Snapshot) -> list[str]:
    """How the page was got: the first lines of the evidence."""
    if page.origin is Origin.SUPPLIED:
        replayed = page.status not in (None, HTTPStatus.OK)
        return [f"the supplied record gives {_http(page.status or 0)}" if replayed else "the page was supplied"]
    last = page.detail if page.failure else _http(page.status or 0)
    return [*(f"redirected to {url}" for url in page.redirects), last]


def _http(status: int) -> str:
    return f"HTTP {status}"
