"""What is concluded about one link."""

from dataclasses import dataclass

from .._model.finding import Capture
from .._model.snapshot import Request
from .._model.statuses import LinkStatus


@dataclass(frozen=True, slots=True)
class LinkVerdict:
    status: LinkStatus
    message: str = ""
    help: str = ""
    evidence: tuple[str, ...] = ()
    capture: Capture | None = None
    capture_request: Request | None = None  # what to ask for, to read the capture
    paywalled: bool = False
    allow_entry: str | None = None
