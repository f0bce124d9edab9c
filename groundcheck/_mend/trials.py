"""The second check: which proposals make their verdict better, and no other worse."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._model.claim import ClaimStatus
from .._model.claim_item import Claim
from .._model.finding import Finding, Result
from .._model.inputs import Input, InputError
from .._model.statuses import Outcome, QuoteStatus
from .answer_file import AnswerFile
from .proposals import Proposal

Check = Callable[[Input], Result]

_SEVERITY = {Outcome.PASS: 0, Outcome.REVIEW: 1, Outcome.FAIL: 2}
_DISTURBS = "it would make something else in the answer worse"


class Trial(NamedTuple):
    kept: list[Proposal]
    answer: Input  # with their edits
    result: Result


class Trials:
    """Proposals are tried together, and by halves where that goes wrong, so most answers need one more check."""

    def __init__(self, file: AnswerFile, result: Result, check: Check) -> None:
        self.best = Trial([], file.source, result)
        self.refused: list[Proposal] = []  # each with its obstacle
        self._file = file
        self._before = result
        self._check = check

    def run(self, proposals: Sequence[Proposal]) -> None:
        while proposals:
            proposals, obstacle = self._try(proposals)
            if obstacle:
                self._halve(proposals, obstacle)
                return

    def _try(self, proposals: Sequence[Proposal]) -> tuple[Sequence[Proposal], str]:
        """Those that are still undecided, and what went wrong that cannot be laid to one of them."""
        together = [*self.best.kept, *proposals]
        try:
            # Several citations may ask for the same edit, of the entry that they share.
            answer = self._file.with_edits(dict.fromkeys(edit for each in together for edit in each.edits))
            after = self._check(answer)
        except UnicodeError:
            return proposals, "the file's encoding lacks one of the new characters"
        except InputError:
            return proposals, _DISTURBS
        became = _counterparts(self._before, after)
        if became is None:
            return proposals, _DISTURBS
        obstacles = [_obstacle(each, became, after) for each in proposals]
        if any(obstacles):
            pairs = list(zip(proposals, obstacles, strict=True))
            self.refused += [each._replace(obstacle=obstacle) for each, obstacle in pairs if obstacle]
            return [each for each, obstacle in pairs if not obstacle], ""
        if any(_rank(new) > _rank(old) for old, new in became.values()):
            return proposals, _DISTURBS
        self.best = Trial(together, answer, after)
        return [], ""

    def _halve(self, proposals: Sequence[Proposal], obstacle: str) -> None:
        if len(proposals) == 1:
            self.refused.append(proposals[0]._replace(obstacle=obstacle))
        else:
            self.run(proposals[: len(proposals) // 2])
            self.run(proposals[len(proposals) // 2 :])


_Pairs = dict[int, tuple[Finding | Claim, Finding | Claim]]


def _counterparts(before: Result, after: Result) -> _Pairs | None:
    """By its `id`, each quotation's and claim's verdict with the one that it became. None if some came or went."""
    old, new = _on_words(before), _on_words(after)
    if len(old) != len(new) or len(after.errors) > len(before.errors):
        return None
    return {id(each): (each, counterpart) for each, counterpart in zip(old, new, strict=True)}


def _on_words(result: Result) -> list[Finding | Claim]:
    quotations = [finding for finding in result.findings if finding.quote is not None]
    return [*quotations, *(item for item in result.items if isinstance(item, Claim))]


def _obstacle(proposal: Proposal, became: _Pairs, after: Result) -> str:
    """Empty if its verdict is better now."""
    old = proposal.verdict
    if id(old) in became:
        new = became[id(old)][1]
    elif found := [each for each in after.findings if each.url == proposal.new_url and each.quote is None]:
        new = found[0]
    else:
        return "the new address is not read as a citation"
    if isinstance(new, Finding) and new.allow_entry:
        return f"that address is outside the allowlist; add --allow {new.allow_entry}"
    is_on_its_page = isinstance(new, Claim) or new.quote_status in (None, QuoteStatus.VERIFIED, QuoteStatus.EDITED)
    return "" if is_on_its_page and _rank(new) < _rank(old) else f"the second check says: {new.message}"


def _rank(verdict: Finding | Claim) -> tuple[int, bool]:
    """A misstated claim counts even where it is only a note."""
    return _SEVERITY[verdict.outcome], isinstance(verdict, Claim) and verdict.claim_status is ClaimStatus.MISSTATED
