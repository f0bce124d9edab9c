"""Finds a sentence in an extractor's output, and names each difference."""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from ..witness.pieces import PieceKind, text_of
from ..witness.reading import letters
from .causes import Cause
from .extracted import Extracted, folded_words, squeezed
from .intruders import cause_of_intruder, reach_of
from .outline import MarkupGap, Outline

_MAX_PLACES = 30
_OF_SPACING = (Cause.GLUED_BLOCKS, Cause.PADDED_BRACKETS, Cause.SPLIT_WORDS)
_TEX_SIGNS = re.compile(r"[\\$]")


class Misreading(NamedTuple):
    cause: Cause
    gap: int  # the nearest
    position: int | None = None  # in the output
    length: int = 0


class Aligner:
    def __init__(self, output: Extracted, page_text: str) -> None:
        self.output = output
        self._text = output.text
        self._page_text = page_text  # squeezed
        self._cursor = 0

    def faults(self, outline: Outline) -> list[Misreading]:
        """At the place where the sentence fits best."""
        longest = max(enumerate(run.squeezed for run in outline.runs), key=lambda run: len(run[1]))
        places = (
            (anchor, position)
            for anchor, sought in dict.fromkeys([outline.longest_stretch(), longest])
            for position in islice(self._places(sought), _MAX_PLACES)
        )
        best: list[Misreading] | None = None
        for anchor, position in places:
            faults = self._faults_at(outline, anchor, position)
            if best is None or _badness(faults) < _badness(best):
                best = faults
                if not _badness(faults)[0]:
                    self._cursor = position
            if not faults:
                break
        return [Misreading(Cause.LOST_TEXT, longest[0] - 1)] if best is None else best

    def _places(self, sought: str) -> Iterator[int]:
        """From the last sentence on, where the next one most likely is; then from the top."""
        cursor = self._cursor
        for start, end in ((cursor, len(self._text)), (0, cursor + len(sought) - 1)):
            position = self._text.find(sought, start, end)
            while position >= 0:
                yield position
                position = self._text.find(sought, position + 1, end)

    def _faults_at(self, outline: Outline, anchor: int, position: int) -> list[Misreading]:
        runs, gaps = outline.runs, outline.gaps
        starts = {anchor: position}
        for index in [*range(anchor + 1, len(runs)), *reversed(range(anchor))]:
            forward = index > anchor
            gap = index - 1 if forward else index
            edge = starts[gap] + len(runs[gap].squeezed) if forward else starts[index + 1]
            start = self._next_run(runs[index].squeezed, gaps[gap], edge, forward=forward)
            if start is None:
                return [Misreading(Cause.LOST_TEXT, gap, edge)]
            starts[index] = start
        faults = list(self._glued_to_neighbours(outline, starts[0], starts[len(gaps)]))
        for index, run in enumerate(runs[:-1]):
            faults += self._spacing_faults(run.text, starts[index], index - 1)
            faults += self._gap_faults(outline, index, starts[index] + len(run.squeezed), starts[index + 1])
        if any(fault.cause is Cause.RAW_TEX for fault in faults):
            # A comma inside one swollen formula may have been taken for the comma after it, which shortens it.
            return [fault for fault in faults if fault.cause is not Cause.LOST_TEXT]
        return faults

    def _next_run(self, run: str, gap: MarkupGap, edge: int, *, forward: bool) -> int | None:
        """Where the run starts, across the gap from `edge`."""
        text = self._text
        for filler in gap.likely_contents():
            if forward and text.startswith(filler + run, edge):
                return edge + len(filler)
            if not forward and text.endswith(run + filler, 0, edge):
                return edge - len(filler) - len(run)
        reach = reach_of(gap) + len(run)
        low, high = (edge, min(len(text), edge + reach)) if forward else (max(0, edge - reach), edge)
        nearest = start = text.find(run, low, high) if forward else text.rfind(run, low, high)
        # A short run, such as a comma, may also occur inside the formula.
        while start >= 0 and gap.has(PieceKind.FORMULA):
            if _is_same_formula(text[edge:start] if forward else text[start + len(run) : edge], gap):
                return start
            start = text.find(run, start + 1, high) if forward else text.rfind(run, low, start + len(run) - 1)
        return nearest if nearest >= 0 else None

    def _gap_faults(self, outline: Outline, index: int, start: int, end: int) -> list[Misreading]:
        gap, found = outline.gaps[index], self._text[start:end]
        fitting = [written for filler, written in gap.fillers if filler == found]
        opens, closes = index == 0, index == len(outline.gaps) - 1
        if closes and not found and self._text.startswith("&", end):
            decoded = html.unescape(self._text[end : end + reach_of(gap)])
            if any(filler and decoded.startswith(filler) for filler, _ in gap.fillers):
                return [Misreading(Cause.UNDECODED_ENTITIES, index, end)]  # and not a dropped closing footnote
        if not fitting:
            if (opens or closes) and gap.has(PieceKind.FORMULA):
                return []  # with no words beyond it, there is no telling where it ends
            if gap.has(PieceKind.FORMULA) and _is_same_formula(found, gap):
                return []
            return [Misreading(cause_of_intruder(found, gap, self._page_text), index, start, end - start)]
        if gap.has(PieceKind.FORMULA, PieceKind.DOUBTFUL, PieceKind.HIDDEN, PieceKind.OPTIONAL) or (
            found and gap.has(PieceKind.BREAK)
        ):
            return []
        edges = {start, end} - {start if opens else -1, end if closes else -1}
        return min((self._spacing_faults(written, start, index, edges) for written in fitting), key=len)

    def _spacing_faults(self, written: str, start: int, gap: int, edges: set[int] | None = None) -> list[Misreading]:
        """Compares the spaces inside `written`, and at those of its `edges` that are given."""
        offsets = list(accumulate(map(len, folded_words(f"\0{written}\0")), initial=start - 1))
        end, edges = offsets[-1] - 1, edges or set()
        expected = {position for position in offsets[1:-1] if start < position < end or position in edges}
        actual = self.output.spaces_in(start, end) | set(filter(self.output.has_space_at, edges))
        faults = [Misreading(Cause.GLUED_BLOCKS, gap, position) for position in sorted(expected - actual)]
        for position in sorted(actual - expected):
            in_a_word = all(map(_is_letter, self._text[position - 1 : position + 1]))
            faults.append(Misreading(Cause.SPLIT_WORDS if in_a_word else Cause.PADDED_BRACKETS, gap, position))
        return faults

    def _glued_to_neighbours(self, outline: Outline, start: int, end: int) -> Iterator[Misreading]:
        before, after = (
            squeezed(text_of(side)) for side in (outline.sentence.block_before, outline.sentence.block_after)
        )
        if after and self._text.startswith(after, end) and not self.output.has_space_at(end):
            yield Misreading(Cause.GLUED_BLOCKS, len(outline.gaps) - 1, end)
        if before and self._text.endswith(before, 0, start) and not self.output.has_space_at(start):
            yield Misreading(Cause.GLUED_BLOCKS, 0, start)


def _is_letter(char: str) -> bool:
    return char.isalnum() or unicodedata.category(char)[0] == "M"


def _is_same_formula(found: str, gap: MarkupGap) -> bool:
    """Extractors write fractions and exponents with signs of their own."""
    return any(
        letters(found) == letters(filler) and set(_TEX_SIGNS.findall(found)) <= set(filler) and (found or not filler)
        for filler, _ in gap.fillers
    )


def _badness(faults: list[Misreading]) -> tuple[bool, int, int]:
    """Where only spaces differ, it is surely the right place."""
    is_lost = any(fault.cause is Cause.LOST_TEXT for fault in faults)
    return is_lost, sum(fault.cause not in _OF_SPACING for fault in faults), len(faults)
