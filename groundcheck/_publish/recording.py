"""Records a run as a bundle."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from .._answers import self_contained
from .._bundle import layout
from .._bundle.folder import Folder
from .._bundle.manifest import manifest_of, parse_manifest
from .._bundle.pages import PageWriter
from .._bundle.run import RunRecord, StoredAnswer, StoredRun, StoredSettings
from .._bundle.staging import Staging
from .._check import Examiner
from .._model.config import Config
from .._model.finding import FailedWords, Result
from .._model.inputs import Input, InputError
from .._model.snapshot import Request, Snapshot, Snapshots
from .._model.statuses import Outcome
from .._render import render
from .._sources import Sources
from .derived import derived_files, derived_paths
from .replay import replay
from .verify import verify
from .versions import our_versions

# No verdict reads these, and they change while a page does not.
_CACHE_HEADERS = ("cache-control", "etag", "last-modified")


class BundleOptions(NamedTuple):
    destination: Path
    replaces: str | None = None
    links_only: bool = False
    base_url: str | None = None  # publish the answers there
    previous: tuple[FailedWords, ...] = ()

    @property
    def command(self) -> Literal["check", "links", "publish"]:
        if self.base_url:
            return "publish"
        return "links" if self.links_only else "check"


@contextmanager
def recording_of(inputs: Sequence[Input], config: Config, options: BundleOptions) -> Iterator["Recording"]:
    """Check its `answers` through its `recorder`, then `seal` it. Unsealed, it leaves nothing behind."""
    staging = Staging(options.destination)
    try:
        yield Recording(staging, inputs, config, options)
    finally:
        staging.discard()


class Recording:
    """A bundle that is being written while its run goes on."""

    def __init__(self, staging: Staging, inputs: Sequence[Input], config: Config, options: BundleOptions) -> None:
        self._staging = staging
        self._replaces = options.replaces
        self._pages = PageWriter(staging)
        # The run reads these copies, so that it checks the very bytes that are kept, from a pipe too.
        self.answers: list[Input] = []
        stored = [
            self._store(replace(self_contained(each), in_folder=each.in_folder, skip=each.skip)) for each in inputs
        ]
        self._run = RunRecord(
            command=options.command,
            base_url=options.base_url,
            answers=stored,
            settings=StoredSettings.of(config),
            previous=options.previous,
        )

    def _store(self, answer: Input) -> StoredAnswer:
        sha256 = self._staging.store(answer.read(), layout.answer_path)
        self.answers.append(replace(answer, content=self._staging.root / layout.answer_path(sha256)))
        attached = tuple((name, self._staging.store(content, layout.answer_path)) for name, content in answer.attached)
        return StoredAnswer(answer.name, sha256, attached, answer.in_folder, answer.skip)

    def recorder(self, web: Snapshots) -> Snapshots:
        """Asks `web`, and keeps each of its replies."""
        return _Recorder(web, self._pages, is_published=bool(self._run.base_url))

    def seal(self, result: Result, sources: Sources, examiner: Examiner) -> str:
        """Puts the bundle in its place, and returns its manifest's SHA-256.

        The other files are derived as `verify` derives them, from a replay of the stored ones. So it is enough that
        the replay reports what the run did, and they need not be derived a second time.
        """
        staging, versions = self._staging, our_versions()
        self._run.write(staging)
        self._pages.finish(sources.export())
        try:
            stored = StoredRun(Folder(staging.root), parse_manifest(manifest_of(staging, versions, self._replaces)))
            replayed = replay(stored, examiner)
        except (ValueError, LookupError, RuntimeError) as error:
            raise _unverified(layout.RUN, f"the run cannot be repeated: {error}") from None
        if stored.record.base_url and replayed.outcome is not Outcome.PASS:
            raise _unverified(layout.RUN, f"its check comes out as {replayed.outcome}")
        for path, content in derived_files(stored, replayed):
            staging.write(path, content)
        report = staging.files[derived_paths(stored)[0]]
        if report.sha256 != layout.sha256_of(render(result, "json").encode()):
            raise _unverified(report.path, "it differs from what the stored answers and pages give")
        staging.write(layout.MANIFEST, manifest_of(staging, versions, self._replaces))
        if faults := verify(staging.root, derives=False).errors:
            raise _unverified(faults[0].file, faults[0].message)
        staging.commit()
        return staging.files[layout.MANIFEST].sha256


def _unverified(file: str, message: str) -> InputError:
    return InputError(f"no bundle was written, since it did not verify: {file}: {message}")


class _Recorder(NamedTuple):
    web: Snapshots
    pages: PageWriter
    is_published: bool

    async def get(self, request: Request) -> Snapshot:
        snapshot = await self.web.get(request)
        if self.is_published:
            # Published bytes depend on the input alone, and when a page was fetched is not input.
            headers = tuple(header for header in snapshot.headers if header[0] not in _CACHE_HEADERS)
            snapshot = snapshot._replace(retrieved_at=None, headers=headers)
        await asyncio.to_thread(self.pages.add, request, snapshot)
        return snapshot
