"""Where a command's results go, and the code that it exits with."""

import argparse
import os
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import IO, Any

from .._model.diagnostic import Account
from .._model.inputs import Input, InputError, os_reason
from .._model.report import BaseReport
from .._model.statuses import EXIT_CODES, EXIT_UNUSABLE, Outcome
from .._render.terminal import Terminal
from .._text.display import plain
from .._text.saving import append_whole, replace_file


def add_output_options(parser: argparse.ArgumentParser, formats: Collection[str] = ("text", "json")) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=formats, default="text", metavar="FORMAT", help=", ".join(formats))
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")
    group.add_argument("--exit-zero", action="store_true", help="exit 0 on fail and review too")


def refuse_to_overwrite(output: Path | None, inputs: Sequence[Input | str | Path | None]) -> None:
    if not output or not output.is_file():
        return
    given = [each.content if isinstance(each, Input) else each for each in inputs]
    paths = [path for path in given if isinstance(path, str | Path) and os.path.exists(path)]
    if any(map(output.samefile, paths)):
        raise InputError(f"{output} is an input of this run; name another file to write to")


def refuse_to_share(outputs: Sequence[Path | None], options: str) -> None:
    """The second would take the first one's place."""
    files = [os.path.realpath(path) for path in outputs if path]
    if len(set(files)) < len(files):
        raise InputError(f"{options} each need a file of their own")


def is_file(path: Path | None) -> bool:
    """Whether an output option names a file, and not standard output."""
    return path is not None and str(path) != "-"


def write(path: Path | None, content: str | bytes, *, append: bool = False) -> None:
    """To the file, or to standard output. Every result of a command is written through this."""
    to_file = path is not None and is_file(path)
    try:
        if path and to_file:
            save = append_whole if append else replace_file
            save(path, content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content)
        else:
            stream: IO[Any] = sys.stdout if isinstance(content, str) else sys.stdout.buffer
            stream.write(content)
            stream.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path if to_file else 'to standard output'}: {os_reason(error)}") from None


def tell(message: str) -> None:
    """A line for the person, on standard error."""
    print(plain(message), file=sys.stderr)


def finish(args: argparse.Namespace, report: BaseReport, account: Account) -> int:
    """Writes the report as JSON or its account as text, and returns the exit code."""
    if args.format == "json":
        write(args.output, report.to_json())
    else:
        write(args.output, Terminal(wants_colour(args)).account(account, report.outcome))
    return exit_code(args, report.outcome)


def wants_colour(args: argparse.Namespace) -> bool:
    on_terminal = args.output is None and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return on_terminal and not os.environ.get("NO_COLOR")


def exit_code(args: argparse.Namespace, outcome: Outcome, *, broken_input: bool = False) -> int:
    if broken_input:
        return EXIT_UNUSABLE
    return 0 if args.exit_zero else EXIT_CODES[outcome]
