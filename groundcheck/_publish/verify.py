"""Checks a bundle, offline and without changing it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from .._bundle import layout
from .._bundle.findings import stored_report
from .._bundle.folder import Folder, path_key
from .._bundle.layout import MANIFEST
from .._bundle.manifest import OUR_REFERENCES, Manifest, manifest_bytes, parse_manifest
from .._bundle.run import StoredRun
from .._bundle.schema import Damage, malformed
from .._model.finding import Result
from .._model.inputs import InputError
from .._model.statuses import Outcome
from .changes import changed_verdicts
from .derived import ANSWER_COLUMNS, derived_files, derived_paths
from .references import reference_faults
from .replay import replay
from .verification import BundleFault, Verification
from .versions import version_differences

# By suffix, what the start of a derived file holds.
_TRACES = {
    ".json": (b'"quotations_checked":', b'"kind": "publication"'),
    ".html": (b"<title>Citation check: ", b'<meta name="generator" content="groundcheck">'),
    ".md": (b"\ngenerator: groundcheck\n",),
    ".csv": (",".join(ANSWER_COLUMNS).encode(),),
}
_TRACE_BYTES = 16_000


def verify(path: Path, digest: str | None = None, *, derives: bool = True) -> Verification:
    """Raises `InputError` only if `path` is no folder, or if it is a bundle that needs a later release.

    `derives` is off only for a bundle whose files were derived from its replay a moment ago.
    """
    if not path.is_dir():
        raise InputError(f"cannot verify {path}: {'it is not a folder' if path.exists() else 'no such folder'}")
    folder, found = Folder(path), Verification(ours=layout.holds_a_run(path))
    # 1. The manifest, and whether it is the one that was meant.
    try:
        manifest = _read_manifest(folder, digest, found)
    except Damage as damage:
        found.add("manifest", [damage])
        return found
    found.add("manifest", manifest.faults)
    # 2. What any manifest promises.
    found.add("files", _raised(*(partial(folder.check, file) for file in manifest.files.values())))
    found.add("references", reference_faults(folder, manifest))
    # 3. What ours promise besides.
    if not manifest.has_known_version:
        _note_unknown_version(path, manifest, found)
    elif not found.ours:
        _note_traces(folder, manifest, found)
    elif (stored := _check_contents(folder, manifest, found)) and derives:
        # 4. The verdicts and every derived file, again.
        _check_derived(folder, manifest, stored, found)
    return found


def _raised(*checks: Callable[[], object]) -> Iterator[Damage]:
    for check in checks:
        try:
            check()
        except Damage as damage:
            yield damage


def _read_manifest(folder: Folder, digest: str | None, found: Verification) -> Manifest:
    content = manifest_bytes(folder)
    found.manifest_sha256 = layout.sha256_of(content)
    if digest:
        wrong = Damage("wrong_digest", MANIFEST, f"its SHA-256 digest is {found.manifest_sha256}, not {digest}")
        found.add("digest", [] if digest == found.manifest_sha256 else [wrong])
    manifest = parse_manifest(content)
    found.bundle_id, found.files = manifest.written.bundle_id, len(manifest.files)
    found.ours = found.ours or manifest.names_groundcheck
    return manifest


def _note_unknown_version(path: Path, manifest: Manifest, found: Verification) -> None:
    version = f"{manifest.written.manifest_version!r:.40}"
    message = f"manifest_version {version} is unknown; this release reads version {layout.FORMAT_VERSION}"
    if found.ours and found.outcome is Outcome.PASS:
        raise InputError(f"{path / MANIFEST}: {message}, and a later one may read it")
    found.add("manifest", [Damage("unknown_version", MANIFEST, message)], Outcome.REVIEW)


def _note_traces(folder: Folder, manifest: Manifest, found: Verification) -> None:
    """Taking away all that marks a bundle as ours must not earn its reports a pass on hashes alone."""
    message = "it looks like groundcheck's output, but the answers and pages to derive it from again are not here"
    for path in manifest.files:
        if traces := _TRACES.get(Path(path).suffix.lower()):
            with suppress(Damage):
                start = folder.read_at_most(path, _TRACE_BYTES)
                if any(trace in start for trace in traces):
                    found.errors.append(BundleFault("derived", "not_derived", Outcome.REVIEW, path, message))


def _check_contents(folder: Folder, manifest: Manifest, found: Verification) -> StoredRun | None:
    """The stored run, if it is sound enough to replay."""
    found.add("contents", _unlisted(folder, manifest))
    try:
        found.other_versions, found.replaces = version_differences(manifest.versions), manifest.replaces
        stored = StoredRun(folder, manifest)
    except Damage as damage:
        found.add("contents", [damage])
        return None
    found.command = stored.record.command
    derived = derived_paths(stored)
    extra = sorted(manifest.files.keys() - stored.paths - set(derived))
    found.add("contents", (Damage("extra_file", path, "it is listed, but is no part of this run") for path in extra))
    found.add("contents", _raised(manifest.require_own_id, *(partial(manifest.listed, path) for path in derived)))
    if manifest.references != OUR_REFERENCES:
        found.add("contents", [malformed(MANIFEST, "", "its references are not those of a groundcheck bundle")])
    return None if any(fault.file in stored.paths for fault in found.errors) else stored


def _unlisted(folder: Folder, manifest: Manifest) -> Iterator[Damage]:
    paths = folder.paths()
    # Some file systems hand a name back in another Unicode form.
    respelt = {path_key(path) for path in manifest.files.keys() - set(paths)}
    for path in paths:
        if path != MANIFEST and path not in manifest.files and path_key(path) not in respelt:
            yield Damage("unlisted_file", path, "an unlisted file: the manifest does not name it")


def _check_derived(folder: Folder, manifest: Manifest, stored: StoredRun, found: Verification) -> None:
    try:
        found.result = result = replay(stored)
        faults = list(_differences(manifest, stored, result))
    except Damage as damage:
        found.add("derived", [damage])
        return
    except (ValueError, LookupError, RuntimeError) as error:
        # Well-formed records can still tell of a response that no fetch could have had.
        faults = [Damage("not_replayable", layout.RUN, f"the run cannot be repeated: {error}")]
    if faults and found.result:
        with suppress(Damage):  # a report that cannot be read is among the faults
            found.changed = changed_verdicts(stored_report(folder, manifest), found.result)
    found.add("derived", faults, Outcome.REVIEW if found.other_versions else Outcome.FAIL)


def _differences(manifest: Manifest, stored: StoredRun, result: Result) -> Iterator[Damage]:
    if stored.record.base_url and result.outcome is not Outcome.PASS:
        yield Damage("not_publishable", layout.RUN, f"it was published, but its check comes out as {result.outcome}")
    for path, content in derived_files(stored, result):
        if path in manifest.files and manifest.files[path].sha256 != layout.sha256_of(content):
            yield Damage("derived_differs", path, "it differs from what the stored answers and pages give")
