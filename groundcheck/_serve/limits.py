"""What one request may hold. A few bytes can be a citation or a record, whose finding is a thousand times larger."""

import re
from collections.abc import Iterable

from .._answers import read_answers
from .._markers.originals import Originals
from .._markers.scan import find_markers
from .._model.citation import Answer
from .._model.inputs import Input, InputError
from .._observations.check import _records as observation_records
from .._records import decode_text
from .._sources import Sources

MAX_ITEMS = 10_000
MAX_CONTEXT = 2_000_000

_BRACKETED = re.compile(r"[\[【,;]\s?\d{1,3}\s?(?:[-–—]\s?\d|[\]】])")


class TooLargeError(InputError):
    pass


def limit_answer(answer: Input, sources: Sources, *, trust_embedded: bool) -> None:
    _limit_brackets(decode_text(answer.read(), answer.name))
    items = read_answers(answer, sources, trust_embedded=trust_embedded)
    _limit((len(item.citations) if isinstance(item, Answer) else 1 for item in items), MAX_ITEMS, "citations")


def limit_context(context: str, sources: Sources) -> None:
    _limit([len(context)], MAX_CONTEXT, "characters of context")
    _limit_brackets(context)
    _limit((len(marker.references) for marker in find_markers(context, Originals(sources), None)), MAX_ITEMS, "markers")


def limit_records(records: object) -> None:
    _limit((1 for _ in observation_records(records)), MAX_ITEMS, "records")


def _limit_brackets(text: str) -> None:
    """A rough count first, since the exact one spells out every range such as `[1-50]`."""
    _limit((1 for _ in _BRACKETED.finditer(text)), 2 * MAX_ITEMS, "bracketed numbers")


def _limit(sizes: Iterable[int], limit: int, noun: str) -> None:
    total = 0
    for size in sizes:
        if (total := total + size) > limit:
            raise TooLargeError(f"a request holds at most {limit:,} {noun}; split it, or use the command")
