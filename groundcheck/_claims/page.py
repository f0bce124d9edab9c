"""Holds claims against one page."""

from dataclasses import replace
from functools import cached_property
from typing import Self

from .._match import Gate
from .._model.claim import ClaimStatus
from .._model.document import Document
from .._model.match import Passage
from .._model.statuses import QuoteStatus
from .._text.language import is_foreign, language_of
from .._text.writing import without_surrogates
from .index import PassageIndex, indexed_part
from .names import hold_names, is_title_on_page
from .negation import reversed_negation
from .neighbourhood import Held, Neighbourhood
from .opposites import hold_opposites
from .particulars import MAX_CLAIM_LENGTH, ReadClaim
from .placing import hold_numbers
from .ranking import best_stretches
from .verdict import MAX_PASSAGES, Evidence, combine


class ClaimPage:
    """A page that claims cite. It is indexed when the first one comes. Safe to share between threads."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self.document = indexed_part(gate.document)

    def indexed(self) -> Self:
        """The page with its index made now, for a caller that will keep it."""
        if not self.document.problem:
            _ = self._index
        return self

    @cached_property
    def _index(self) -> PassageIndex:
        return PassageIndex(self.document)

    def is_foreign(self, text: str) -> bool:
        """Whether a claim or a quotation is plainly in another script or language than the page."""
        return is_foreign(text, self._index.languages)

    def search(self, query: str, count: int = MAX_PASSAGES) -> list[Passage]:
        """The sentences and rows that share most with `query`, best first."""
        statement = ReadClaim(without_surrogates(query), self._index.language).statement
        return [self._index.passage(at) for at in best_stretches(self._index, statement, count)]

    def hold(self, claim: str) -> Evidence | None:
        """What the page has of a claim, for `combine`. None if the page, or the part that may hold it, was not read."""
        if self.document.problem:
            return None
        evidence = self._evidence(claim)
        is_cut = self.document is not self._gate.document
        return None if is_cut and combine([evidence]).status is not ClaimStatus.LOCATED else evidence

    def _evidence(self, claim: str) -> Evidence:
        claim = without_surrogates(claim)
        foreign = self.is_foreign(claim[:MAX_CLAIM_LENGTH])
        language = (language_of(claim[:MAX_CLAIM_LENGTH]) or "en") if foreign else self._index.language
        near = Neighbourhood(ReadClaim(claim, language), self._index)
        held = self._hold_numbers(near, foreign=foreign)
        with_numbers = [each.at for each in held if each.found and each.at is not None]
        if not foreign:
            held += self._hold_wording(near)
        is_whole = len(claim) <= MAX_CLAIM_LENGTH
        return Evidence(
            wording=tuple(term for term in near.claim.statement.terms if term.key in near.claim.words),
            carried=near.carried(with_numbers) if is_whole and not foreign else frozenset(),
            found=tuple(each.particular for each in held if each.found),
            lacking=tuple(each.particular for each in held if not each.found),
            passages=self._passages(near, held, foreign=foreign),
            foreign=foreign,
            partial=bool(self.document.unread or self.document.undecoded) or not is_whole,
        )

    def _hold_numbers(self, near: Neighbourhood, *, foreign: bool) -> list[Held]:
        held = list(hold_numbers(near, anywhere=foreign))
        # What stands beside a sentence can change how its numbers are read, but a copy of it misstates nothing.
        if any(self._has_verbatim(near.claim.text, each.particular.page_start) for each in held):
            held = [each._replace(particular=each.particular.uncontradicted()) for each in held]
        return held + [Held(each, each.text in self._index.digit_groups) for each in near.claim.digit_groups()]

    def _has_verbatim(self, claim: str, position: int | None) -> bool:
        """Whether the claim is a quote of the words around `position`, where the page seems to contradict it."""
        if position is None:
            return False
        reach = 2 * len(claim)
        around = Document("text", self._index.text[max(0, position - reach) : position + reach])
        return Gate(around).find_without_terms(claim, explain=False).status is QuoteStatus.VERIFIED

    def _hold_wording(self, near: Neighbourhood) -> list[Held]:
        held = list(hold_names(near))
        for quotation in near.claim.quotations():
            status = self._gate.find(quotation.text, explain=False).status
            is_quoted = status in (QuoteStatus.VERIFIED, QuoteStatus.EDITED)
            held.append(Held(quotation, is_quoted or is_title_on_page(near, quotation)))
        if not near.related:
            return held
        if negation := reversed_negation(near):
            return [*held, negation]
        lacking = [range(each.particular.start, each.particular.end) for each in held if not each.found]
        opposed = [each for each in hold_opposites(near) if not any(each.particular.start in span for span in lacking)]
        return held + opposed

    def _passages(self, near: Neighbourhood, held: list[Held], *, foreign: bool) -> tuple[Passage, ...]:
        focus = {each.at: each.particular.page_start for each in held if each.at is not None and not each.found}
        holders = [each.at for each in held if each.at is not None]
        order = [*holders, *near.carriers] if foreign else [*focus, *near.carriers[:1], *holders, *near.carriers]
        passages = (self._index.passage(at, focus.get(at)) for at in list(dict.fromkeys(order))[:MAX_PASSAGES])
        return tuple(replace(each, terms=self._gate.terms.of(each.start, each.end)) for each in passages)
