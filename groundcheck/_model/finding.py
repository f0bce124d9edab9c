"""Findings and the result of a run. Field names here are the JSON report's."""

from collections import Counter
from dataclasses import dataclass, field

from .inputs import NOWHERE, Place, Problem
from .match import DiffPart, Passage
from .snapshot import Origin
from .statuses import LinkStatus, Outcome, QuoteStatus, worst


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    outcome: Outcome  # `pass` once it is accepted or waived
    waived_by: str | None = None  # "accept" or "baseline"


@dataclass(frozen=True, slots=True)
class Capture:
    url: str
    date: str  # YYYY-MM-DD


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """The verdict on one citation, with its evidence."""

    id: object = None
    citation_id: str = ""  # unique in a report
    answer_id: str | None = None
    url: str | None = None
    source_id: str | None = None
    marker: str | None = None
    quote: str | None = None
    outcome: Outcome
    link_status: LinkStatus
    quote_status: QuoteStatus | None = None
    reasons: tuple[Reason, ...] = ()
    message: str = ""  # one line, about the worst reason
    help: str = ""  # what to do next
    place: Place = NOWHERE
    origin: Origin | None = None
    final_url: str | None = None  # for `not_allowed`, the URL that was refused
    http_status: int | None = None
    sha256: str | None = None  # of the bytes read
    evidence: tuple[str, ...] = ()  # the steps to the link's status
    capture: Capture | None = None
    allow_entry: str | None = None  # for `not_allowed`: the `--allow` value that would admit it, if one would
    suggestion: str | None = None  # "did you mean" this URL
    passage: Passage | None = None
    rules: tuple[str, ...] = ()
    diff: tuple[DiffPart, ...] = ()
    quote_url: str | None = None  # opens the page at the passage
    found_in: str | None = None  # for `misattributed`: the URL or id of the source that holds the quote
    notes: tuple[str, ...] = ()


@dataclass(slots=True)
class Summary:
    """Counts, kept up while findings stream by."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    links: Counter[LinkStatus] = field(default_factory=Counter)
    quotes: Counter[QuoteStatus] = field(default_factory=Counter)
    waived: Counter[str] = field(default_factory=Counter)  # findings, by `Reason.waived_by`
    uncited_quotations: int = 0

    def add(self, finding: Finding) -> None:
        self.outcomes[finding.outcome] += 1
        self.links[finding.link_status] += 1
        if finding.quote_status:
            self.quotes[finding.quote_status] += 1
        for waiver in {reason.waived_by for reason in finding.reasons if reason.waived_by}:
            self.waived[waiver] += 1

    @property
    def citations(self) -> int:
        return self.outcomes.total()

    @property
    def quotations_unchecked(self) -> int:
        return self.quotes[QuoteStatus.UNCHECKED]

    @property
    def quotations_checked(self) -> int:
        return self.quotes.total() - self.quotations_unchecked


@dataclass(frozen=True, slots=True)
class AnswerReason:
    """A reason that concerns a whole answer: `nothing_checked` or `no_quotes`."""

    code: str
    outcome: Outcome
    message: str
    place: Place = NOWHERE
    answer_id: str | None = None
    waived_by: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """A finished run. After a streamed run `findings` is empty, and `summary` still counts them all."""

    findings: tuple[Finding, ...]
    summary: Summary
    errors: tuple[Problem, ...] = ()
    reasons: tuple[AnswerReason, ...] = ()
    kind: str = "check"

    @property
    def outcome(self) -> Outcome:
        # A broken record was not checked, so a run that has one cannot pass.
        unread = [Outcome.REVIEW] if self.errors else []
        return worst([*(+self.summary.outcomes), *(reason.outcome for reason in self.reasons), *unread])
