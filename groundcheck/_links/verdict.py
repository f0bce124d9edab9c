"""What is concluded about one link."""

from typing import NamedTuple

from .._model.finding import Capture
from .._model.snapshot import Request
from .._model.statuses import LinkStatus


class LinkVerdict(NamedTuple):
    """An empty `message` or `help` stands for the status's own, in the table of reason codes."""

    status: LinkStatus
    message: str = ""
    help: str = ""
    evidence: tuple[str, ...] = ()  # each thing that was seen, in order
    capture: Capture | None = None
    capture_request: Request | None = None  # what to ask for, to read the capture
    # The reason code of a miss, if only a part of the page was there to read: `paywalled`, `snippet_only` or
    # `abstract_only`.
    excuse: str | None = None
    allow_entry: str | None = None  # the allowlist entry that would admit a refused link
