"""What a request may reach: a page or probe the allowlist, an archive request the archive alone."""

from typing import Protocol

from .._model.addresses import Address
from .._model.allowlist import Allowlist, Refusal
from .._model.config import Config
from .._model.snapshot import Purpose
from .._model.urls import page_url, request_url, url_parts


class Policy(Protocol):
    def refusal(self, url: str) -> Refusal | None: ...

    def address_refusal(self, url: str, address: Address) -> Refusal | None: ...


class _ArchiveOnly:
    def __init__(self, archive_url: str) -> None:
        self._origins: set[str] = set()
        if url := page_url(archive_url):
            parts = url_parts(url)
            self._origins = {parts.origin, parts._replace(scheme="https").origin}

    def refusal(self, url: str) -> Refusal | None:
        target = request_url(url)
        return None if target and url_parts(target).origin in self._origins else Refusal("it is not on the archive")

    def address_refusal(self, url: str, address: Address) -> Refusal | None:
        # The operator named this host, and an archive of their own may well be private.
        return None


def policies(config: Config) -> dict[Purpose, Policy]:
    allowlist = Allowlist(config.allow, config.deny, config.allow_private)
    archive = _ArchiveOnly(config.archive_url)
    return {
        Purpose.PAGE: allowlist,
        Purpose.PROBE: allowlist,
        Purpose.ARCHIVE_INDEX: archive,
        Purpose.ARCHIVE_CAPTURE: archive,
    }
