"""Each key of each marker, to its status."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from .._answers.report.offsets import cover
from .._model.draft import Draft, MarkerKind, Sentence
from .._model.statuses import QUOTE_RANK, QuoteStatus
from .._text.numbers import Date, number_keys, numbers_in
from .confidence import CitedId, cited_ids
from .originals import Original, Originals, OriginalText, excerpt_of, passages_of
from .report import CitationDetail, LikelyPassage, MarkerReport

MAX_LISTED = 5  # in a message
MAX_CANDIDATES = 50

_NO_CLAIM = re.compile(r"https?://[^\s<>]+|\x1b\[[0-9;]*m")  # the digits of URLs and colour codes


@dataclass(frozen=True, slots=True, eq=False)
class Judged:
    """A detail of the report, with what a repair needs."""

    sentence: Sentence
    cited: CitedId
    detail: CitationDetail


@dataclass(slots=True)
class _Support:
    """What the cited passages make of one sentence."""

    gaps: list[str] = field(default_factory=list)
    excerpts: dict[OriginalText, str] = field(default_factory=dict)  # where each holds a quotation


class Context:
    """One text, judged against the originals. `kept` is None when all of them count as kept."""

    def __init__(self, draft: Draft, originals: Originals, kept: set[Original] | None, *, own_style: bool) -> None:
        self._draft, self._originals, self._kept = draft, originals, kept
        self._cited: dict[int, list[CitedId]] = {}  # by the marker's offset
        for cited in cited_ids(draft, originals, own_style=own_style):
            self._cited.setdefault(cited.marker.start, []).append(cited)
        self.verdicts = [judged for sentence in draft.sentences for judged in self._judge(sentence)]

    def report(self, risk: str, expect_citations: bool) -> MarkerReport:
        # Those that name an original may be citations that a stray fence hides.
        hidden = (marker for marker in self._draft.markers if marker.kind is MarkerKind.IN_CODE)
        return MarkerReport(
            context=self._draft.text,
            details=tuple(verdict.detail for verdict in self.verdicts),
            risk=risk,
            expect_citations=expect_citations,
            markers_in_code=sum(any(self._originals.named(key.name) for key in marker.keys) for marker in hidden),
        )

    def _judge(self, sentence: Sentence) -> Iterator[Judged]:
        every = [cited for marker in sentence.markers if marker.keys for cited in self._cited[marker.start]]
        citing = [cited for cited in every if not _is_insertion(sentence, cited)]
        support = self._support(sentence, every, passages_of(dict.fromkeys(o for c in citing for o in c.originals)))
        words = self._draft.text[sentence.start : sentence.end]
        return (Judged(sentence, cited, self._detail(cited, support, words)) for cited in citing)

    def _support(self, sentence: Sentence, cited: list[CitedId], passages: list[OriginalText]) -> _Support:
        support, start = _Support(), sentence.start
        if not passages:
            return support
        for quotation in sentence.quotations:
            self._find_quotation(quotation.text, passages, support)
        # Doubtful brackets, such as [2019], are left in as part of the claim.
        markers = [each.marker for each in cited if each.confidence != "low" or each.originals]
        claim = cover(
            self._draft.masked[start : sentence.end], ((m.start - start, m.end - start, " ") for m in markers)
        )
        support.gaps += [f"the number {written[:40]}" for written in _missing_numbers(claim, passages)]
        return support

    def _find_quotation(self, quote: str, passages: list[OriginalText], support: _Support) -> None:
        best = QuoteStatus.NOT_FOUND
        for passage in passages:
            for match in (gate.find(quote) for gate in passage.gates):
                if match.status is QuoteStatus.VERIFIED and match.passage:
                    support.excerpts.setdefault(passage, excerpt_of(match.passage.text))
                    return
                best = min(best, match.status, key=QUOTE_RANK.__getitem__)
        near = "" if best is QuoteStatus.NOT_FOUND else f" ({best})"
        support.gaps.append(f'the quotation "{excerpt_of(" ".join(quote.split()))}"{near}')

    def _detail(self, cited: CitedId, support: _Support, sentence: str) -> CitationDetail:
        marker, name, found = cited.marker, cited.key.name, cited.originals
        orphaned = not found or (self._kept is not None and self._kept.isdisjoint(found))
        passages = [] if orphaned else passages_of(found)
        only = passages[0] if len(passages) == 1 else None
        candidates = [] if only else passages[:MAX_CANDIDATES]
        if orphaned:
            status, confidence = "orphaned", "high" if found else cited.confidence
            issue = _orphan_issue(cited)
        elif issue := _doubt(name, passages, support):
            status, confidence = "ambiguous", "medium" if only else "low"
        else:
            status, confidence = "verified", "high" if self._originals.spellings.exactly(name) else "medium"
        return CitationDetail(
            citation_marker=self._draft.text[marker.start : marker.end],
            status=status,
            mapped_source_id=found[0].id if len(found) == 1 and not orphaned else None,
            mapped_passage_excerpt=support.excerpts.get(only, only.excerpt) if only else None,
            confidence=confidence,
            issue_description=issue or None,
            cited_id=name,
            place=self._draft.place_of(marker.start),
            candidates=tuple(LikelyPassage(each.source_id, each.excerpt) for each in candidates),
            sentence=sentence,
            passage=only.text if only else None,
        )


def _is_insertion(sentence: Sentence, cited: CitedId) -> bool:
    """Brackets inside a quotation, as in "[T]he mill", are the quoter's, unless they cite for certain."""
    if cited.marker.targets or cited.confidence == "high" or any(map(str.isdecimal, cited.key.name)):
        return False
    index = bisect_right(sentence.quotations, cited.marker.start, key=lambda quotation: quotation.start)
    around = sentence.quotations[index - 1] if index else None
    return around is not None and cited.marker.end <= around.end and not around.is_blockquote


def _orphan_issue(cited: CitedId) -> str:
    if cited.originals:
        return f'the passage "{cited.originals[0].id}" is not among those that were kept'
    doubt = "; these brackets may not be a citation" if cited.confidence == "low" else ""
    return f'no original has the id "{cited.key.name}"{doubt}'


def _doubt(name: str, passages: list[OriginalText], support: _Support) -> str:
    if len(passages) > 1:
        excerpts = [f'"{" ".join(passage.excerpt.split())}"' for passage in passages[: MAX_LISTED + 1]]
        return f'{len(passages)} different passages have the id "{name}": {_listed(excerpts)}'
    if problem := passages[0].readings[0].problem:
        return f'the passage "{passages[0].source_id}" cannot be read: {problem}'
    return f"no passage that the sentence cites has {_listed(support.gaps)}" if support.gaps else ""


def _listed(items: list[str]) -> str:
    return ", ".join(items[:MAX_LISTED]) + (" and more" if len(items) > MAX_LISTED else "")


def _missing_numbers(claim: str, passages: list[OriginalText]) -> list[str]:
    """The figures and dates that the claim writes in digits, and that no passage has in any spelling."""
    text = _NO_CLAIM.sub(" ", claim)
    missing = []
    for number in numbers_in(text):
        written = text[number.start : number.end]
        found = [any(key in passage.numbers for passage in passages) for key in number_keys(number)]
        is_found = all(found) if isinstance(number, Date) else any(found)  # a date's keys are its parts
        if not is_found and any(map(str.isdecimal, written)):
            missing.append(written)
    return list(dict.fromkeys(missing))
