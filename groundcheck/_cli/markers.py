"""Check that each citation marker in a compressed context still leads to one of the original passages."""

import argparse
from pathlib import Path

from .._markers import REPAIRS, RISKS, check_markers
from .._markers.account import account_of
from .._model.inputs import Input, InputError
from .output import add_output_options, finish, refuse_to_overwrite, refuse_to_share, write


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("context", metavar="CONTEXT", help="the text that the model will get; - is standard input")
    add("--sources", required=True, action="append", metavar="ORIGINALS", help="the passages before compression")
    add("--kept", metavar="SURVIVORS", help="the passages that survived: records, ids or a folder")
    add("--risk", choices=RISKS, default="medium", help="how much fails (default: medium)")
    add("--pattern", metavar="REGEX", help="your own marker style, in place of ours; its first group is the id")
    add("--expect-citations", action="store_true", help="fail a context that has no markers")
    add("--repair", choices=REPAIRS, help="append the passages that were cut, or drop the orphans and their claims")
    add("--repaired", type=Path, metavar="FILE", help="where --repair writes the mended context")
    add("--log", type=Path, metavar="FILE", help="append this run and its inputs, as one line of JSON")
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    _check_files(args)
    report = check_markers(
        _input(args.context),
        [_input(name) for name in args.sources],
        kept=None if args.kept is None else _input(args.kept),
        risk=args.risk,
        pattern=args.pattern,
        expect_citations=args.expect_citations,
        repair=args.repair,
        log=args.log,
    )
    if args.repaired:
        write(args.repaired, report.context)
    return finish(args, report, account_of(report, args.repaired))


def _input(name: str) -> Input | Path:
    return Input.from_stdin() if name == "-" else Path(name)


def _check_files(args: argparse.Namespace) -> None:
    if bool(args.repair) != bool(args.repaired):
        raise InputError("--repair and --repaired FILE go together")
    inputs = [args.context, args.kept, *args.sources]
    if inputs.count("-") > 1:
        raise InputError("only one input can be standard input")
    outputs = [args.output or Path("-"), args.repaired, args.log]
    refuse_to_share(outputs, "the report, --repaired and --log")
    for path in outputs:
        refuse_to_overwrite(path, inputs)
