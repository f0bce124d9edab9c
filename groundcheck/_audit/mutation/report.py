"""What a gate got wrong, by operator, by cause and by page."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ..._model.report import BaseReport, envelope
from ..._model.statuses import Outcome
from .cases import CaseQuote, Skipped


class GateTrial(NamedTuple):
    case: str
    quote: CaseQuote
    outcome: Outcome
    verdict: str  # in the gate's own terms
    refused_plainly_too: bool = False  # then the respelling is not why it was refused

    @property
    def cause(self) -> str:
        return "plain" if self.refused_plainly_too else self.quote.operator

    @property
    def kind(self) -> str:
        """What it is called if it is wrong."""
        return "refused" if self.is_honest else "surviving"

    @property
    def is_honest(self) -> bool:
        return self.quote.expected is Outcome.PASS

    @property
    def is_wrong(self) -> bool:
        """`review` is too little for a quote that must fail, since `--accept` can make it pass."""
        if self.quote.expected is Outcome.REVIEW:
            return self.outcome is Outcome.PASS
        if self.quote.is_claim:
            return self.outcome is Outcome.FAIL  # `unconfirmed` is no accusation
        return self.outcome is not self.quote.expected

    def as_dict(self) -> dict[str, object]:
        return {
            "case": self.case,
            "operator": self.quote.operator,
            "cause": self.cause,
            "quote": self.quote.text,
            "original": self.quote.original or None,
            "html": self.quote.html or None,
            "expected": self.quote.expected.value,
            "outcome": self.outcome.value,
            "verdict": self.verdict,
        }


class Mistakes(NamedTuple):
    """The wrong trials that have one cause."""

    example: GateTrial  # the smallest
    total: int

    def as_dict(self) -> dict[str, object]:
        about = {"cause": self.example.cause, "kind": self.example.kind}
        return about | {"count": self.total, "example": self.example.as_dict()}


def _example_order(trial: GateTrial) -> tuple[bool, bool, int]:
    """One that shows nothing but its cause, then one that shows the page, then the shortest."""
    quote = trial.quote
    page = quote.html or quote.original
    return trial.refused_plainly_too, not page, len(quote.text) + len(page)


Tally = dict[str, int]  # of one operator: how many were tried, had each outcome, and were refused or are surviving


@dataclass(slots=True)
class MutationReport(BaseReport):
    gate: str
    seed: int
    cases: int = 0
    honest: dict[str, Tally] = field(default_factory=dict)  # by operator
    mutants: dict[str, Tally] = field(default_factory=dict)
    refused: list[GateTrial] = field(default_factory=list)
    surviving: list[GateTrial] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)  # by page: how a user's gate failed on it

    def add(self, trial: GateTrial) -> None:
        tallies, mistakes = (self.honest, self.refused) if trial.is_honest else (self.mutants, self.surviving)
        columns = ("tried", *map(str, Outcome), trial.kind)
        tally = tallies.setdefault(trial.quote.operator, dict.fromkeys(columns, 0))
        tally["tried"] += 1
        tally[trial.outcome] += 1
        if trial.is_wrong:
            tally[trial.kind] += 1
            mistakes.append(trial)

    @property
    def causes(self) -> list[Mistakes]:
        """The commonest first; survivors before refusals that are as common."""
        by_cause: dict[tuple[str, str], list[GateTrial]] = {}
        for trial in (*self.surviving, *self.refused):
            by_cause.setdefault((trial.kind, trial.cause), []).append(trial)
        causes = [Mistakes(min(trials, key=_example_order), len(trials)) for trials in by_cause.values()]
        return sorted(causes, key=lambda mistakes: -mistakes.total)

    @property
    def worst_pages(self) -> list[str]:
        mistakes = Counter(trial.case for trial in (*self.surviving, *self.refused))
        return list(dict.fromkeys([*self.errors, *(case for case, _ in mistakes.most_common())]))

    @property
    def outcome(self) -> Outcome:
        if self.refused or self.surviving or self.errors:
            return Outcome.FAIL
        return Outcome.PASS if self.honest or self.mutants else Outcome.REVIEW

    @property
    def summary(self) -> dict[str, int]:
        honest, mutants = (sum(t["tried"] for t in each.values()) for each in (self.honest, self.mutants))
        tried = {"cases": self.cases, "honest": honest, "mutants": mutants}
        return tried | {"refused": len(self.refused), "surviving": len(self.surviving)}

    def to_dict(self) -> dict[str, object]:
        return envelope("mutate", self.outcome) | {
            "gate": self.gate,
            "seed": self.seed,
            "summary": self.summary,
            "spellings": dict(sorted(self.honest.items())),
            "operators": dict(sorted(self.mutants.items())),
            "causes": [mistakes.as_dict() for mistakes in self.causes],
            "worst_pages": self.worst_pages,
            "errors": [{"page": name, "error": error} for name, error in self.errors.items()],
            "refused": [trial.as_dict() for trial in self.refused],
            "surviving": [trial.as_dict() for trial in self.surviving],
            "skipped": [{"page": name, "reason": reason} for name, reason in self.skipped],
        }
