"""A progress bar on standard error, shown only on a terminal."""

import os
import sys
import time

_SECONDS_BETWEEN_DRAWS = 0.1
_CELLS = 24


class ProgressBar:
    def __init__(self) -> None:
        self._shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._next_draw = 0.0
        self._width = 0

    def update(self, checked: int, total: int) -> None:
        if self._shown and (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + _SECONDS_BETWEEN_DRAWS
            filled = _CELLS * checked // max(total, 1)
            line = f"checking [{'#' * filled}{'.' * (_CELLS - filled)}] {checked:,}/{total:,} citations"
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
