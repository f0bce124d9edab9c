"""What an audit found, by cause and by page."""

from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from ..._model.report import BaseReport, envelope
from ..._model.statuses import Outcome
from .causes import Cause

MAX_EXAMPLES = 3


class Example(NamedTuple):
    page: str
    sentence: str | None  # None for a leak, or a page on which the extractor failed
    html: str
    extracted: str | None  # None where nothing of the sentence was found


@dataclass(slots=True)
class PageTally:
    page: str
    sentences: int
    refused: int = 0
    leaks: int = 0
    error: str | None = None  # how the extractor failed on it


@dataclass(slots=True)
class Group:
    cause: Cause
    refused: int = 0
    leaks: int = 0
    examples: list[Example] = field(default_factory=list)  # the smallest first

    def has_room_for(self, sentence: str) -> bool:
        """Asked first, since making an example can cost a search of the whole output."""
        shown = [example.sentence for example in self.examples if example.sentence]
        return len(shown) < MAX_EXAMPLES or len(sentence) < len(shown[-1])

    def show(self, example: Example) -> None:
        self.examples = sorted([*self.examples, example], key=_example_order)[:MAX_EXAMPLES]

    def as_dict(self) -> dict[str, object]:
        return {
            "cause": self.cause.code,
            "message": self.cause.message,
            "refused": self.refused,
            "leaks": self.leaks,
            "fix": self.cause.fix,
            "examples": [example._asdict() for example in self.examples],
        }


def _example_order(example: Example) -> tuple[bool, int]:
    """A refused sentence says more than a leak."""
    return example.sentence is None, len(example.sentence or example.html)


@dataclass(slots=True)
class AuditReport(BaseReport):
    strict: bool = False
    pages: list[PageTally] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    by_cause: dict[Cause, Group] = field(default_factory=dict)

    def group(self, cause: Cause) -> Group:
        return self.by_cause.setdefault(cause, Group(cause))

    def fails_on(self, cause: Cause) -> bool:
        """An extractor may mean to keep hidden text, so that fails only a strict audit."""
        return self.strict or cause is not Cause.HIDDEN_TEXT

    @property
    def groups(self) -> list[Group]:
        """Those that fail the audit, the costliest first."""
        failing = [group for group in self.by_cause.values() if self.fails_on(group.cause)]
        return sorted(failing, key=lambda group: (-group.refused, -group.leaks))

    @property
    def warnings(self) -> list[Group]:
        return [group for group in self.by_cause.values() if not self.fails_on(group.cause)]

    @property
    def worst_pages(self) -> list[PageTally]:
        faulty = [page for page in self.pages if page.refused or page.leaks or page.error]
        return sorted(faulty, key=lambda page: (not page.error, -page.refused - page.leaks))

    @property
    def summary(self) -> dict[str, int]:
        return {
            "pages": len(self.pages),
            "sentences": sum(page.sentences for page in self.pages),
            "refused": sum(page.refused for page in self.pages),
            "leaks": sum(page.leaks for page in self.pages),
        }

    @property
    def outcome(self) -> Outcome:
        if self.groups:
            return Outcome.FAIL
        return Outcome.PASS if self.summary["sentences"] else Outcome.REVIEW

    def to_dict(self) -> dict[str, object]:
        return envelope("audit", self.outcome) | {
            "summary": self.summary,
            "causes": [group.as_dict() for group in self.groups],
            "warnings": [group.as_dict() for group in self.warnings],
            "pages": [asdict(page) for page in self.pages],
            "worst_pages": [page.page for page in self.worst_pages],
            "notes": self.notes,
        }
