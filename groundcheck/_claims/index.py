"""One page, indexed once for every claim that cites it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import log

from .._model import rules
from .._model.document import Document
from .._model.match import Passage
from .._text.language import languages_of
from .._text.patterns import pattern
from .digit_groups import digit_groups_on
from .statement import Statement, head_keys, read_row, read_statement, row_keys
from .stretches import readable_text, stretches_of

# An index takes many times the memory of its text, and most of a second a megabyte.
MAX_INDEXED_CHARACTERS = 3_000_000
_CONTEXT = 80
_LONG_NAME = pattern(r"\b[A-Z][a-z]*+\.?+(?:(?:[ -](?:of |for |and |the |on ){0,2})?[A-Z][a-z]*+\.?+){1,7}")
_WORD = pattern(r"\b[^\W\d_]{2}")
_INITIAL = pattern(r"[A-Z]")


def indexed_part(document: Document) -> Document:
    """The document itself, or the first whole sentences of one that is too long to index."""
    if len(document.text) <= MAX_INDEXED_CHARACTERS:
        return document
    end = 1 + max(document.text.rfind(stop, 0, MAX_INDEXED_CHARACTERS) for stop in ("\n", ". ", "。"))
    spans = [span._replace(end=min(span.end, end)) for span in document.spans if span.start < end]
    return replace(document, text=document.text[:end], spans=spans)


class PassageIndex:
    """A page's stretches, numbered in order, and the keys of each."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = readable_text(document)
        self.languages = languages_of(document.without_hidden_text())
        self.language = self.languages[0] if self.languages else "en"
        self.stretches = list(stretches_of(document, self.text))
        self._statements: dict[int, Statement] = {}
        holders = defaultdict(list)
        for at, (_, _, row) in enumerate(self.stretches):
            for key in row_keys(self.text, row, self.language) if row else self.statement(at).find_keys():
                holders[key].append(at)
        self.holders: dict[str, list[int]] = dict(holders)

    @cached_property
    def initials(self) -> set[str]:
        """What the page's names would be as acronyms, such as "who" for World Health Organization."""
        runs = ["".join(_INITIAL.findall(name)).lower() for name in set(_LONG_NAME.findall(self.text))]
        return {run[start:end] for run in runs for start in range(len(run)) for end in range(start + 2, len(run) + 1)}

    @cached_property
    def digit_groups(self) -> set[str]:
        return digit_groups_on(self.text)

    def statement(self, at: int) -> Statement:
        if at not in self._statements:
            start, end, row = self.stretches[at]
            text, language = self.text, self.language
            self._statements[at] = read_row(text, row, language) if row else read_statement(text[start:end], language)
        return self._statements[at]

    def around(self, at: int) -> range:
        """A stretch, with the one before it and the one after."""
        return range(max(0, at - 1), min(at + 2, len(self.stretches)))

    def head_keys(self, head: str) -> frozenset[str]:
        return head_keys(head, self.language)

    def label_keys(self, at: int) -> frozenset[str]:
        """The keys of a row's first cell that has words, or else of its first. A sentence and a head have none."""
        row = self.stretches[at].row
        if not row or row.is_head:
            return frozenset()
        cells = [self.text[start:end] for start, end in row.spans]
        return self.head_keys(next(filter(_WORD.search, cells), cells[0]))

    def weight(self, key: str) -> float:
        """The fewer stretches have a key, the more it says about which one is meant."""
        return log(1 + (len(self.stretches) + 1) / (len(self.holders.get(key, ())) + 0.5))

    def passage(self, at: int, focus: int | None = None) -> Passage:
        """A stretch as the page has it. If hidden text divides it: the part at `focus`, or else the longest."""
        text = self.document.text
        parts = list(self._visible_parts(*self.stretches[at][:2]))
        start, end = max(parts, key=lambda part: (focus is not None and part[0] <= focus < part[1], part[1] - part[0]))
        shown = text[start:end]
        start, end = end - len(shown.lstrip()), start + len(shown.rstrip())
        before, after = max(0, start - _CONTEXT), end + _CONTEXT
        *_, (before, _) = self._visible_parts(before, start)
        _, after = next(self._visible_parts(end, after))
        part = self.document.part_at(start)
        return Passage(text[start:end], start, end, text[before:start], text[end:after], part.page, part.name or None)

    @cached_property
    def _hidden(self) -> list[tuple[int, int]]:
        merged: list[tuple[int, int]] = []
        for span in self.document.spans:
            if span.rule is rules.HIDDEN_DROPPED and (not merged or span.end > merged[-1][1]):
                merged.append((max(span.start, merged[-1][1] if merged else 0), span.end))
        return merged

    def _visible_parts(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        at = bisect_right(self._hidden, start, key=lambda hidden: hidden[1])
        while at < len(self._hidden) and self._hidden[at][0] < end:
            yield start, max(start, self._hidden[at][0])
            start, at = min(end, self._hidden[at][1]), at + 1
        yield start, end
