"""Mend what needs no judgement in an answer. Prints a diff; the exit code is that of the mended answer's check."""

import argparse
import sys
from pathlib import Path

from .._mend.fix import FixedAnswer, fix
from .._model.fix import Fix
from .._model.inputs import InputError
from .._render import render
from .._text.display import count, plain
from .check import add_bibliography_option, with_bibliography
from .options import add_check_options, config_from, inputs_from, sources_from
from .output import exit_code, refuse_to_overwrite, tell, write


def configure(parser: argparse.ArgumentParser) -> None:
    help = "Markdown, text, LaTeX or citation records, or - for standard input"
    parser.add_argument("answer", metavar="ANSWER", help=help)
    help = "also put the page's words in a misquote and its figure in a claim, and take a suggested URL"
    parser.add_argument("--unsafe", action="store_true", help=help)
    add_bibliography_option(parser)
    group = parser.add_argument_group("output")
    group.add_argument("--write", action="store_true", help="replace ANSWER with the mended answer")
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the mended answer here, or to -")
    group.add_argument("--exit-zero", action="store_true", help="exit 0 on fail and review too")
    add_check_options(parser)


def run(args: argparse.Namespace) -> int:
    _refuse_misuse(args)
    [answer] = with_bibliography(args, inputs_from([args.answer]))
    fixed = fix(answer, sources_from(args, [answer]), config=config_from(args), unsafe=args.unsafe)
    if args.output or (args.write and fixed.fixes):
        write(args.output or Path(args.answer), fixed.content)
    elif sys.stdout.isatty():
        write(None, "".join(f"{line[0]}{plain(line[1:])}\n" for line in fixed.diff.split("\n") if line))
    else:
        write(None, fixed.diff)
    _account(fixed, is_saved=bool(args.write or args.output))
    return exit_code(args, fixed.outcome, broken_input=bool(fixed.report.errors))


def _refuse_misuse(args: argparse.Namespace) -> None:
    if args.write and args.output:
        raise InputError("give --write or -o, not both")
    if args.write and args.answer == "-":
        raise InputError("--write needs a file; for standard input, give -o FILE or -o -")
    if Path(args.answer).is_dir():
        raise InputError(f"{args.answer} is a folder; fix mends one file at a time")
    refuse_to_overwrite(args.output, [*args.sources, *args.bibliography, args.allowlist, args.baseline])


def _account(fixed: FixedAnswer, *, is_saved: bool) -> None:
    """On standard error, so that standard output is a patch."""
    for each in fixed.fixes:
        tell(_line("fixed" if is_saved else "would fix", each))
    for each, why in fixed.not_made:
        tell(f"{_line('not fixed', each)}: {why}")
    print(f"\nThe answer, {'with these fixes' if fixed.fixes else 'unchanged'}:\n", file=sys.stderr)
    sys.stderr.write(render(fixed.report, "text"))
    if fixed.unsafe_fixes:
        tell(f"--unsafe would try {count(len(fixed.unsafe_fixes), 'more change')}")
    if fixed.fixes and not is_saved:
        tell("nothing was written: add --write or -o FILE")


def _line(label: str, each: Fix) -> str:
    return f"{label}[{each.code}]: {each.place}: {each.message}"
