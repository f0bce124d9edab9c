"""From what each of a claim's sources has, to the claim's status."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .._model.claim import ClaimStatus, ClaimVerdict, Particular, SourcePassage
from .._model.match import Passage
from .terms import Term

MAX_PASSAGES = 3
# The passages must have this share of the wording. Each of up to two numbers that are found stands in for some.
_CARRIED_SHARE = 0.59
_NUMBER_SHARE, _MAX_NUMBERS = 0.1, 2
# A paraphrase changes a word here and there. So many new words in a row are a new statement, and ask for more.
_NEW_CLAUSE, _NEW_CLAUSE_SHARE = 3, 0.1
_LONG_WORD = 9


class Evidence(NamedTuple):
    """What one page has of one claim. Small, and fit to send between processes."""

    wording: tuple[Term, ...] = ()  # the claim's words
    carried: frozenset[str] = frozenset()  # the keys of those that the passages have
    found: tuple[Particular, ...] = ()
    lacking: tuple[Particular, ...] = ()
    passages: tuple[Passage, ...] = ()  # best first
    foreign: bool = False  # the page is in another language than the claim
    partial: bool = False  # part of the page, or of the claim, was not read


def combine(sources: Sequence[Evidence | None]) -> ClaimVerdict:
    """The verdict on a claim, from one item for each of its sources: None where the source could not be read."""
    read = {source: evidence for source, evidence in enumerate(sources) if evidence}
    if not read:
        return ClaimVerdict(ClaimStatus.UNCHECKED)
    best_first = dict(sorted(read.items(), key=lambda each: -len(each[1].carried)))
    is_foreign = any(evidence.foreign for evidence in read.values())
    # What was not read may hold the claim's own figure.
    may_accuse = len(read) == len(sources) and not any(evidence.partial for evidence in read.values())
    lacking = _lacking(best_first)
    if not may_accuse:
        lacking = [each.uncontradicted() for each in lacking]
    accusers = [each.source for each in lacking if each.source is not None]
    passages = tuple(_passages(best_first, accusers))[:MAX_PASSAGES]
    if accusers:
        return ClaimVerdict(ClaimStatus.MISSTATED, tuple(lacking), passages)
    if not lacking and _is_carried(list(best_first.values())):
        return ClaimVerdict(ClaimStatus.LOCATED, (), passages)
    return ClaimVerdict(ClaimStatus.UNCONFIRMED, tuple(lacking), passages, translated=is_foreign)


def _lacking(sources: dict[int, Evidence]) -> list[Particular]:
    found = {(each.kind, each.start) for evidence in sources.values() for each in evidence.found}
    most_carried = max(len(evidence.carried) for evidence in sources.values())
    lacking: dict[tuple[str, int], Particular] = {}
    for source, evidence in sources.items():
        for particular in evidence.lacking:
            key = particular.kind, particular.start
            if key in found or (key in lacking and lacking[key].page_says):
                continue
            if particular.kind == "negation" and _is_said_elsewhere(sources, most_carried):
                continue
            lacking[key] = particular._replace(source=source) if particular.page_says else particular
    return sorted(lacking.values(), key=lambda each: (not each.page_says, each.start))


def _is_said_elsewhere(sources: dict[int, Evidence], most_carried: int) -> bool:
    """Whether a source that has the claim's wording leaves its negation as it is."""
    others = [each for each in sources.values() if all(particular.kind != "negation" for particular in each.lacking)]
    return any(len(each.carried) >= most_carried - 1 and _is_carried([each]) for each in others)


def _is_carried(sources: list[Evidence]) -> bool:
    """Whether the passages have enough of the claim's words to carry it."""
    wording = sources[0].wording
    carried = frozenset().union(*(evidence.carried for evidence in sources))
    if not wording:
        return any(evidence.found for evidence in sources)  # a row of figures
    numbers = {each.start for evidence in sources for each in evidence.found if each.kind in ("figure", "date")}
    weights = [_weight(term, position, len(wording)) for position, term in enumerate(wording)]
    are_carried = [term.key in carried for term in wording]
    needed = _CARRIED_SHARE - _NUMBER_SHARE * min(len(numbers), _MAX_NUMBERS)
    if any(not is_in and len(list(run)) >= _NEW_CLAUSE for is_in, run in groupby(are_carried)):
        needed += _NEW_CLAUSE_SHARE
    return sum(weight for weight, is_in in zip(weights, are_carried, strict=True) if is_in) >= needed * sum(weights)


def _weight(term: Term, position: int, count: int) -> float:
    """A long word says more than a short one. A sentence opens with its subject, so its end counts up to double."""
    return min(term.end - term.start, _LONG_WORD) * (1 + (position + 0.5) / count)


def _passages(sources: dict[int, Evidence], accusers: list[int]) -> Iterator[SourcePassage]:
    """Each source's best passage, then each one's second. A source that contradicts the claim comes first."""
    order = list(dict.fromkeys([*accusers, *sources]))
    for rank in range(MAX_PASSAGES):
        for source in order:
            yield from (SourcePassage(source, passage) for passage in sources[source].passages[rank : rank + 1])
