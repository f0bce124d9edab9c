"""Goes on from the findings that an interrupted run wrote.

Items that stand after the last finding may be only some of their answer's, so they are dropped and written again.
"""

import json
import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

from .._model.citation import Citation
from .._model.finding import ITEM_KINDS, Finding, Reason, Summary
from .._model.inputs import InputError, Place, display_name
from .._model.statuses import LinkStatus, Outcome, QuoteStatus

_FINDING_START = b'{"id": '
_ITEM_STARTS = tuple(f'{{"kind": "{kind}", '.encode() for kind in ITEM_KINDS)

_CountedItem = tuple[str, str, Outcome, tuple[Reason, ...]]  # as `Summary.add_item` takes it


class _Written(NamedTuple):
    number: int
    finding: Finding
    place: Place
    items: list[_CountedItem]  # those between it and the finding before


class Resumed:
    """Reads the earlier findings beside the input, and refuses to go on if they are about other citations."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._length = _end_of_last_finding(path)
        self._written = self._read()
        self._next = next(self._written, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if error is None and self._next:
            raise InputError("cannot resume: the input ends before this finding's citation", self._next.place)

    def holds(self, number: int, citation: Citation, summary: Summary) -> bool:
        if self._next is None:
            return False
        if self._next.number == number:
            if not _is_about(self._next.finding, citation):
                raise InputError(
                    f"cannot resume: this finding is not about the citation at {citation.place}", self._next.place
                )
            summary.add(self._next.finding)
            for item in self._next.items:
                summary.add_item(*item)
            self._next = next(self._written, None)
        return True

    def has_more(self) -> bool:
        return self._next is not None

    def _read(self) -> Iterator[_Written]:
        """Once the last finding has been taken, what follows it is dropped from the file."""
        if self._length:
            yield from self._findings()
        if self._path.exists():
            self._drop_the_unfinished_line()

    def _findings(self) -> Iterator[_Written]:
        name, remaining = display_name(self._path), self._length
        items: list[_CountedItem] = []
        with self._path.open("rb") as file:
            for line_number, line in enumerate(file, 1):
                place = Place(name, line_number)
                try:
                    record = json.loads(line)
                    if line.startswith(_ITEM_STARTS):
                        items.append(_counted_item(record))
                    else:
                        yield _Written(int(record["citation_id"][1:]), _finding(record), place, items)
                        items = []
                except (ValueError, KeyError, TypeError, RecursionError):
                    message = "cannot resume: this line is not a finding that --format jsonl wrote"
                    raise InputError(message, place) from None
                if (remaining := remaining - len(line)) <= 0:
                    break

    def _drop_the_unfinished_line(self) -> None:
        with self._path.open("r+b") as file:
            file.seek(self._length)
            rest = file.readline()
            if not any(start.startswith(rest[: len(start)]) for start in (_FINDING_START, *_ITEM_STARTS)):
                message = "cannot resume: the file ends in something other than a finding"
                raise InputError(message, Place(display_name(self._path)))
            file.truncate(self._length)


def _end_of_last_finding(path: Path) -> int:
    if not path.exists() or not path.stat().st_size:
        return 0
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = content.rfind(b"\n") + 1
        while end:
            start = content.rfind(b"\n", 0, end - 1) + 1
            if not content[start:end].startswith(_ITEM_STARTS):
                break
            end = start
        return end


def _finding(record: dict[str, Any]) -> Finding:
    """Only what the summary counts, and what names the citation."""
    return Finding(
        url=record["url"],
        source_id=record["source_id"],
        quote=record["quote"],
        outcome=Outcome(record["outcome"]),
        link_status=LinkStatus(record["link_status"]),
        quote_status=record["quote_status"] and QuoteStatus(record["quote_status"]),
        reasons=_reasons(record),
    )


def _counted_item(record: dict[str, Any]) -> _CountedItem:
    kind = record["kind"]
    return kind, record[ITEM_KINDS[kind].status or "kind"], Outcome(record["outcome"]), _reasons(record)


def _reasons(record: dict[str, Any]) -> tuple[Reason, ...]:
    return tuple(Reason(each["code"], Outcome(each["outcome"]), each.get("waived_by")) for each in record["reasons"])


def _is_about(finding: Finding, citation: Citation) -> bool:
    lost_its_quotation = finding.quote is None and citation.quotation is not None
    same_source = finding.source_id == citation.source_id and citation.url in (None, finding.url)
    return same_source and (finding.quote == citation.quote or lost_its_quotation)
