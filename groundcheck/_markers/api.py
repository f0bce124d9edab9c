"""The public functions."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .._answers.report.context import read_context
from .._answers.style import Style
from .._model.inputs import Input, InputError
from .._records import decode_text
from .._sources import Sources, load_sources
from .kept import kept_ids, survivors
from .originals import Originals
from .repair import REPAIRS, drop, reinsert
from .report import RISKS, MarkerReport
from .verdicts import Context

MAX_HANDBACKS = 3


def check_markers(
    context: str | os.PathLike[str] | Input,
    sources: object,
    *,
    kept: object = None,
    risk: str = "medium",
    pattern: str | re.Pattern[str] | None = None,
    expect_citations: bool = False,
    repair: str | None = None,
    log: str | os.PathLike[str] | None = None,
    allow_paths: bool = True,
) -> MarkerReport:
    """Checks that each citation marker in a compressed context still leads to one of the original passages.

    `context` is text or a `Path`; a `str` is never a path. `kept` lists the ids or records that survived. With
    `repair`, the report is about the mended text, which is its `context`. With `allow_paths=False`, no
    argument can name a local file.
    """
    _require("risk", risk, RISKS)
    if repair is not None:
        _require("repair", repair, REPAIRS)
    if not allow_paths and (log is not None or isinstance(context, os.PathLike)):
        raise InputError("the log and the context cannot name a local file here")
    compiled = None if pattern is None else Style(pattern)
    name, text = _read(context)
    loaded = load_sources(sources, allow_paths=allow_paths)
    originals = Originals(loaded)
    ids = None if kept is None else kept_ids(kept, allow_paths=allow_paths)
    surviving = None if ids is None else survivors(ids, originals)

    first = Context(read_context(text, name, originals, compiled), originals, surviving, own_style=bool(compiled))
    report = first.report(risk, expect_citations)
    if repair:
        failing = {id(detail) for detail in report.failures if detail.status == "orphaned"}
        orphans = [verdict for verdict in first.verdicts if id(verdict.detail) in failing]
        if repair == "drop":
            mended, changes = drop(text, first.verdicts, orphans)
        else:
            mended, changes, restored = reinsert(text, orphans)
            surviving = None if surviving is None else surviving | restored
        again = Context(read_context(mended, None, originals, compiled), originals, surviving, own_style=bool(compiled))
        report = replace(again.report(risk, expect_citations), repair=repair, changes=tuple(changes), before=report)
    if log is not None:
        from .log import append_run

        settings = {"risk": risk, "pattern": compiled and compiled.source, "expect_citations": expect_citations}
        append_run(Path(log), report, loaded, {"context": text, "kept": ids, **settings, "repair": repair})
    return report


def count_markers(context: str, sources: Sources) -> int:
    """How many ids the context cites, code included, without the cost of judging them."""
    return sum(len(marker.keys) for marker in read_context(context, None, Originals(sources)).markers)


@dataclass(frozen=True, slots=True)
class Recompression:
    """Every check that `recompress` made, the caller's first context included."""

    reports: tuple[MarkerReport, ...]

    @property
    def report(self) -> MarkerReport:
        return self.reports[-1]

    @property
    def context(self) -> str:
        return self.report.context

    @property
    def escalated(self) -> bool:
        """The last try failed too: a person decides."""
        return not self.report.overall_pass

    def __bool__(self) -> bool:
        return bool(self.report)


def recompress(
    context: str,
    sources: object,
    compressor: Callable[[MarkerReport], str | tuple[str, object]],
    *,
    kept: object = None,
    **options: Any,
) -> Recompression:
    """Checks `context`, and while it fails hands the report to `compressor` for a new one, at most three times.

    `compressor` returns the new context, or `(context, kept)`. `options` are those of `check_markers`.
    """
    allow_paths = options.get("allow_paths", True)
    sources = load_sources(sources, allow_paths=allow_paths)
    kept = None if kept is None else kept_ids(kept, allow_paths=allow_paths)
    reports = [check_markers(context, sources, kept=kept, **options)]
    # Shedding every marker is no cure for an orphan.
    if any(detail.status != "orphaned" or detail.confidence != "low" for detail in reports[0].details):
        options["expect_citations"] = True
    while not reports[-1].overall_pass and len(reports) <= MAX_HANDBACKS:
        answer = compressor(reports[-1])
        context, kept = answer if isinstance(answer, tuple) else (answer, kept)
        reports.append(check_markers(context, sources, kept=kept, **options))
    return Recompression(tuple(reports))


def _require(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r:.60}")


def _read(context: object) -> tuple[str | None, str]:
    if isinstance(context, os.PathLike):
        context = Input.from_path(Path(context))
    if isinstance(context, Input):
        return context.name, decode_text(context.read(), context.name)
    if not isinstance(context, str):
        raise InputError(f"the context must be text or a Path, not {type(context).__name__}")
    return None, context.replace("\r\n", "\n")
