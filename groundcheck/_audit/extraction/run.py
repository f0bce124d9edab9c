"""Runs an extractor over pages, and groups what it loses and what it lets in by cause."""

import html
from collections.abc import Iterable
from functools import cached_property
from math import ceil

from ..._model.document import UnreadableError
from ..._model.inputs import Input, InputError, Place
from ..._text.markdown_syntax import ENTITY
from ..pages import SavedPage, read_page
from ..user_code import CallError, NoAnswerError
from . import excerpts
from .alignment import Aligner, Misreading
from .causes import Cause
from .extracted import Extracted, squeezed
from .extractors import Extractor
from .leaks import leaks
from .outline import Outline, outline_of
from .report import AuditReport, Example, PageTally

MAX_SENTENCES = 5_000


def run_audit(files: Iterable[Input], extractor: Extractor, *, strict: bool = False) -> AuditReport:
    """A page on which the extractor fails is a finding. With `strict`, warnings are findings too."""
    report = AuditReport(strict)
    unanswered: list[NoAnswerError] = []
    for page in map(_html_page, files):
        outlines = _outlines(page, report.notes)
        tally = PageTally(page.name, len(outlines))
        report.pages.append(tally)
        try:
            output = extractor(page.name, page.source)
        except CallError as error:
            tally.refused, tally.error = len(outlines), str(error)
            report.group(Cause.EXTRACTOR_FAILED).refused += tally.refused
            report.group(Cause.EXTRACTOR_FAILED).show(Example(page.name, None, "", tally.error))
            if isinstance(error, NoAnswerError):
                unanswered.append(error)
        else:
            audit = _PageAudit(page, output, report)
            tally.refused = sum(map(audit.is_refused, outlines))
            tally.leaks = audit.count_leaks()
    if unanswered and len(unanswered) == len(report.pages):
        raise unanswered[0]
    return report


def _html_page(file: Input) -> SavedPage:
    try:
        page = read_page(file, "text/html")
    except UnreadableError as error:
        raise InputError(str(error), Place(file.name)) from None
    if page.document.kind != "html" or "\0" in page.source[:512]:
        raise InputError("this is not HTML, which is what an extractor is given", Place(file.name))
    return page


def _outlines(page: SavedPage, notes: list[str]) -> list[Outline]:
    sentences = page.reading.sentences
    step = ceil(len(sentences) / MAX_SENTENCES) or 1
    if step > 1:
        notes.append(f"{page.name} has {len(sentences):,} sentences; one in {step} was tried")
    elif not sentences:
        notes.append(f"{page.name} has no sentence to quote")
    return list(filter(None, map(outline_of, sentences[::step])))


class _PageAudit:
    """Holds one output against its page, and adds what it finds to the report's groups."""

    def __init__(self, page: SavedPage, output: str, report: AuditReport) -> None:
        self._page = page
        self._output = output
        self._report = report
        self._page_text = squeezed(page.reading.text())
        self._aligner = Aligner(Extracted(output), self._page_text)

    @cached_property
    def _decoded(self) -> Aligner | None:
        decoded = html.unescape(self._output)
        return Aligner(Extracted(decoded), self._page_text) if decoded != self._output else None

    def count_leaks(self) -> int:
        """Of those that fail the audit."""
        output = self._aligner.output
        found = list(leaks(self._page.reading, output))
        for cause, markup, position in found:
            group = self._report.group(cause)
            group.leaks += 1
            group.show(Example(self._page.name, None, markup, output.around(position)))
        return sum(self._report.fails_on(leak.cause) for leak in found)

    def is_refused(self, outline: Outline) -> bool:
        as_given = self._aligner.faults(outline)
        found = [(fault, self._aligner) for fault in as_given]
        if as_given and self._decoded:
            decoded = self._decoded.faults(outline)
            if cured := {fault.cause for fault in as_given} - {fault.cause for fault in decoded}:
                first = next(fault for fault in as_given if fault.cause in cured)
                if not any(fault.cause is Cause.LOST_TEXT for fault in decoded):
                    found = [(first._replace(cause=Cause.UNDECODED_ENTITIES), self._aligner)]
                    found += [(fault, self._decoded) for fault in decoded]
        for fault, aligner in {fault.cause: (fault, aligner) for fault, aligner in reversed(found)}.values():
            group = self._report.group(fault.cause)
            group.refused += 1
            if group.has_room_for(outline.sentence.text):
                group.show(self._example(outline, fault, aligner.output))
        return bool(found)

    def _example(self, outline: Outline, fault: Misreading, output: Extracted) -> Example:
        excerpt = excerpts.of_gap(outline, fault.gap)
        extracted = None if fault.position is None else output.around(fault.position, fault.length)
        if fault.cause is Cause.UNDECODED_ENTITIES:
            extracted = _undecoded(self._output, outline.sentence.text) or extracted
            excerpt = excerpts.of_entity(self._page.source, extracted or "") or excerpt
        elif fault.cause is Cause.GLUED_BLOCKS:
            excerpt = excerpts.of_block_edge(outline, fault.gap) or excerpt
        return Example(self._page.name, outline.sentence.text, excerpt, extracted)


def _undecoded(output: str, sentence: str) -> str | None:
    """The words around a reference that lies in this sentence."""
    sought = squeezed(sentence)
    for entity in ENTITY.finditer(output):
        before, after = output[max(0, entity.start() - 40) : entity.start()], output[entity.end() : entity.end() + 40]
        char = html.unescape(entity[0])
        sides = (html.unescape(before)[-12:] + char, char + html.unescape(after)[:12])
        if any(len(side := squeezed(each)) > 6 and side in sought for each in sides):
            return " ".join((before + entity[0] + after).split())
    return None
