"""What all the steps of one run share."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from .._model.citation import Citation
from .._model.config import Config
from .._model.finding import FailedWords, Finding, Item, Summary
from .._model.snapshot import Snapshots
from .examine import Examiner
from .fetched import Fetched
from .pages import Pages
from .reasons import Waivers

if TYPE_CHECKING:
    from .claims import ClaimChecker
    from .references import ReferenceChecks


class Earlier(Protocol):
    """The findings that an interrupted run wrote."""

    def holds(self, number: int, citation: Citation, summary: Summary) -> bool:
        """Asked for each citation in order. Counts the earlier finding, and the items before it, in `summary`."""

    def has_more(self) -> bool:
        """Whether it has a finding after those asked for. If not, the items after the last are to be written again."""


class RunOptions(NamedTuple):
    links_only: bool = False
    sink: Callable[[list[Finding | Item]], None] | None = None  # takes them as they come; the result then has none
    progress: Callable[[int, int], None] | None = None  # citations checked, and read so far
    earlier: Earlier | None = None
    keeps_drafts: bool = True  # the HTML report shows them; they take memory in proportion to the answers
    previous: tuple[FailedWords, ...] = ()  # of the earlier tries at this answer
    carries: bool = True  # whether to note what the next try is held to, which only the JSON report shows


class RunContext:
    """The checks of claims and references are imported only by a run that has some."""

    def __init__(self, config: Config, web: Snapshots, examiner: Examiner) -> None:
        self.config = config
        self.waivers = Waivers(config)
        self.web = Fetched(web)
        self.pages = Pages(config, self.web, examiner)
        self.references: ReferenceChecks | None = None
        if config.references:
            from . import references

            self.references = references.ReferenceChecks(self)

    @cached_property
    def claims(self) -> "ClaimChecker":
        from .claims import ClaimChecker

        return ClaimChecker(self)
