"""Findings and the result of a run. Field names here are the JSON report's."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from .inputs import NOWHERE, Place, Problem
from .match import DiffPart, Passage
from .snapshot import Origin
from .statuses import LinkStatus, Outcome, QuoteStatus, worst

if TYPE_CHECKING:
    from .citation import Citation
    from .draft import Draft
    from .fix import Fix


@dataclass(frozen=True, slots=True)
class Reason:
    """Why something did not pass."""

    code: str
    outcome: Outcome  # `pass` once it is accepted or waived
    waived_by: str | None = None  # "accept" or "baseline"


@dataclass(frozen=True, slots=True)
class Capture:
    """The archive's copy of a page that is gone."""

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
    found_in_url: str | None = None  # opens the source that `found_in` names at the quote


class ItemKind(NamedTuple):
    """The names that a kind of `Item` has in the JSON report."""

    listed_under: str  # the top-level field
    words: str  # the item's field that has the answer's own words, by which a baseline knows it
    status: str | None = None  # the item's field that the summary counts


ITEM_KINDS = {
    "claim": ItemKind("claims", "claim", "claim_status"),
    "reference": ItemKind("references", "entry", "reference_status"),
    "uncited": ItemKind("uncited", "text"),
    "skipped": ItemKind("skipped", "file"),
    "evaded": ItemKind("evaded", "text"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A verdict on something other than one citation. A subclass adds the fields of its kind.

    A field with `repr=False`, here or in a value within, is left out of reports.
    """

    kind: ClassVar[str]  # in `ITEM_KINDS`

    answer_id: str | None = None
    source: str = ""  # what it cites, if anything
    outcome: Outcome = Outcome.PASS
    reasons: tuple[Reason, ...] = ()
    message: str = ""
    help: str = ""
    place: Place = NOWHERE
    span: tuple[int, int] | None = field(default=None, repr=False)  # in its answer's draft
    is_note: bool = field(default=False, repr=False)  # it has no reason, and people should see it all the same
    # Whether the user turned its check on. If not, it stays out of JSONL, CSV and SARIF, where an older
    # script would mistake it for a finding.
    requested: bool = field(default=True, repr=False)

    @property
    def words(self) -> str:
        return str(getattr(self, ITEM_KINDS[self.kind].words))

    @property
    def status(self) -> str:
        name = ITEM_KINDS[self.kind].status
        return str(getattr(self, name)) if name else self.kind


@dataclass(slots=True)
class Summary:
    """Counts, kept up while findings and items stream by."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    links: Counter[LinkStatus] = field(default_factory=Counter)
    quotes: Counter[QuoteStatus] = field(default_factory=Counter)
    waived: Counter[str] = field(default_factory=Counter)  # findings and items, by `Reason.waived_by`
    uncited_quotations: int = 0
    items: Counter[tuple[str, str, Outcome]] = field(default_factory=Counter)  # by kind, status and outcome

    def add(self, finding: Finding) -> None:
        self.outcomes[finding.outcome] += 1
        self.links[finding.link_status] += 1
        if finding.quote_status:
            self.quotes[finding.quote_status] += 1
        if finding.reasons:
            self._add_waivers(finding.reasons)

    def add_item(self, kind: str, status: str, outcome: Outcome, reasons: tuple[Reason, ...]) -> None:
        self.items[kind, status, outcome] += 1
        self._add_waivers(reasons)

    def statuses(self, kind: str) -> Counter[str]:
        """How many items of one kind have each status."""
        counts: Counter[str] = Counter()
        for (counted_kind, status, _), number in self.items.items():
            if counted_kind == kind:
                counts[status] += number
        return counts

    def _add_waivers(self, reasons: tuple[Reason, ...]) -> None:
        self.waived.update({reason.waived_by for reason in reasons if reason.waived_by})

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
    """A reason that concerns a whole answer: `nothing_checked`, `no_quotes` or `unread`."""

    code: str
    outcome: Outcome
    message: str
    place: Place = NOWHERE
    answer_id: str | None = None
    waived_by: str | None = None


@dataclass(frozen=True, slots=True)
class FailedWords:
    """What a later try at the answer must correct or leave out. Field names here are the JSON report's."""

    code: str
    text: str  # a quote, a claim, or a sentence whose link or reference failed
    source: str
    corrected: str  # `text` as its page has it, if the page says something else


class CheckedDraft(NamedTuple):
    """An answer's text, with what it takes to place its findings in it."""

    draft: "Draft"
    answer_id: str | None
    citations: "dict[str, Citation]"  # by `citation_id`


@dataclass(frozen=True, slots=True)
class Result:
    """A finished run. After a streamed run `findings` and `items` are empty, and `summary` still counts them all."""

    findings: tuple[Finding, ...]
    summary: Summary
    errors: tuple[Problem, ...] = ()
    reasons: tuple[AnswerReason, ...] = ()
    kind: str = "check"
    items: tuple[Item, ...] = ()  # of every kind, in the order of the answers
    drafts: tuple[CheckedDraft, ...] = field(default=(), compare=False, repr=False)  # if the run kept them
    carried: tuple[FailedWords, ...] = ()  # for the next try: those that no finding or item spells out
    fixes: "tuple[Fix, ...]" = field(default=(), compare=False, repr=False)  # only where SARIF is to show them

    @property
    def outcome(self) -> Outcome:
        # A broken record was not checked, so a run that has one cannot pass.
        unread = [Outcome.REVIEW] if self.errors else []
        of_items = [outcome for _, _, outcome in self.summary.items]
        return worst([*(+self.summary.outcomes), *of_items, *(reason.outcome for reason in self.reasons), *unread])
