"""Takes failures through one run: from the earlier tries to `evaded`, and on to the next try."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..._model.citation import Answer
from ..._model.claim_item import Claim
from ..._model.finding import FailedWords, Finding, Item
from ..._model.inputs import Place
from ..._model.statuses import LinkStatus, Outcome
from ..plan import PlannedAnswer
from ..reasons import Waivers
from .bystanders import MAX_BYSTANDERS, as_entry, failures_among

if TYPE_CHECKING:
    from .pieces import AnswerPiece, Cited

_LINK_CODES = frozenset(LinkStatus)


class Carrier:
    """Give it answers and their verdicts, and `settle` whenever it has all the verdicts on those answers."""

    def __init__(self, previous: Sequence[FailedWords], waivers: Waivers) -> None:
        self._failures = dict.fromkeys(failures_among(previous))
        self._bystanders: set[str] = set()
        self.answers: list[PlannedAnswer] = []
        self.verdicts: list[Finding | Item] = []
        self._waivers = waivers
        self._evasions = None
        if previous:
            from .evasions import Evasions  # late, as is `pieces`: most runs need neither

            self._evasions = Evasions(previous)

    @property
    def carried(self) -> list[FailedWords]:
        """What the next try is held to, besides the failures that this run's own verdicts spell out."""
        return [*self._failures, as_entry(self._bystanders)] if self._bystanders else [*self._failures]

    def settle(self) -> list[Finding | Item]:
        """What is `evaded` in the answers, which it then forgets."""
        answers, verdicts, self.answers, self.verdicts = self.answers, self.verdicts, [], []
        if not self._evasions and all(verdict.outcome is not Outcome.FAIL for verdict in verdicts):
            return []
        known = _Verdicts(verdicts)
        return [item for answer in answers if answer.read for item in self._evaded_in(answer, answer.read, known)]

    def _evaded_in(self, answer: PlannedAnswer, read: Answer, known: "_Verdicts") -> list[Item]:
        """Also notes what the next try needs of this answer."""
        has_prose = read.draft or any(each.citation.claim for each in answer.citations)
        if not (has_prose or self._evasions):
            return []
        cited, items = known.cited_in(answer), known.items_of(answer)
        unsourced = known.unsourced(cited) if has_prose else {}
        outcomes = [finding.outcome for _, finding in cited] + [item.outcome for item in items]
        notes_bystanders = read.draft is not None and len(self._bystanders) < MAX_BYSTANDERS
        if not (unsourced or self._evasions or (notes_bystanders and Outcome.FAIL in outcomes)):
            return []
        from .pieces import pieces_of

        cited = [
            (citation, replace(finding, outcome=Outcome.FAIL) if finding.citation_id in unsourced else finding)
            for citation, finding in cited
        ]
        pieces = pieces_of(read, cited, items)
        self._failures |= dict.fromkeys(_statements_resting_on(unsourced, pieces))
        evaded = self._evasions.among(pieces) if self._evasions else []
        if notes_bystanders:
            accused = {item.span for item in evaded}
            standing = (piece for piece in pieces if piece.span and piece.span not in accused)
            self._bystanders.update(piece.digest for piece in standing if not piece.fails)
        return [self._waivers.judged(replace(item, answer_id=answer.id), ["evaded"]) for item in evaded]


class _Verdicts:
    """Finds an answer's verdicts among those of many."""

    def __init__(self, verdicts: Sequence[Finding | Item]) -> None:
        self._findings = {each.citation_id: each for each in verdicts if isinstance(each, Finding)}
        self._claims: dict[tuple[Place, str], Claim] = {}
        self._failed_references: dict[str, str] = {}
        for each in verdicts:
            if isinstance(each, Claim):
                self._claims[each.place, each.claim] = each
            elif isinstance(each, Item) and each.kind == "reference" and each.outcome is Outcome.FAIL:
                self._failed_references[each.words] = each.reasons[0].code

    def unsourced(self, cited: "list[Cited]") -> dict[str, str]:
        """By `citation_id`, the code of each citation whose link or reference fails."""
        codes = {}
        for citation, finding in cited:
            failing = [each.code for each in finding.reasons if each.outcome is Outcome.FAIL]
            of_reference = citation.reference and self._failed_references.get(citation.reference.entry)
            if code := of_reference or next((code for code in failing if code in _LINK_CODES), None):
                codes[finding.citation_id] = code
        return codes

    def items_of(self, answer: PlannedAnswer) -> list[Item]:
        places = dict.fromkeys((claim.place, claim.text.text) for claim in answer.claims)
        return [*(self._claims[place] for place in places if place in self._claims), *answer.items]

    def cited_in(self, answer: PlannedAnswer) -> "list[Cited]":
        pairs = ((each.citation, self._findings.get(f"c{each.number}")) for each in answer.citations)
        return [(citation, finding) for citation, finding in pairs if finding]


def _statements_resting_on(unsourced: dict[str, str], pieces: "Sequence[AnswerPiece]") -> Iterator[FailedWords]:
    for piece in pieces:
        for finding in piece.findings:
            if finding.citation_id in unsourced and not piece.is_label and not piece.is_quote:
                source = finding.url or finding.source_id or finding.marker or ""
                yield FailedWords(unsourced[finding.citation_id], piece.text, source, "")
