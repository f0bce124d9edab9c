"""Runs a user's function or command, and turns whatever goes wrong in it into one line."""

import importlib.util
import inspect
import os
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import reduce
from pathlib import Path
from typing import Any

from .._model.inputs import InputError, display_name


class CallError(InputError):
    """The user's code failed on one page, and may work on the next."""


class NoAnswerError(CallError):
    """It ran out of time, or its process failed. On every page, that points at how it was set up."""


class _OutOfTime(BaseException):
    """Not an `Exception`, so that the user's own handlers let it through."""


def _interrupt(*_: object) -> None:
    raise _OutOfTime


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGALRM, _interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _too_slow(what: str, seconds: float) -> NoAnswerError:
    return NoAnswerError(f"{what} did not finish in {seconds:g} s; --timeout allows more")


@contextmanager
def guarded(what: str, seconds: float) -> Iterator[None]:
    """What the code prints goes to standard error, so that the report stays whole."""
    try:
        with redirect_stdout(sys.stderr), _alarm(seconds):
            yield
    except _OutOfTime:
        raise _too_slow(what, seconds) from None
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise CallError(f"{what} raised {cause[:300]}{_where_raised(error)}") from None


def _where_raised(error: BaseException) -> str:
    """The innermost line of a file in the working folder."""
    ours = Path(__file__).parents[1]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if path.is_relative_to(Path.cwd()) and not path.is_relative_to(ours) and "site-packages" not in path.parts:
            return f" ({display_name(path)}:{frame.lineno})"
    return ""


def file_of(function: str | None) -> Path | None:
    """Where `module:function` or `file.py:function` has its code, if that is in the user's own folders."""
    where = (function or "").rpartition(":")[0]
    if not where:
        return None
    return Path(where if where.endswith(".py") else f"{where.replace('.', '/')}.py")


class UserFunction:
    """`module:function`, where the module is in the working folder or installed; or `path/to/file.py:function`."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name = name
        self._seconds = seconds
        where, _, attribute = name.rpartition(":")
        if not where or not attribute:
            raise InputError(f"{name} does not name a function; write module:function")
        module = self._import(where)
        try:
            self._function: Callable[..., object] = reduce(getattr, attribute.split("."), module)
        except AttributeError:
            raise InputError(f"the module {where} has no function {attribute}") from None
        if not callable(self._function):
            raise InputError(f"{name} is a {type(self._function).__name__}, not a function")

    def _import(self, where: str) -> Any:
        path = Path(where)
        is_file = path.suffix == ".py" or len(path.parts) > 1
        module = path.stem if is_file else where
        sys.path[:0] = [str(Path.cwd() / path.parent), str(Path.cwd())] if is_file else [str(Path.cwd())]
        if path.suffix == ".py" and not path.is_file():
            raise InputError(f"cannot read {where}: no such file")
        with guarded(f"importing {where}", self._seconds):
            if path.suffix == ".py":
                return _module_in(path)
            try:
                return importlib.import_module(module)
            except ModuleNotFoundError as error:
                if not f"{module}.".startswith(f"{error.name}."):
                    raise
        raise InputError(f"there is no module {where} in the working folder or among the installed packages")

    def call(self, page: str, expected: type, *arguments: str) -> Any:
        what = f"{self.name}, given {page},"
        with guarded(what, self._seconds):
            result = self._function(*arguments)
            if inspect.iscoroutine(result):
                import asyncio

                result = asyncio.run(result)
        # By name too, for NumPy's bool.
        if not isinstance(result, expected) and type(result).__name__.rstrip("_") != expected.__name__:
            returned = "None" if result is None else type(result).__name__
            raise CallError(f"{what} returned {returned}; it must return a {expected.__name__}")
        return result


def _module_in(path: Path) -> Any:
    """By its name alone, a file such as `html.py` would be taken for the module that is already imported."""
    name = f"_groundcheck_{path.stem}" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path.absolute())
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_command(command: str, page: str, stdin: bytes, seconds: float) -> bytes:
    what, pipe = f"the command, given {page},", subprocess.PIPE
    with subprocess.Popen(command, shell=True, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True) as process:
        try:
            output, errors = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            _end(process)
            raise _too_slow(what, seconds) from None
        except KeyboardInterrupt:
            _end(process)
            raise
    if process.returncode:
        lines = [line.strip() for line in errors.decode(errors="replace").splitlines() if line.strip()]
        # Node ends its report with a stack and its version.
        said = [line for line in lines if "error" in line.lower()] or lines
        cause = f": {said[-1][:300]}" if said else ""
        raise NoAnswerError(f"{what} exited with status {process.returncode}{cause}")
    return output


def _end(process: subprocess.Popen[bytes]) -> None:
    """The shell, and the pipeline that it started."""
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
