"""Turns codes into reasons, which `accept` and a baseline may waive."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import TypeVar

from .._model.citation import Answer
from .._model.codes import CODES
from .._model.config import Config
from .._model.finding import AnswerReason, Item, Reason
from .._model.statuses import Outcome, worst
from .._model.urls import page_url
from .._text.writing import compose

AnyItem = TypeVar("AnyItem", bound=Item)


@cache
def _reason(code: str, waived_by: str | None) -> Reason:
    return Reason(code, Outcome.PASS if waived_by else CODES[code].outcome, waived_by)


class Waivers:
    def __init__(self, config: Config) -> None:
        self.requires_fragments = config.require_fragments
        self.accepted = frozenset(config.accept)
        self._baseline = frozenset(_baseline_key(source, quote) for source, quote in config.baseline)

    def judged(self, item: AnyItem, codes: Collection[str]) -> AnyItem:
        """The item with these reasons, waived or not, and with their outcome."""
        reasons = self.reasons(codes, item_source(item.kind, item.source), item.words)
        return replace(item, reasons=reasons, outcome=worst(reason.outcome for reason in reasons))

    def answer_reason(self, code: str, answer: Answer) -> AnswerReason:
        """No baseline waives it."""
        reason = _reason(code, "accept" if code in self.accepted else None)
        message = answer.unread if code == "unread" else CODES[code].message
        return AnswerReason(code, reason.outcome, message, answer.place, answer.id, reason.waived_by)

    def reasons(self, codes: Collection[str], source: str, words: str | None) -> tuple[Reason, ...]:
        """`source` and `words` are what a baseline knows the verdict by."""
        in_baseline = self._baseline and _baseline_key(source, words) in self._baseline
        otherwise = "baseline" if in_baseline else None
        return tuple(_reason(code, "accept" if code in self.accepted else otherwise) for code in codes)


def item_source(kind: str, source: str) -> str:
    """An item's source in `Config.baseline`. With its kind before it, the entry waives no finding."""
    return f"({kind}) {source}"


def _baseline_key(source: str, quote: str | None) -> tuple[str, str | None]:
    """Re-wrapping a report's lines does not undo its baseline."""
    return page_url(source) or source, quote if quote is None else compose(" ".join(quote.split()))
