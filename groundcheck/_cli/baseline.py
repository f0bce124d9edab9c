"""Baseline files: the findings that a person has looked at and waived."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from .._check import item_source
from .._model.finding import ITEM_KINDS, Finding, Item
from .._model.inputs import Input, InputError, Problem
from .._model.report import envelope
from .._records import field_key, read_records
from .._text.json_writing import json_text

_SOURCE_FIELDS = ("url", "source_id", "marker")


def read_baseline(path: Path) -> list[tuple[str, str | None]]:
    waived: list[tuple[str, str | None]] = []
    for record in read_records(Input.from_path(path), containers=("findings",), is_header=_is_header):
        if isinstance(record, Problem):
            raise record.as_error()
        fields = {field_key(name): value for name, value in record.fields.items()}
        kind = str(fields.get("kind"))
        if kind in ITEM_KINDS:
            words = fields.get(ITEM_KINDS[kind].words) or fields.get("text")
            if not isinstance(words, str):
                raise InputError(f"this baseline entry needs its {ITEM_KINDS[kind].words} as text", record.place)
            waived.append((item_source(kind, str(fields.get("source") or "")), words))
            continue
        sources = [fields[name] for name in _SOURCE_FIELDS if fields.get(name)]
        quote = fields.get("quote") or (None if record.from_table else fields.get("quote"))
        if not sources or not (quote is None or isinstance(quote, str)):
            raise InputError("a baseline entry needs a url, source_id or marker, and its quote as text", record.place)
        waived += [(str(source).strip(), quote) for source in sources]
    return waived


def _is_header(names: list[str]) -> bool:
    return any(name in _SOURCE_FIELDS for name in names)


def baseline_entries(verdicts: Iterable[Finding | Item]) -> Iterator[dict[str, object]]:
    """For each that would not pass without a baseline. `codes` is there for the file's reader alone."""
    for verdict in verdicts:
        if codes := [reason.code for reason in verdict.reasons if reason.waived_by != "accept"]:
            yield _naming_fields(verdict) | {"codes": codes}


def _naming_fields(verdict: Finding | Item) -> dict[str, object]:
    if isinstance(verdict, Item):
        return {"kind": verdict.kind, "source": verdict.source, ITEM_KINDS[verdict.kind].words: verdict.words}
    names = [name for name in _SOURCE_FIELDS if getattr(verdict, name)]
    kept = names[: 2 if verdict.source_id and verdict.url else 1]
    return {name: getattr(verdict, name) for name in (*kept, "quote")}


def baseline_text(entries: list[dict[str, object]]) -> str:
    distinct = list({repr(entry): entry for entry in entries}.values())
    return json_text(envelope("baseline") | {"findings": distinct})
