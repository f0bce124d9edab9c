"""Each reference of each marker, to its status."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from .._answers import read_layout
from .._model.inputs import Place
from .._model.statuses import QUOTE_RANK, QuoteStatus
from .numbers import numbers_in
from .originals import Original, Originals, Passage, excerpt_of, passages_of
from .quotations import quotations_in
from .report import Candidate, CitationDetail
from .scan import Marker, Reference, find_markers
from .sentences import Sentence, blanked, cited_sentences

MAX_LISTED = 5  # in a message
MAX_CANDIDATES = 50

_NO_CLAIM = re.compile(r"https?://[^\s<>]+|\x1b\[[0-9;]*m")  # the digits of URLs and colour codes


@dataclass(frozen=True, slots=True)
class Verdict:
    """A detail of the report, with what a repair needs."""

    sentence: Sentence
    marker: Marker
    reference: Reference
    originals: list[Original]
    detail: CitationDetail


@dataclass(slots=True)
class _Support:
    """What the cited passages make of one sentence."""

    gaps: list[str] = field(default_factory=list)
    excerpts: dict[Passage, str] = field(default_factory=dict)  # where each holds a quotation


class Context:
    """One text, judged against the originals. `kept` is None when all of them count as kept."""

    def __init__(
        self,
        name: str | None,
        text: str,
        originals: Originals,
        kept: set[Original] | None,
        pattern: re.Pattern[str] | None,
    ) -> None:
        self.text = text
        self._name, self._originals, self._kept, self._pattern = name, originals, kept, pattern
        # Prompts are often indented, and taking that for code would hide every marker.
        self._layout = read_layout(text, indented_code=False)
        self._prose = self._layout.masked
        self.verdicts = list(self._verdicts())

    def markers_in_code(self) -> int:
        """Those that name an original, and so may be citations that a stray fence hides."""
        markers = find_markers(self.text, self._originals, self._pattern) if self._prose != self.text else []
        hidden = (each for each in markers if self._prose[each.start : each.end] != self.text[each.start : each.end])
        return sum(any(self._originals.named(each.key) for each in marker.references) for marker in hidden)

    def _verdicts(self) -> Iterator[Verdict]:
        markers = find_markers(self._prose, self._originals, self._pattern)
        quotations = list(quotations_in(self._layout, markers))
        for sentence in cited_sentences(self._prose, markers, quotations):
            cited = [
                (marker, reference, self._originals.named(reference.key))
                for marker in sentence.markers
                for reference in marker.references
                if not self._is_insertion(sentence, marker, reference)
            ]
            support = self._support(sentence, list(dict.fromkeys(each for *_, found in cited for each in found)))
            words = self.text[sentence.start : sentence.end]
            for marker, reference, found in cited:
                yield Verdict(
                    sentence, marker, reference, found, self._detail(marker, reference, found, support, words)
                )

    def _is_insertion(self, sentence: Sentence, marker: Marker, reference: Reference) -> bool:
        """Brackets inside a quotation, as in "[T]he mill", are the quoter's."""
        if reference.confidence == "high" or any(map(str.isdecimal, reference.key)):
            return False
        index = bisect_right(sentence.quotations, marker.start, key=lambda span: span[0])
        return index > 0 and marker.end <= sentence.quotations[index - 1][1]

    def _support(self, sentence: Sentence, cited: list[Original]) -> _Support:
        support, passages = _Support(), passages_of(cited)
        if not passages:
            return support
        # Doubtful brackets, such as [2019], are left in as part of the claim.
        spans = [(m.start, m.end) for m in sentence.markers if self._is_citation(m)]
        start, end = sentence.start, sentence.end
        words = blanked(self._layout.text[start:end], spans, "\0", start)
        for first, after in sentence.quotations:
            self._find_quotation(re.sub(r"\s?\0+", "", words[max(first - start, 0) : after - start]), passages, support)
        numbers = numbers_in(_NO_CLAIM.sub(" ", blanked(self._prose[start:end], spans, " ", start)), in_names=False)
        missing = set(numbers)
        for passage in passages:
            missing = missing - passage.numbers if missing else missing
        support.gaps += [f"the number {written[:40]}" for value, written in numbers.items() if value in missing]
        return support

    def _is_citation(self, marker: Marker) -> bool:
        return any(each.confidence != "low" or self._originals.named(each.key) for each in marker.references)

    def _find_quotation(self, quote: str, passages: list[Passage], support: _Support) -> None:
        best = QuoteStatus.NOT_FOUND
        for passage in passages:
            for match in (gate.find(quote) for gate in passage.gates):
                if match.status is QuoteStatus.VERIFIED and match.passage:
                    support.excerpts.setdefault(passage, excerpt_of(match.passage.text))
                    return
                best = min(best, match.status, key=QUOTE_RANK.__getitem__)
        near = "" if best is QuoteStatus.NOT_FOUND else f" ({best})"
        support.gaps.append(f'the quotation "{excerpt_of(" ".join(quote.split()))}"{near}')

    def _detail(
        self, marker: Marker, reference: Reference, found: list[Original], support: _Support, sentence: str
    ) -> CitationDetail:
        line = bisect_right(self._layout.line_starts, marker.start)
        orphaned = not found or (self._kept is not None and self._kept.isdisjoint(found))
        passages = [] if orphaned else passages_of(found)
        only = passages[0] if len(passages) == 1 else None
        if orphaned:
            status, confidence = "orphaned", "high" if found else reference.confidence
            issue = _orphan_issue(reference, found)
        elif issue := _doubt(reference, passages, support):
            status, confidence = "ambiguous", "medium" if only else "low"
        else:
            status, confidence = "verified", "high" if self._originals.exactly(reference.key) else "medium"
        return CitationDetail(
            citation_marker=self.text[marker.start : marker.end],
            status=status,
            mapped_source_id=found[0].id if len(found) == 1 and not orphaned else None,
            mapped_passage_excerpt=support.excerpts.get(only, only.excerpt) if only else None,
            confidence=confidence,
            issue_description=issue or None,
            cited_id=reference.key,
            place=Place(self._name, line, marker.start - self._layout.line_starts[line - 1] + 1),
            candidates=()
            if only
            else tuple(Candidate(each.source_id, each.excerpt) for each in passages[:MAX_CANDIDATES]),
            sentence=sentence,
            passage=only.text if only else None,
        )


def _orphan_issue(reference: Reference, found: list[Original]) -> str:
    if found:
        return f'the passage "{found[0].id}" is not among those that were kept'
    doubt = "; these brackets may not be a citation" if reference.confidence == "low" else ""
    return f'no original has the id "{reference.key}"{doubt}'


def _doubt(reference: Reference, passages: list[Passage], support: _Support) -> str:
    if len(passages) > 1:
        excerpts = [f'"{" ".join(passage.excerpt.split())}"' for passage in passages[: MAX_LISTED + 1]]
        return f'{len(passages)} different passages have the id "{reference.key}": {_listed(excerpts)}'
    if problem := passages[0].readings[0].problem:
        return f'the passage "{passages[0].source_id}" cannot be read: {problem}'
    return f"no passage that the sentence cites has {_listed(support.gaps)}" if support.gaps else ""


def _listed(items: list[str]) -> str:
    return ", ".join(items[:MAX_LISTED]) + (" and more" if len(items) > MAX_LISTED else "")
