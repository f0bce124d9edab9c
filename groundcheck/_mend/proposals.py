"""What would mend each verdict of a report. Only the second check tells whether it does."""

import html
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from .._answers.fields import ANSWER_NAMES, URL_NAMES
from .._answers.quote_names import QUOTE_NAMES
from .._model import rules
from .._model.citation import Citation, Extent
from .._model.claim_item import Claim
from .._model.draft import Draft, Marker
from .._model.finding import Finding, Result
from .._model.fix import Fix, Replacement
from .._model.statuses import Outcome, QuoteStatus
from .._model.urls import page_url
from .._render.wording import source_of
from .._text.display import head
from .._text.edits import Edit
from .answer_file import AnswerFile, CannotPlaceError
from .fields import DraftField, Field
from .rewording import to_the_pages_words
from .sourcing import to_source, with_url
from .values import Value, Values

_RESTORED = {rules.LETTER_CASE.name, rules.PUNCTUATION.name}

Mending = tuple[list[Edit], bool]  # and whether it is safe


class Proposal(NamedTuple):
    verdict: Finding | Claim
    fix: Fix
    edits: tuple[Edit, ...]  # of the file
    new_url: str | None = None
    obstacle: str = ""  # why it has no edits


class _Remedy(NamedTuple):
    code: str
    message: str
    mend: Callable[[], Mending]
    safe: bool = True
    new_url: str | None = None


