"""One run: answers in, findings out in the same order, in bounded memory."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .._model.config import Config
from .._model.finding import Finding, Item, Result
from .._model.snapshot import Snapshots
from .._model.statuses import QuoteStatus
from .._sources import Sources
from .context import RunContext, RunOptions
from .examine import Examiner
from .plan import AnswerFile, PlannedAnswer, Planner
from .window import Window

_REFERENCES_AT_ONCE = 500


class CheckRun:
    def __init__(
        self, config: Config, web: Snapshots, examiner: Examiner, sources: Sources, options: RunOptions
    ) -> None:
        if options.previous and config.claims == "off":
            config = replace(config, claims=None)  # its claims tell whether a source now bears a sentence out
        self.context = RunContext(config, web, examiner)
        self._options = options
        self._planner = Planner(self.context, sources, options)
        self._carrier = None
        if (options.carries or options.previous) and not options.links_only:
            from .tries.carrier import Carrier  # late, since a run that prints text does without it

            self._carrier = Carrier(options.previous, self.context.waivers)
        self._open: list[Window] = []
        # The next window is read and started while one is written, if that keeps a network or workers busy.
        self._room = asyncio.Semaphore(1 if self.context.pages.work_alone else 2)
        self._findings: list[Finding] = []
        self._items: list[Item] = []
        self._checked = self._started = 0

    async def check(self, files: Iterable[AnswerFile]) -> Result:
        ledger, references = self._planner.ledger, self.context.references
        await self._check_windows(self._planner.windows(files))
        for start in range(0, len(ledger.references), _REFERENCES_AT_ONCE):
            assert references
            await self._write(await references.findings(ledger.references[start : start + _REFERENCES_AT_ONCE]))
        await self._write_evaded()
        carried = tuple(self._carrier.carried) if self._carrier else ()
        kind = "links" if self._options.links_only else "check"
        errors, reasons = tuple(ledger.errors), (*ledger.reasons, *ledger.quotes.unmet())
        findings, items = tuple(self._findings), tuple(self._items)
        return Result(findings, ledger.summary, errors, reasons, kind, items, tuple(ledger.drafts), carried)

    def close(self) -> None:
        self.context.web.close()

    async def _check_windows(self, windows: Iterator[list[PlannedAnswer]]) -> None:
        upcoming = asyncio.create_task(self._start_next(windows))
        try:
            while await upcoming:
                upcoming = asyncio.create_task(self._start_next(windows))
                await self._write_window(self._open[0])
                del self._open[0]
                self._room.release()
        finally:
            upcoming.cancel()
            await asyncio.gather(upcoming, return_exceptions=True)
            for unfinished in self._open:
                await unfinished.close()

    async def _start_next(self, windows: Iterator[list[PlannedAnswer]]) -> bool:
        """Returns whether there was one."""
        await self._room.acquire()
        if answers := await asyncio.to_thread(next, windows, None):
            self._started += sum(len(answer.citations) for answer in answers)
            self._open.append(Window(answers, self.context, self._count))
        return bool(answers)

    async def _write_window(self, window: Window) -> None:
        async for verdicts in window.findings():
            await self._write(verdicts)
        await window.close()
        if self._carrier:
            self._carrier.answers += window.answers
        if not self.context.references:  # whose verdicts come last
            await self._write_evaded()

    async def _write_evaded(self) -> None:
        if self._carrier and (evaded := await asyncio.to_thread(self._carrier.settle)):
            await self._write(evaded)
            self._carrier.verdicts.clear()

    async def _write(self, verdicts: list[Finding | Item]) -> None:
        """Counts them, and hands them to the sink or keeps them."""
        ledger = self._planner.ledger
        if done := ledger.resumed_after:
            verdicts = [each for each in verdicts if isinstance(each, Item) or int(each.citation_id[1:]) > done]
        if self._carrier:
            self._carrier.verdicts += verdicts
        for each in verdicts:
            if isinstance(each, Item):
                ledger.summary.add_item(each.kind, each.status, each.outcome, each.reasons)
                continue
            ledger.summary.add(each)
            if self.context.config.require_quotes and each.quote_status not in (None, QuoteStatus.UNCHECKED):
                ledger.quotes.met_by(int(each.citation_id[1:]))
        if self._options.sink:
            await asyncio.to_thread(self._options.sink, verdicts)
        else:
            self._findings += (each for each in verdicts if isinstance(each, Finding))
            self._items += (each for each in verdicts if isinstance(each, Item))

    def _count(self, citations: int) -> None:
        self._checked += citations
        if self._options.progress:
            self._options.progress(self._checked, self._started)
