"""What one request may hold. A few bytes can be a citation or a record, whose finding is a thousand times larger."""

import re
from collections.abc import Iterable, Iterator
from itertools import tee

from .._answers import is_document
from .._answers.claims import claims_in
from .._answers.report.members import MAX_RANGE
from .._check import AnswerFile
from .._markers import count_markers
from .._model.citation import Answer
from .._model.inputs import Input, InputError
from .._observations import read_observations
from .._records import decode_text
from .._sources import Sources

MAX_ITEMS = 10_000
MAX_REFERENCES = 1_000  # each takes a turn at a registry
MAX_CHARACTERS = 2_000_000
MAX_PARTS = 50_000  # of any kind that is cheap to count: lines, links, bracketed numbers, JSON objects

_BRACKETED = re.compile(r"[\[【]([\d\s,;–—-]{1,400})")
_NUMBER_OR_RANGE = re.compile(r"(\d+)(?:\s?[-–—]\s?(\d+))?")


class TooLargeError(InputError):
    pass


def limit_citations(file: AnswerFile) -> AnswerFile:
    """Reads the whole file, or stops as soon as it holds too many."""
    counted, kept = tee(file)
    limit((len(item.citations) if isinstance(item, Answer) else 1 for item in counted), MAX_ITEMS, "citations")
    items = list(kept)
    answers = [item for item in items if isinstance(item, Answer)]
    limit((len(answer.references) for answer in answers), MAX_REFERENCES, "references")
    claims = (claim for answer in answers for claim in claims_in(answer))
    limit((len(claim.citations) for claim in claims), MAX_PARTS, "pairs of a claim and a source")
    return items


def limit_files(answer: Input) -> None:
    """A document is left out: its text is not known until it is converted."""
    for name, content in ((answer.name, answer.read()), *answer.attached):
        if not is_document(content):
            limit_text(decode_text(content, name))


def limit_context(context: str, sources: Sources) -> None:
    limit_text(context)
    limit([count_markers(context, sources)], MAX_ITEMS, "markers")


def limit_records(records: object) -> None:
    limit((1 for _ in read_observations(records)), MAX_ITEMS, "records")


def limit(sizes: Iterable[int], most: int, noun: str) -> None:
    total = 0
    for size in sizes:
        if (total := total + size) > most:
            raise TooLargeError(f"a request holds at most {most:,} {noun}; split it, or use the command")


def limit_text(text: str) -> None:
    """Rough counts, which bound the cost of the exact one: that has to parse the whole text."""
    limit([len(text)], MAX_CHARACTERS, "characters to check")
    limit([max(text.count("\n"), text.count("\r"))], MAX_PARTS, "lines to check")
    limit([text.count("://")], MAX_PARTS, "links")
    limit(_bracketed_numbers(text), MAX_PARTS, "numbers in brackets")


def _bracketed_numbers(text: str) -> Iterator[int]:
    for group in _BRACKETED.finditer(text):
        for first, last in _NUMBER_OR_RANGE.findall(group[1]):
            yield min(abs(int(last or first) - int(first)) + 1, MAX_RANGE)