class Proposer:
    def __init__(self, file: AnswerFile, result: Result) -> None:
        self._file = file
        self._result = result
        self._homes = {
            id: (checked.draft, citation) for checked in result.drafts for id, citation in checked.citations.items()
        }
        # Records on one line may have the same words, and then only their order tells them apart.
        seen: Counter[object] = Counter()
        self._twins_before = {}
        for finding in result.findings:
            twin = finding.place, finding.quote or finding.url
            self._twins_before[finding.citation_id] = seen[twin]
            seen[twin] += 1

    def proposals(self) -> Iterator[Proposal]:
        """What is accepted or waived is left alone."""
        for finding in self._result.findings:
            if remedy := self._for_finding(finding):
                yield self._proposal(finding, source_of(finding), finding.quote, remedy)
        for claim in self._result.items:
            if isinstance(claim, Claim) and (remedy := self._for_claim(claim)):
                yield self._proposal(claim, claim.source, claim.claim, remedy)

    def _proposal(self, verdict: Finding | Claim, source: str, words: str | None, remedy: _Remedy) -> Proposal:
        try:
            (edits, safe), obstacle = remedy.mend(), ""
        except CannotPlaceError as error:
            edits, safe, obstacle = [], True, str(error)
        place_of = self._file.place_of
        replacements = tuple(Replacement(place_of(start), place_of(end), text) for start, end, text in edits)
        fix = Fix(remedy.code, verdict.place, source, words, remedy.message, safe and remedy.safe, replacements)
        return Proposal(verdict, fix, tuple(edits), remedy.new_url, obstacle)

    def _for_finding(self, finding: Finding) -> _Remedy | None:
        codes = [reason.code for reason in finding.reasons if reason.outcome is not Outcome.PASS]
        if not codes:
            return None
        if "edited" in codes and finding.diff and _RESTORED.intersection(finding.rules):
            only_restores = all(_letters(part.quote) == _letters(part.page) for part in finding.diff if not part.same)
            message = "restore the page's case and punctuation"
            return _Remedy("edited", message, partial(self._reworded, finding)) if only_restores else None
        if "misquoted" in codes and finding.diff:
            return _Remedy("misquoted", "put the page's words in the quote", partial(self._reworded, finding), False)
        if "misattributed" in codes and (holder := finding.found_in):
            return _Remedy("misattributed", f"cite {holder}, which has it", partial(self._moved, finding, holder))
        if "dead" in codes and finding.capture and finding.quote_status is QuoteStatus.VERIFIED:
            url = finding.capture.url
            return _Remedy("dead", f"cite the capture, {url}", partial(self._readdressed, finding, url), True, url)
        if url := finding.suggestion or "":
            return _Remedy(codes[0], f"cite {url}", partial(self._readdressed, finding, url), False, url)
        return None

    def _for_claim(self, claim: Claim) -> _Remedy | None:
        is_waived = any(reason.waived_by for reason in claim.reasons)
        corrections = [each.correction for each in claim.lacking if each.correction is not None]
        if claim.claim_status != "misstated" or is_waived or not corrections:
            return None
        message = f"put the page's {head(', '.join(corrections), 80)} in the claim"
        return _Remedy("misstated", message, partial(self._corrected, claim), safe=False)

    def _reworded(self, finding: Finding) -> Mending:
        draft, citation = self._home_of(finding)
        if draft and citation.quote_span:
            field: Field = self._field_of(draft)
            spans = _own_words(draft, citation.quote_span)
        else:
            field = self._value_of(finding)
            spans = [(0, len(field.text))]
        return to_the_pages_words(field, spans, finding.diff), True

    def _moved(self, finding: Finding, holder: str) -> Mending:
        draft, citation = self._home_of(finding)
        ids = (each.source_id for each in self._result.findings if holder in (each.url, each.source_id))
        holder_id = next(filter(None, ids), holder)
        if draft and (marker := _marker_at(draft, citation.marker_span)):
            return to_source(self._field_of(draft), marker, citation, holder if citation.url else holder_id)
        if not finding.source_id:
            return self._in_record(finding, finding.url or "", holder), True
        # A record that names its source by id keeps doing so.
        edits = self._in_record(finding, finding.source_id, holder_id)
        if finding.url and page_url(holder):
            with suppress(CannotPlaceError):  # the address may be its source's, and not stand in the record
                edits += self._in_record(finding, finding.url, holder)
        return edits, True

    def _readdressed(self, finding: Finding, url: str) -> Mending:
        draft, citation = self._home_of(finding)
        if draft and (marker := _marker_at(draft, citation.marker_span)):
            return with_url(self._field_of(draft), marker, finding.url or "", url), True
        return self._in_record(finding, finding.url or "", url), True

    def _corrected(self, claim: Claim) -> Mending:
        homes = (self._homes[id][0] for id in claim.citation_ids if id in self._homes)
        draft = next(homes, None) if claim.span else None
        field = self._field_of(draft) if draft else self._values.first(claim.claim, claim.place, ["claim"])
        edits = []
        for each in claim.lacking:
            if each.correction is not None:
                lead = 0 if draft else field.text.find(claim.claim)
                start, end = each.span or (lead + each.start, lead + each.end)
                edits += _least_edit(field, start, end, each.text, each.correction)
        return field.in_file(edits), True

    def _in_record(self, finding: Finding, old: str, new: str) -> list[Edit]:
        value = self._values.beside(self._value_of(finding), old)
        start = value.text.index(old)
        return value.in_file([Edit(start, start + len(old), new)])

    def _home_of(self, finding: Finding) -> tuple[Draft | None, Citation]:
        return self._homes.get(finding.citation_id, (None, Citation()))

    def _field_of(self, draft: Draft) -> DraftField:
        value = self._values.first(draft.text, draft.place, ANSWER_NAMES) if draft.place.line else None
        return DraftField(draft, self._file, value)

    def _value_of(self, finding: Finding) -> Value:
        """The record's quote, or else its address."""
        text, names = (finding.quote, QUOTE_NAMES) if finding.quote else (finding.url or "", URL_NAMES)
        return self._values.first(text, finding.place, names, self._twins_before[finding.citation_id])

    @cached_property
    def _values(self) -> Values:
        return Values(self._file)


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, html.unescape(words).casefold()))


def _marker_at(draft: Draft, span: Extent | None) -> Marker | None:
    return next((marker for marker in draft.markers if (marker.start, marker.end) == span), None)


def _own_words(draft: Draft, span: Extent) -> list[Extent]:
    """Without a "she says" that divides the quotation."""
    parts = next((each.parts for each in draft.quotations if (each.start, each.end) == span), ())
    return [(part.start, part.end) for part in parts] or [span]


def _least_edit(field: Field, start: int, end: int, old: str, new: str) -> list[Edit]:
    """A sign or a unit that both have stays as it is written, which may be with a command or in emphasis."""
    while old and new and old[-1] == new[-1] == field.text[end - 1] and not old[-1].isdigit():
        old, new, end = old[:-1], new[:-1], end - 1
    while old and new and old[0] == new[0] == field.text[start] and not old[0].isdigit():
        old, new, start = old[1:], new[1:], start + 1
    written = field.text[start:end]
    if (at := written.find(old)) < 0 and written.split() != old.split():
        raise CannotPlaceError("markup stands inside the figure")
    span = (start + at, start + at + len(old)) if at >= 0 else (start, end)
    return [Edit(*span, field.escaped(new, span[0]))]
