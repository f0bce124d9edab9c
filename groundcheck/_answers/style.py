"""A user's own style of marker: a regular expression, run with a time limit."""

import math
import re
import time
from typing import TYPE_CHECKING

from .._model.citation import Extent
from .._model.inputs import InputError

if TYPE_CHECKING:
    import regex

SECONDS = 2.0  # for one text, and as much again for each million characters
MAX_REPEATS = 100_000  # the library unrolls counted repeats while it compiles, with no time limit


class Style:
    """The key is the group `id`, or the first group, or the match without its signs."""

    def __init__(self, style: object) -> None:
        import regex  # unlike `re`, it can be interrupted

        if not isinstance(source := getattr(style, "pattern", style), str):
            raise InputError(f"the pattern must be a regular expression, not {style!r:.60}")
        self.source = source
        given = re.RegexFlag(getattr(style, "flags", 0))
        flags = sum(getattr(regex, name) for name in "IMSXA" if getattr(re, name) in given)
        if math.prod(max(int(count), 1) for count in re.findall(r"\{(\d{1,20})[,}]", source)) > MAX_REPEATS:
            raise self._error("repeats too often")
        try:
            self._pattern = regex.compile(source, flags)
        except (regex.error, OverflowError, RecursionError, ValueError) as error:
            raise self._error(f"is no regular expression: {error}") from None
        if self._search("", 0, SECONDS):
            raise self._error("matches empty text")
        self._groups = ["id"] * ("id" in self._pattern.groupindex) + list(range(1, self._pattern.groups + 1))

    def find(self, text: str) -> list[tuple[Extent, Extent]]:
        """The span of each marker, and of its key."""
        deadline = time.process_time() + SECONDS * (1 + len(text) / 1e6)
        found, position = [], 0
        while position < len(text) and (match := self._search(text, position, deadline - time.process_time())):
            position = max(match.end(), position + 1)
            if match[0].strip():
                found.append((match.span(), match.span(next((name for name in self._groups if match[name]), 0))))
        return found

    def _search(self, text: str, position: int, seconds: float) -> "regex.Match[str] | None":
        try:
            return self._pattern.search(text, position, timeout=max(seconds, 0))
        except TimeoutError:
            raise self._error("takes too long on this text; a repeat inside a repeat is the usual cause") from None

    def _error(self, cause: str) -> InputError:
        return InputError(f"the pattern {self.source!r:.100} {cause}")
