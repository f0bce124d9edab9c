"""Find the honest quotes that your own text extraction would refuse, and why. Uses no network."""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from .._audit.extraction import AuditReport, Extractor, Substitutions, command_extractor, function_extractor, run_audit
from .._audit.extraction.run import Group
from .._audit.pages import HTML_SUFFIXES, page_files
from .._model.inputs import Input
from .._model.statuses import Outcome
from .._render import json_text
from .._render.terminal import head
from .._render.wording import count
from .blocks import block, page
from .output import add_output_options, exit_code, refuse_to_overwrite, wants_colour, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pages", nargs="+", metavar="PAGE", help="HTML files, folders of them, or - for standard input")
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("--extractor", metavar="MODULE:FUNCTION", help="a Python function: html -> text")
    choice.add_argument("--command", metavar="CMD", help="a shell command that reads HTML and prints text")
    choice.add_argument("--regex", type=Path, metavar="FILE", help="substitutions, as Python or JavaScript has them")
    add_timeout_option(parser)
    add_output_options(parser)


def add_timeout_option(parser: argparse.ArgumentParser) -> None:
    def seconds(text: str) -> float:
        if not 0 < float(text) <= 86_400:
            raise argparse.ArgumentTypeError("must be more than 0 and at most 86400")
        return float(text)

    parser.add_argument("--timeout", type=seconds, default=30, metavar="SECONDS", help="for one call of your code (30)")


def paths_of(files: Iterable[Input]) -> list[Path]:
    return [file.content for file in files if isinstance(file.content, Path)]


def run(args: argparse.Namespace) -> int:
    files = page_files(args.pages, HTML_SUFFIXES)
    refuse_to_overwrite(args.output, [*paths_of(files), args.regex])
    extractor = _extractor(args)
    report = run_audit(files, extractor)
    if isinstance(extractor, Substitutions):
        report.notes += extractor.notes()
    write_output(args, json_text(report.as_dict()) if args.format == "json" else _text(report, wants_colour(args)))
    return exit_code(args, report.outcome)


def _extractor(args: argparse.Namespace) -> Extractor:
    if args.regex is not None:
        return Substitutions(Input.from_path(args.regex), args.timeout)
    if args.command is not None:
        return command_extractor(args.command, args.timeout)
    return function_extractor(args.extractor, args.timeout)


def _text(report: AuditReport, colour: bool) -> str:
    tally = report.summary
    summary = f"{count(tally['pages'], 'page')}: "
    if tally["sentences"]:
        share = tally["refused"] / tally["sentences"]
        summary += f"{tally['refused']:,} of {count(tally['sentences'], 'known-good sentence')} refused ({share:.1%})"
    else:
        summary += "no sentence to test with"
    summary += f", {count(tally['leaks'], 'leak')}" if tally["leaks"] else ""
    return page([_group(group, colour) for group in report.groups], report.notes, summary, report.outcome, colour)


def _group(group: Group, colour: bool) -> str:
    counts = [count(number, noun) for number, noun in ((group.refused, "sentence"), (group.leaks, "leak")) if number]
    message = f"{group.cause.message} ({', '.join(counts)})"
    return block(Outcome.FAIL, group.cause.code, message, group.examples[0].page, _facts(group), colour)


def _facts(group: Group) -> Iterator[tuple[str, str]]:
    example = group.examples[0]
    if example.sentence:
        yield "quote", head(example.sentence, 240)
    yield "html", example.html
    yield "yours", example.extracted or "(not found)"
    yield "fix", group.cause.fix
