"""Gemini's grounding links: redirects that stand for a page for 30 days. One that is not followed shows nothing."""

from .._model.snapshot import Failure, Origin, Snapshot
from .._model.statuses import LinkStatus
from .._model.urls import is_grounding_link
from .._text.patterns import pattern
from .verdict import LinkVerdict

_DOMAIN = pattern(r"(?:[\w-]{1,63}\.){1,8}[\w-]{2,63}")
_HELP = "find the page on its site and cite that, or give it with --sources under this link"


def hides_its_page(page: Snapshot) -> bool:
    """Whether the request ended at such a link, because it was refused or has expired."""
    if not is_grounding_link(page.final_url):
        return False
    if page.origin is Origin.SUPPLIED:
        return not page.succeeded
    return page.failure in (None, Failure.NOT_ALLOWED)


def grounding_verdict(*, requested: bool) -> LinkVerdict:
    what = "no longer leads to its page" if requested else "was not requested"
    return LinkVerdict(
        LinkStatus.UNRESOLVED, f"this is a Gemini grounding link, which lasts 30 days, and it {what}", _HELP
    )


def with_site(verdict: LinkVerdict, title: str | None) -> LinkVerdict:
    """Gemini gives the domain of the page as the link's title. That is the answer's word, so it decides nothing."""
    if verdict.status is not LinkStatus.UNRESOLVED or not _DOMAIN.fullmatch(title or ""):
        return verdict
    return verdict._replace(message=f"{verdict.message}; by its title, the page is on {title}")


def past_the_link(page: Snapshot) -> Snapshot:
    """The page as if it were cited directly, so that neither a probe nor the archive is sent after such a link."""
    if page.redirects and is_grounding_link(page.url) and page.failure is not Failure.NOT_ALLOWED:
        return page._replace(url=page.redirects[0], redirects=page.redirects[1:])
    return page
