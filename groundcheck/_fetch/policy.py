"""What a request may reach: a page or probe the allowlist, a request to a service that service alone."""

from collections.abc import Iterable
from typing import Protocol

from .._model.addresses import Address, looks_public
from .._model.allowlist import Allowlist, Refusal
from .._model.config import Config
from .._model.snapshot import Purpose
from .._model.urls import page_url, request_url, service_url, url_parts
from .._text.patterns import pattern

_CAPTURE_PATH = pattern(r"/web/(?P<stamp>[0-9]{8,14})(?:id_)?/(?P<page>https?://.+)")


class Policy(Protocol):
    def refusal(self, url: str) -> Refusal | None: ...

    def address_refusal(self, url: str, address: Address) -> Refusal | None: ...


class _ServiceOnly:
    def __init__(self, name: str, urls: Iterable[str]) -> None:
        self._refusal = Refusal(f"it is not on {name}")
        addresses = [url_parts(url) for url in map(page_url, urls) if url]
        self._origins = {each.origin for parts in addresses for each in (parts, parts._replace(scheme="https"))}

    def refusal(self, url: str) -> Refusal | None:
        target = request_url(url)
        return None if target and url_parts(target).origin in self._origins else self._refusal

    def address_refusal(self, url: str, address: Address) -> Refusal | None:
        # The operator named this host, and a service of their own may well be private.
        return None


class AllowedCaptures:
    """The archive's captures of pages on the allowlist, which are what the check of a dead link requests too."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._archive = service_url(config.archive_url)
        self._pages = Allowlist(config.allow, config.deny, config.allow_private)
        self._not_denied = Allowlist(["*"], config.deny, allow_private=True)

    def raw_url(self, url: str) -> str | None:
        """Where the capture at `url` is served without the archive's toolbar. None if it is no such capture."""
        target = request_url(url) or ""
        if not self._archive or not target.startswith(self._archive):
            return None
        found = _CAPTURE_PATH.fullmatch(target, len(self._archive))
        if not found or not self._not_denied.permits(target) or not self._may_ask_about(found["page"]):
            return None
        return f"{self._archive}/web/{found['stamp']}id_/{found['page']}"

    def refusal(self, url: str) -> Refusal | None:
        return None if self.raw_url(url) else Refusal("it is no capture of a page on the allowlist")

    def address_refusal(self, url: str, address: Address) -> Refusal | None:
        return None  # as for any request to the archive

    def _may_ask_about(self, page: str) -> bool:
        """A public archive hears of no page that may be private."""
        if not self._pages.permits(page):
            return False
        is_public = looks_public(url_parts(request_url(page) or page).host) and not self._config.allow_private
        return is_public or not looks_public(url_parts(f"{self._archive}/").host)


def policies(config: Config) -> dict[Purpose, Policy]:
    allowlist = Allowlist(config.allow, config.deny, config.allow_private)
    archive = _ServiceOnly("the archive", [config.archive_url])
    return {
        Purpose.PAGE: allowlist,
        Purpose.PROBE: allowlist,
        Purpose.ARCHIVE_INDEX: archive,
        Purpose.ARCHIVE_CAPTURE: archive,
        Purpose.REGISTRY: _ServiceOnly("a registry", config.registry_urls if config.references else ()),
        Purpose.JUDGE: _ServiceOnly("the judge", [config.judge] if isinstance(config.judge, str) else ()),
    }
