"""Find what your own text extraction loses and what it lets in, and why. Uses no network."""

import argparse
from pathlib import Path

from .._audit.extraction.account import account_of
from .._audit.extraction.extractors import Extractor, command_extractor, function_extractor
from .._audit.extraction.run import run_audit
from .._audit.extraction.substitutions import Substitutions
from .._audit.pages import HTML_SUFFIXES, page_files
from .._audit.user_code import file_of
from .._model.inputs import Input
from .output import add_output_options, finish, refuse_to_overwrite


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pages", nargs="+", metavar="PAGE", help="HTML files, folders of them, or - for standard input")
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("--extractor", metavar="MODULE:FUNCTION", help="a Python function: html -> text")
    choice.add_argument("--command", metavar="CMD", help="a shell command that reads HTML and prints text")
    choice.add_argument("--regex", type=Path, metavar="FILE", help="substitutions, as Python or JavaScript has them")
    parser.add_argument("--strict", action="store_true", help="fail on hidden and struck-out text too")
    add_timeout_option(parser)
    add_output_options(parser)


def add_timeout_option(parser: argparse.ArgumentParser) -> None:
    def seconds(text: str) -> float:
        if not 0 < float(text) <= 86_400:
            raise argparse.ArgumentTypeError("must be more than 0 and at most 86400")
        return float(text)

    parser.add_argument("--timeout", type=seconds, default=30, metavar="SECONDS", help="for one call of your code (30)")


def run(args: argparse.Namespace) -> int:
    files = page_files(args.pages, HTML_SUFFIXES)
    refuse_to_overwrite(args.output, [*files, args.regex, file_of(args.extractor)])
    extractor = _extractor(args)
    report = run_audit(files, extractor, strict=args.strict)
    if isinstance(extractor, Substitutions):
        report.notes += extractor.notes()
    return finish(args, report, account_of(report))


def _extractor(args: argparse.Namespace) -> Extractor:
    if args.regex is not None:
        return Substitutions(Input.from_path(args.regex), args.timeout)
    if args.command is not None:
        return command_extractor(args.command, args.timeout)
    return function_extractor(args.extractor, args.timeout)
