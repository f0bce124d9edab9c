"""Where a command's results go, and the code that it exits with."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from .._model.inputs import InputError, os_reason
from .._model.statuses import EXIT_CODES, EXIT_UNUSABLE, Outcome


def add_output_options(parser: argparse.ArgumentParser, formats: Sequence[str] = ("text", "json")) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=formats, default="text", metavar="FORMAT", help=", ".join(formats))
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")
    group.add_argument("--exit-zero", action="store_true", help="exit 0 on fail and review too")


def refuse_to_overwrite(output: Path | None, inputs: Sequence[str | Path | None]) -> None:
    if output and output.is_file() and any(path and Path(path).exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is an input of this run; name another file to write to")


@contextmanager
def open_output(path: Path | None, mode: str = "w") -> Iterator[TextIO]:
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    try:
        stream = path.open("a" if mode == "a" else "w", encoding="utf-8", errors="backslashreplace", newline="")
    except OSError as error:
        raise InputError(f"cannot write {path}: {os_reason(error)}") from None
    with stream:
        yield stream


def write_output(args: argparse.Namespace, text: str) -> None:
    with open_output(args.output) as stream:
        stream.write(text)


def wants_colour(args: argparse.Namespace) -> bool:
    on_terminal = args.output is None and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return on_terminal and not os.environ.get("NO_COLOR")


def exit_code(args: argparse.Namespace, outcome: Outcome, *, broken_input: bool = False) -> int:
    if broken_input:
        return EXIT_UNUSABLE
    return 0 if args.exit_zero else EXIT_CODES[outcome]
