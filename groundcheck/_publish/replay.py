"""Runs a check again from what a bundle stores."""

import hashlib
from dataclasses import replace

from .._api.engine import Engine
from .._bundle.run import StoredRun
from .._check import Examiner, RunOptions
from .._check.examine import Examination, Job
from .._model.finding import Result
from .._sources import Sources


def replay(stored: StoredRun, examiner: Examiner | None = None) -> Result:
    """With no network and no cache."""
    options = RunOptions(links_only=stored.record.command == "links", previous=stored.record.previous)
    with Engine(replace(stored.config, offline=True), examiner) as engine:
        engine.snapshots = stored.pages
        return engine.run(stored.answers, Sources(stored.pages.supplied), options)


class RememberingExaminer(Examiner):
    """Serves a run and then its replay. The same quotes and claims are not sought twice in the very same response."""

    def __init__(self, examiner: Examiner) -> None:
        super().__init__()  # not `for_one_run`, since then small pages would not come to `examine`
        self.store, self.slots = examiner.store, examiner.slots
        self._examiner = examiner
        self._known: dict[Job, Examination] = {}

    async def examine(self, job: Job) -> Examination:
        digest = hashlib.sha256(job.snapshot.body).digest()  # in place of the page, which is not held in memory
        key = job._replace(snapshot=job.snapshot._replace(body=digest))
        if key not in self._known:
            self._known[key] = await self._examiner.examine(job)
        return self._known[key]
