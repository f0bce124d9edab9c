"""The options that several commands share, and the settings, sources and inputs that they name."""

import argparse
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from .._answers import inputs_in
from .._api.settings import config_of
from .._fetch import default_cache_dir
from .._model.config import CLAIM_MODES, Config
from .._model.inputs import Input, InputError
from .._sources import Sources, load_sources
from .baseline import read_baseline

_DEFAULT_ALLOWLIST = Path("allowlist.toml")


def add_cache_dir_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--cache-dir", type=Path, metavar="DIR", help="in place of the user's cache folder")


def add_fetch_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("fetching")
    group.add_argument("--allowlist", type=Path, metavar="FILE", help="default: allowlist.toml here, if there is one")
    group.add_argument("--allow", action="append", default=[], metavar="ENTRY", help="also allow this; may be repeated")
    group.add_argument("--offline", action="store_true", help="use supplied and cached pages; ask only --judge")
    group.add_argument("--refresh", action="store_true", help="fetch again what the cache holds")
    group.add_argument("--no-cache", action="store_true", help="neither read nor write the disk cache")
    add_cache_dir_option(group)


def add_check_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("sources")
    group.add_argument(
        "--sources",
        action="append",
        default=[],
        metavar="PATH",
        help="the pages that the agent saw: records, documents, a folder, a web archive or a bundle; may be repeated",
    )
    group.add_argument("--only-sources", action="store_true", help="fail any other URL as unretrieved; fetch nothing")
    group.add_argument("--trust-embedded", action="store_true", help="take page text inside a response as a source")
    help = "your own style of marker, read beside the usual ones; its first group is the key"
    group.add_argument("--marker-pattern", default="", metavar="REGEX", help=help)
    add_fetch_options(parser)
    group = parser.add_argument_group("policy")
    group.add_argument(
        "--accept", action="append", default=[], metavar="CODE[,CODE]", help="let these review codes pass"
    )
    group.add_argument("--baseline", type=Path, metavar="FILE", help="waive the findings that this file lists")
    help = "hold references against their records; tells doi.org, Crossref, DataCite and Europe PMC what is cited"
    group.add_argument("--references", action="store_true", help=help)
    help = "how strictly to hold cited sentences against their sources; the default, note, changes no outcome"
    group.add_argument("--claims", choices=CLAIM_MODES, help=help)
    help = "also have a model read each claim and its passages: an OpenAI-compatible endpoint"
    group.add_argument("--judge", metavar="URL", help=f"{help}, with any key in GROUNDCHECK_JUDGE_KEY")
    group.add_argument("--judge-model", default="", metavar="NAME", help="the model that --judge asks for")
    group.add_argument("--require-quotes", action="store_true", help="fail an answer in which no quotation was checked")
    help = "fail a quotation that has no citation; a figure that has none is for review"
    group.add_argument("--require-citations", action="store_true", help=help)
    help = "a link whose #:~:text= fragment is not on the page is for review"
    group.add_argument("--require-fragments", action="store_true", help=help)


def config_from(args: argparse.Namespace) -> Config:
    if args.offline and args.refresh:
        raise InputError("--offline and --refresh contradict each other")
    path = args.allowlist or (_DEFAULT_ALLOWLIST if _DEFAULT_ALLOWLIST.is_file() else None)
    config = replace(
        config_of(path, _listed(args.allow)),
        offline=args.offline,
        refresh=args.refresh,
        cache_dir=None if args.no_cache else args.cache_dir or default_cache_dir(),
    )
    if "accept" not in args:
        return config
    return replace(
        config,
        only_sources=args.only_sources,
        trust_embedded=args.trust_embedded,
        marker_pattern=args.marker_pattern,
        require_quotes=args.require_quotes,
        require_citations=args.require_citations,
        require_fragments=args.require_fragments,
        references=args.references or config.references,
        claims=args.claims or config.claims,
        judge=args.judge,
        judge_model=args.judge_model,
        accept=_listed(args.accept),
        baseline=read_baseline(args.baseline) if args.baseline else (),
    )


def sources_from(args: argparse.Namespace, answers: Sequence[Input] = ()) -> Sources:
    if args.sources.count("-") + sum(answer.name == "<stdin>" for answer in answers) > 1:
        raise InputError("standard input can be read only once")
    return load_sources([Input("<stdin>", Input.from_stdin().read()) if path == "-" else path for path in args.sources])


def inputs_from(paths: Sequence[str], sources: Sequence[str] = ()) -> list[Input]:
    """Files, the answers in folders, and `-` for standard input. A missing file is refused before any work.

    What a folder holds besides is among them, with its `skip`: so are the `sources` that lie in it.
    """
    if paths.count("-") > 1:
        raise InputError("standard input can be read only once")
    return [each for path in paths for each in _inputs_at(path, sources)]


def _inputs_at(given: str, sources: Sequence[str]) -> Iterator[Input]:
    path = Path(given)
    if given == "-":
        yield Input.from_stdin()
    elif path.is_dir():
        yield from inputs_in(path, partial(_other_use, {Path(source).resolve() for source in sources}))
    elif path.exists():
        yield Input.from_path(path)
    else:
        hint = "; to judge a URL, use 'groundcheck links'" if "://" in given else ""
        raise InputError(f"cannot read {given}: no such file or folder{hint}")


def _other_use(sources: set[Path], path: Path) -> str | None:
    from .._bundle.layout import holds_a_run

    if sources and path.resolve() in sources:
        return "it is given as a source"
    return "it is an evidence bundle" if holds_a_run(path) else None


def digest(written: str) -> str:
    """A manifest's SHA-256, as an option's value."""
    value = written.strip().lower().removeprefix("sha256:")
    if not re.fullmatch("[0-9a-f]{64}", value):
        raise argparse.ArgumentTypeError(f"{written!r:.80} is not a manifest's SHA-256 (64 hexadecimal digits)")
    return value


def require_extra(name: str, *modules: str) -> None:
    """Refuses, with the way to install it, unless each top-level module of the extra is there."""
    if not all(map(find_spec, modules)):
        remedy = f'in your clone of groundcheck, run: pip install ".[{name}]"'
        raise InputError(f'the "{name}" extra is not installed; {remedy}')


def _listed(values: Sequence[str]) -> list[str]:
    return [item.strip() for value in values for item in value.split(",") if item.strip()]
