"""The run that `check`, `links` and `publish` share: its options, its bundle and its fixes."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from .._api.engine import Engine
from .._batch import Resumed, shared_out
from .._check import RunOptions
from .._model.finding import FailedWords
from .._model.inputs import Input, InputError
from .._model.statuses import Outcome
from .._render import FORMATS
from .._text.display import plain
from .options import add_check_options, config_from, digest, require_extra, sources_from
from .output import add_output_options, exit_code, is_file, refuse_to_overwrite, refuse_to_share, tell, write
from .results import ResultWriter


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add_shared_options(parser)
    group = parser.add_argument_group("evidence")
    group.add_argument("--bundle", type=Path, metavar="DIR", help="record the run in this new folder, for 'verify'")
    add_replaces_option(group)


def add_replaces_option(parser: "argparse._ActionsContainer") -> None:
    help = "the manifest's SHA-256 of the bundle that this one corrects"
    parser.add_argument("--replaces", type=digest, metavar="DIGEST", help=help)


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    add_check_options(parser)
    add_output_options(parser, FORMATS)
    help = "write this format to FILE too; may be repeated"
    parser.add_argument("--also", nargs=2, action="append", default=[], metavar=("FORMAT", "FILE"), help=help)
    parser.add_argument("--write-baseline", type=Path, metavar="FILE", help="list what does not pass, for --baseline")
    group = parser.add_argument_group("large runs")
    group.add_argument("--jobs", type=int, default=1, metavar="N", help="read, extract and match in N processes")
    group.add_argument("--scheduler", metavar="ADDRESS", help="extract and match on this Dask cluster")
    group.add_argument("--resume", action="store_true", help="go on from the findings in -o FILE (--format jsonl)")


def run_check(
    args: argparse.Namespace,
    inputs: Sequence[Input],
    *,
    links_only: bool = False,
    base_url: str | None = None,
    previous: tuple[FailedWords, ...] = (),
) -> int:
    """With a `base_url`, the bundle holds the published reports, and is written only if they pass."""
    _refuse_misuse(args)
    _refuse_bad_outputs(args, inputs)
    config, sources = config_from(args), sources_from(args, inputs)
    formats = {args.format, *(format for format, _ in args.also)}
    if config.claims is None and formats == {"jsonl"} and not args.bundle:
        config = replace(config, claims="off")  # nothing would show them
    shows_fixes = "sarif" in formats and not links_only and not base_url
    if shows_fixes:
        inputs = list(map(_rereadable, inputs))
    recording = sealed = None
    with ResultWriter(args) as writer:
        with ExitStack() as stack:
            if args.bundle:
                from .._publish.recording import BundleOptions, recording_of

                bundle = BundleOptions(args.bundle, args.replaces, links_only, base_url, previous)
                recording = stack.enter_context(recording_of(inputs, config, bundle))
                inputs = recording.answers
            if base_url:
                from .._publish.siblings import with_siblings

                sources = with_siblings(sources, inputs, base_url)
            earlier = stack.enter_context(Resumed(args.output)) if args.resume else None
            files, examiner = stack.enter_context(shared_out(inputs, config, sources, args.jobs, args.scheduler))
            if recording:
                from .._publish.replay import RememberingExaminer

                examiner = RememberingExaminer(examiner)  # so that the replay in `seal` costs far less than the run
            stack.callback(writer.bar.clear)
            engine = stack.enter_context(Engine(config, examiner))
            if shows_fixes:
                from .._api.recent import Recent

                engine.snapshots = Recent(engine.snapshots)
            web = engine.snapshots
            if recording:
                engine.snapshots = recording.recorder(web)
            keeps_drafts = "html" in formats or recording is not None or shows_fixes
            carries = "json" in formats or recording is not None
            sink = writer.stream if args.format == "jsonl" else None
            options = RunOptions(links_only, sink, writer.bar.update, earlier, keeps_drafts, previous, carries)
            result = engine.wait(engine.check(files, sources, options))
            if shows_fixes and result.summary.citations:
                from .._mend.fix import fixes_for

                engine.snapshots = web  # what the second check reads is no part of a bundle
                fixes = fixes_for(inputs, writer.whole(result), lambda mended: engine.run([mended], sources))
                result = replace(result, fixes=fixes)
            may_seal = base_url is None or result.outcome is Outcome.PASS
            if recording and may_seal:
                sealed = recording.seal(writer.whole(result), sources, examiner)
        writer.finish(result)
    if recording:
        _write_digest(args, sealed)
    if args.write_baseline:
        writer.write_baseline(result)
    return exit_code(args, result.outcome, broken_input=bool(result.errors))


def _rereadable(answer: Input) -> Input:
    is_pipe = not isinstance(answer.content, Path) or not answer.content.is_file()
    return replace(answer, content=answer.read()) if is_pipe else answer


def _refuse_misuse(args: argparse.Namespace) -> None:
    if args.jobs < 1:
        raise InputError("--jobs must be 1 or more")
    if args.scheduler and args.jobs > 1:
        raise InputError("give --jobs or --scheduler, not both")
    if args.scheduler:
        require_extra("dask", "distributed")
    if args.resume and (args.format != "jsonl" or not is_file(args.output)):
        raise InputError("--resume needs --format jsonl and -o FILE")
    whole = {"--write-baseline needs": args.write_baseline, "--also needs": args.also, "a bundle records": args.bundle}
    for what, is_given in whole.items():
        if args.resume and is_given:
            raise InputError(f"{what} a whole run, so it cannot go with --resume")
    for format, _ in args.also:
        if format not in FORMATS:
            raise InputError(f"--also: unknown format {format!r}; the formats are {', '.join(FORMATS)}")
    if args.replaces and not args.bundle:
        raise InputError("--replaces needs --bundle")


def _refuse_bad_outputs(args: argparse.Namespace, inputs: Sequence[Input]) -> None:
    read = [*inputs, *args.sources, args.allowlist, *getattr(args, "bibliography", ())]
    outputs = [args.output, *(Path(path) for _, path in args.also)]
    for path in outputs:
        refuse_to_overwrite(path, [*read, args.baseline])
    refuse_to_overwrite(args.write_baseline, read)
    files = [path for path in (*outputs, args.write_baseline) if is_file(path)]
    refuse_to_share([path for path in files if not path.is_char_device()], "-o, --also and --write-baseline")
    for path in files:
        if args.bundle and path.resolve().is_relative_to(args.bundle.resolve()):
            raise InputError(f"cannot write {path}: the bundle goes there, and holds only its own files")
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: its folder does not exist")


def _write_digest(args: argparse.Namespace, sealed: str | None) -> None:
    if sealed is None:
        tell("nothing was published, because the check did not pass")
        return
    # Standard output is kept clean where a program may be reading it.
    is_free = args.format == "text" or is_file(args.output)
    line = f"wrote {plain(str(args.bundle))}; keep its manifest's SHA-256 elsewhere: {sealed}"
    if is_free:
        write(None, f"{line}\n")
    else:
        tell(line)
