"""Validate AI-citation observation records, and give their mention and citation rates. Uses no network."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from .._model.inputs import Input
from .._model.statuses import Outcome
from .._observations import ObservationReport, check_observations
from .._render.terminal import head, plain
from .._render.wording import count
from .blocks import block, page
from .output import add_output_options, exit_code, refuse_to_overwrite, wants_colour, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a JSON array, JSONL or CSV; - is standard input")
    parser.add_argument(
        "--target-domain", metavar="DOMAIN", help="the brand's domain; without it its rules are skipped"
    )
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    refuse_to_overwrite(args.output, [args.file])
    records = Input.from_stdin() if args.file == "-" else Path(args.file)
    report = check_observations(records, target_domain=args.target_domain)
    write_output(args, report.to_json() if args.format == "json" else _text(report, wants_colour(args)))
    return exit_code(args, report.outcome)


def _text(report: ObservationReport, colour: bool) -> str:
    tally = report.summary
    summary = count(tally.pop("total"), "record") + ": " + ", ".join(f"{n:,} {status}" for status, n in tally.items())
    return page([*_findings(report, colour), "\n".join(_rates(report))], report.notes, summary, report.outcome, colour)


def _findings(report: ObservationReport, colour: bool) -> Iterator[str]:
    for record in report.records:
        prompt = f", prompt {head(record.prompt_id, 60)}" if record.prompt_id else ""
        where = f"{record.place} (record {record.record}{prompt})"
        for finding in record.findings:
            outcome = Outcome.FAIL if finding.severity == "error" else Outcome.REVIEW
            yield block(outcome, finding.code, finding.message, where, (), colour)


def _rates(report: ObservationReport) -> Iterator[str]:
    for name, rates in (("mention rate", report.mention_rate), ("citation rate", report.citation_rate)):
        for rate in rates:
            version = plain(head(rate.prompt_version, 40))
            yield f"{name}, prompt version {version}: {rate.rate:.1%} ({rate.count:,} of {rate.total:,})"
