"""Soft 404s: "not found", said with a 200. A redirect shows one, or a made-up URL that gets the same page."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from .._model.once import Once
from .._model.snapshot import Purpose, Request, Snapshot, Snapshots
from .._model.statuses import LinkStatus
from .._model.urls import url_parts
from .._text.language import language_of
from .facts import PageFacts
from .likeness import is_alike, not_found_lines, tells_of_no_record
from .obstacles import Obstacle, notice_in, promises_return
from .parameters import has_certain_id, has_id, with_made_up_ids, without_ids
from .paths import (
    fell_back_to_home,
    hops,
    is_error_page,
    is_home,
    is_index_file,
    is_slug_of,
    led_away,
    names_no_page,
    says_not_found,
)
from .walls import has_prose

# Always the same, so that a run can be replayed and a folder's pages share one probe.
PROBE_NAME = "groundcheck-probe-x7q2zk9w"
_NOTICE_PAGE_CHARACTERS = 1_000
_HOLLOW = (LinkStatus.UNREADABLE, "a page whose content is not in its text")
_UNTOLD = (LinkStatus.UNREADABLE, "a few words that may say that there is no such id")

FactsOf = Callable[[Snapshot], Awaitable[PageFacts]]


class Diagnosis(NamedTuple):
    """With neither `not_found` nor `obstacle`, the page counts as real."""

    not_found: str | None = None  # how the site said so
    evidence: tuple[str, ...] = ()
    obstacle: Obstacle | None = None  # what real and made-up paths get alike, so that nothing can be told


class _Probe(NamedTuple):
    snapshot: Snapshot
    facts: PageFacts | None  # None unless it was answered with a 2xx


class Soft404s:
    """Finds soft 404s. It requests each probe once, however many links need it."""

    def __init__(self, web: Snapshots, facts_of: FactsOf) -> None:
        self._web = web
        self._facts_of = facts_of
        self._probe = Once(self._fetch_probe)

    async def diagnose(self, page: Snapshot, facts: PageFacts) -> Diagnosis:
        diagnosis = await self._seek_signs(page, facts)
        if not (diagnosis.not_found or diagnosis.obstacle):
            by_id = await self._compare_ids(page, facts)
            diagnosis = by_id._replace(evidence=diagnosis.evidence + by_id.evidence)
        if diagnosis.not_found and (obstacle := _obstacle(page, facts)):
            return Diagnosis(evidence=diagnosis.evidence, obstacle=obstacle)
        return diagnosis

    async def _seek_signs(self, page: Snapshot, facts: PageFacts) -> Diagnosis:
        cited = hops(page)[0]
        if is_home(cited):
            return Diagnosis()
        if led_away(page) and fell_back_to_home(page):
            return Diagnosis("it redirects to the site's home page", (f"{page.final_url} is the home page",))
        if led_away(page) and is_error_page(page.final_url) and not is_error_page(cited):
            return Diagnosis("it redirects to an error page", (f"{page.final_url} is an error page",))
        if not facts.digest:  # it is neither HTML nor text
            return Diagnosis()
        diagnosis = await self._compare(page, facts, cited)
        # A short link or a DOI has siblings of its own, which say nothing of the site that it leads to.
        gone_elsewhere = not _same_origin(cited, page.final_url) and not_found_lines(facts)
        if diagnosis.not_found or not gone_elsewhere:
            return diagnosis
        arrival = next(url for url in hops(page) if _same_origin(url, page.final_url))
        return await self._compare(page, facts, arrival)

    async def _compare(self, page: Snapshot, facts: PageFacts, url: str) -> Diagnosis:
        """Holds the page against the probes for `url`. It is not found only if all of them get the same."""
        if is_home(url):
            return Diagnosis()
        evidence: tuple[str, ...] = ()
        for probe_url in probe_urls(url):
            probe = await self._probe(probe_url)
            if not _gets_the_same(page, facts, probe):
                return Diagnosis(evidence=(*evidence, f"the made-up {probe_url} {_what_it_got(probe)}"))
            evidence += (f"the made-up {probe_url} gets the same page",)
            title_fits = probe.facts and is_slug_of(url, probe.facts.title)
            if title_fits and not not_found_lines(facts):
                return Diagnosis(evidence=(*evidence, "that page has the title that the link names"))
        if facts.hollow and not not_found_lines(facts):
            return Diagnosis(evidence=evidence, obstacle=_obstacle(page, facts) or _HOLLOW)
        return Diagnosis("a made-up path beside it gets the same page", evidence)

    async def _compare_ids(self, page: Snapshot, facts: PageFacts) -> Diagnosis:
        """Holds a page such as `/watch?v=ID` against the same URL with a made-up id."""
        url = hops(page)[0]
        if not facts.digest or not has_id(url):
            return Diagnosis()
        probe = await self._probe(with_made_up_ids(url))
        if probe.snapshot.failure:
            return Diagnosis()
        if not _gets_the_same(page, facts, probe):
            return Diagnosis(evidence=(f"the made-up {probe.snapshot.url} {_what_it_got(probe)}",))
        evidence = (f"the made-up {probe.snapshot.url} gets the same page",)
        if await self._is_for_unknown_ids(page, facts, url):
            if facts.hollow and not tells_of_no_record(facts):
                return Diagnosis(evidence=evidence, obstacle=_obstacle(page, facts) or _HOLLOW)
            return Diagnosis("a made-up id gets the same page", evidence)
        if _only_the_id_names(url) and facts.hollow:
            return Diagnosis(evidence=evidence, obstacle=_HOLLOW)
        if _only_the_id_names(url) and not is_home(url) and _may_be_a_foreign_notice(facts):
            return Diagnosis(evidence=evidence, obstacle=_UNTOLD)
        return Diagnosis(evidence=(*evidence, "the page may not depend on that parameter"))

    async def _is_for_unknown_ids(self, page: Snapshot, facts: PageFacts, url: str) -> bool:
        """A real page that ignores the parameter is the same for any id too. So a further sign is needed."""
        bare = await self._probe(without_ids(url))
        # A long list may have such a notice for its search box, and a parameter that only counts its pages.
        says_so = tells_of_no_record(facts) and (has_certain_id(url) or len(facts.text) <= _NOTICE_PAGE_CHARACTERS)
        only_the_id_names_it = _only_the_id_names(url)
        if _gets_another(page, facts, bare):
            return says_so or only_the_id_names_it
        if is_home(url) or not names_no_page(url):
            return False
        if says_so or not only_the_id_names_it:
            return says_so
        front = await self._probe(f"{url_parts(url).origin}/")
        return front.facts is not None and not led_away(front.snapshot) and front.facts.digest == facts.digest

    async def _fetch_probe(self, url: str) -> _Probe:
        snapshot = await self._web.get(Request(url, Purpose.PROBE))
        return _Probe(snapshot._replace(body=b""), await self._facts_of(snapshot) if snapshot.succeeded else None)


def probe_urls(url: str) -> list[str]:
    """A sibling in the same form. Then, as `/questions/123/any-title` is a real page, one with made-up ids too.

    >>> [url.replace(PROBE_NAME, "X") for url in probe_urls("https://a.example/q/123/title.html")]
    ['https://a.example/q/123/X.html', 'https://a.example/q/X/X.html']
    """
    parts = url_parts(url)
    *folders, name = parts.path.rstrip("/").split("/")
    ending = "/" if parts.path.endswith("/") else ""
    if is_index_file(name) and len(folders) > 1:
        folders.pop()
        ending = "/"
    elif extension := re.search(r"\.(?:s?html?|php|aspx?|jsp|cfm|md|txt|pdf)$", name):
        ending = extension[0] + ending
    without_ids = [PROBE_NAME if re.search(r"\d", folder) else folder for folder in folders]
    return list(
        dict.fromkeys(f"{parts.origin}{'/'.join(path)}/{PROBE_NAME}{ending}" for path in (folders, without_ids))
    )


def _only_the_id_names(url: str) -> bool:
    return names_no_page(url) and has_certain_id(url)


def _may_be_a_foreign_notice(facts: PageFacts) -> bool:
    """Our phrases for "no such id" cover English, and little else."""
    text = facts.text
    has_other_letters = any(char.isalpha() and not char.isascii() for char in text)
    return not has_prose(text) and (has_other_letters or language_of(text) not in ("en", "LATIN", None))


def _gets_the_same(page: Snapshot, facts: PageFacts, probe: _Probe) -> bool:
    if probe.facts is None:
        return False
    if led_away(probe.snapshot):
        if not led_away(page):
            # This is where the site sends lost visitors, and the citation names it directly.
            return False
        if probe.snapshot.final_url == page.final_url:
            return True
    return is_alike(facts, probe.facts, (*hops(page), *hops(probe.snapshot)))


def _gets_another(page: Snapshot, facts: PageFacts, probe: _Probe) -> bool:
    """Whether the site plainly answers otherwise. A refusal or an outage shows nothing."""
    if probe.facts is None:
        return probe.snapshot.status in (400, 404, 410, 422)
    is_wall = probe.facts.challenge_markup or probe.facts.challenge_words or probe.facts.challenge_device
    return not is_wall and not is_alike(facts, probe.facts, hops(page))


def _obstacle(page: Snapshot, facts: PageFacts) -> Obstacle | None:
    """What stands in the way, if the page that looks like a soft 404 is no error page after all."""
    if not_found_lines(facts) or says_not_found(page.final_url):
        return None
    if facts.form:
        return LinkStatus.BLOCKED, facts.form
    if notice := notice_in(facts.title, facts.text):
        return notice
    return (LinkStatus.BLOCKED, "a page to get past first") if promises_return(hops(page)[0], page.final_url) else None


def _what_it_got(probe: _Probe) -> str:
    if probe.snapshot.failure:
        return "could not be compared"
    return "gets another page" if probe.facts else f"gets HTTP {probe.snapshot.status}"


def _same_origin(one: str, other: str) -> bool:
    return url_parts(one).origin == url_parts(other).origin
