"""Writes the result of a check: to `-o`, to each `--also`, and as a baseline."""

import argparse
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from .._model.finding import Finding, Item, Result
from .._render import FORMATS, render, summary_line
from .._render.jsonl import json_lines
from .baseline import baseline_entries, baseline_text
from .output import is_file, tell, wants_colour, write
from .progress import ProgressBar


class ResultWriter(ExitStack):
    """JSONL is written as it comes, and of that only what another output needs is kept."""

    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__()
        self.bar = ProgressBar()
        self._args = args
        self._appends: bool = args.resume
        self._waived: list[dict[str, object]] = []
        self._streamed: list[Finding | Item] = []

    def stream(self, verdicts: list[Finding | Item]) -> None:
        """An older file stays until there are whole lines to put in its place."""
        args = self._args
        self._waived += baseline_entries(verdicts) if args.write_baseline else ()
        self._streamed += verdicts if args.bundle or args.also else ()
        if args.output and not self._appends and args.output.is_fifo():
            self.enter_context(args.output.open("ab"))  # its reader would take each closing for the end
        self.bar.clear()
        write(args.output, json_lines(verdicts), append=self._appends)
        self._appends = True

    def whole(self, result: Result) -> Result:
        """With the verdicts that were streamed and kept."""
        findings = [each for each in self._streamed if isinstance(each, Finding)]
        items = [each for each in self._streamed if isinstance(each, Item)]
        return replace(result, findings=(*findings, *result.findings), items=(*items, *result.items))

    def finish(self, result: Result) -> None:
        """Writes all that was not streamed."""
        args = self._args
        write(args.output, render(result, args.format, colour=wants_colour(args)), append=self._appends)
        if args.format != "text" or args.output:
            for error in result.errors:
                tell(f"groundcheck: error: {error}")
        if FORMATS[args.format].findings_only:
            for reason in result.reasons:
                tell(f"{reason.outcome}[{reason.code}]: {reason.place}: {reason.message}")
        if is_file(args.output):
            tell(summary_line(result))
        for format, path in args.also:
            write(Path(path), render(self.whole(result), format))

    def write_baseline(self, result: Result) -> None:
        entries = [*self._waived, *baseline_entries([*result.findings, *result.items])]
        write(self._args.write_baseline, baseline_text(entries))
