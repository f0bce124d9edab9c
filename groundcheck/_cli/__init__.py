"""The `groundcheck` command.

Each subcommand is a module with `configure(parser)` and `run(args)`, and its docstring is its help. It parses, calls
and prints. `options`, `output`, `checking`, `results`, `baseline` and `progress` are what the commands share.
"""

import argparse
import atexit
import gc
import io
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn, TextIO

from .._model.garbage import collect_less_often
from .._model.inputs import InputError, os_reason
from .._model.statuses import EXIT_UNUSABLE
from .._model.version import __version__

COMMANDS = {
    "check": "check an answer's links, quotes and claims",
    "fix": "mend what needs no judgement in an answer",
    "links": "judge links alone",
    "extract": "print the text that quotes are matched against",
    "init": "write a commented allowlist.toml",
    "markers": "find orphaned markers in a compressed context",
    "observations": "validate AI-citation observation records",
    "publish": "write reports and their evidence, if the check passes",
    "verify": "check an evidence bundle, offline",
    "mutate": "test that a gate passes honest quotes and refuses altered ones",
    "audit": "find the honest quotes that your own text extraction would refuse",
    "cache": "show or clear the disk cache",
    "mcp": "serve the gate to an agent over MCP",
    "serve": "serve the gate over HTTP, with a page for people",
}
_EXIT_INTERRUPTED = 130
_EXIT_BROKEN_PIPE = 141


class _CommandLine(argparse.ArgumentParser):
    """Refuses a bad option as any other unusable input is refused: in one line."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _CommandLine(
        prog="groundcheck",
        description="Is each cited link real, and does its page have the quoted words and the figures?",
        epilog="Exit codes: 0 pass, 1 fail, 2 unusable input or options, 3 review.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"groundcheck {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, allow_abbrev=False)
        # Only the command in use is imported, which keeps start-up short.
        if argv and argv[0] == name:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.configure(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(argv[1:])
    return parser.parse_args(argv or ["--help"])


def main(argv: Sequence[str] | None = None) -> int:
    """Exit codes 0, 1 and 3 are verdicts, so nothing that goes wrong may end in one of them."""
    collect_less_often()
    atexit.register(gc.freeze)  # collecting garbage on the way out takes a tenth of a small check's time
    _prepare_streams()
    usual_hook = threading.excepthook
    try:
        try:
            args = _parse(sys.argv[1:] if argv is None else argv)
            if "jobs" in args:
                threading.excepthook = _exit_with_a_thread
            code: int = args.run(args)
        finally:
            threading.excepthook = usual_hook
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("groundcheck: interrupted", file=sys.stderr, flush=True)
        # An orderly exit would wait for threads that are reading standard input or a large page.
        os._exit(_EXIT_INTERRUPTED)
    except BrokenPipeError:
        _drop_unwritten(sys.stdout)
        return _EXIT_BROKEN_PIPE
    except Exception as error:
        return _refuse(error)
    return code


def _prepare_streams() -> None:
    if sys.stdout is None:
        # Opened for reading, so that a write fails as on any closed file, and a run with -o still works.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    elif isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Unbuffered, Python does not notice that only a part was written.
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", closefd=False)
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _refuse(error: BaseException) -> int:
    line = "".join(char if char.isprintable() else repr(char)[1:-1] for char in _cause(error))
    with suppress(OSError):
        print(f"groundcheck: error: {line}", file=sys.stderr)
    _drop_unwritten(sys.stdout)
    _drop_unwritten(sys.stderr)
    return EXIT_UNUSABLE


def _exit_with_a_thread(failure: threading.ExceptHookArgs) -> NoReturn:
    """For `threading.excepthook`. A run would wait for ever on a pool whose own thread has died."""
    try:
        _refuse(failure.exc_value or MemoryError())
    finally:
        os._exit(EXIT_UNUSABLE)


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and isinstance(error.__context__, InputError):
        return str(error.__context__)  # the last flush met what a write had met before
    if isinstance(error, OSError):
        return f"{error.filename}: {os_reason(error)}" if error.filename else os_reason(error)
    lacks_a_thread = isinstance(error, RuntimeError) and "can't start new thread" in str(error)
    if isinstance(error, MemoryError) or lacks_a_thread:
        return "out of memory; nothing is known about what was not checked"
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"internal error, which says nothing about the answer: {type(error).__name__}: {error} ({where})"


def _drop_unwritten(stream: TextIO) -> None:
    """Python flushes once more at exit, and if that fails too, it exits with 120."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
