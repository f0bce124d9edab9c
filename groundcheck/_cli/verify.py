"""Check an evidence bundle, offline and without changing it: its files, and that its verdicts follow from them."""

import argparse
import platform
import sys
from datetime import UTC, datetime
from pathlib import Path

from .._bundle.layout import sha256_of
from .._model.inputs import InputError
from .._model.report import envelope
from .._model.version import __version__
from .._publish.account import account_of
from .._publish.refetch import refetch
from .._publish.verification import Verification
from .._publish.verify import verify
from .._text.json_writing import json_text
from .options import add_fetch_options, config_from, digest
from .output import add_output_options, exit_code, finish, is_file, refuse_to_share, write


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="DIR", help="a folder with a manifest.json")
    parser.add_argument("--digest", type=digest, metavar="SHA256", help="the SHA-256 that the manifest must have")
    parser.add_argument("--report", type=Path, metavar="FILE", help="also write the JSON report here")
    parser.add_argument("--receipt", type=Path, metavar="FILE", help="record the command, interpreter and time here")
    help = "tell which quotes the live pages still hold, under your allowlist and with no cache"
    parser.add_argument("--refetch", action="store_true", help=help)
    add_fetch_options(parser)
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    _refuse_misuse(args)
    config = config_from(args) if args.refetch else None
    found = verify(args.bundle, args.digest)
    if config and found.result:
        refetch(found, found.result, config)
    if args.report:
        write(args.report, found.to_json())
    if args.receipt:
        write(args.receipt, _receipt(found))
    if "-" in (str(args.report), str(args.receipt)):
        return exit_code(args, found.outcome)
    return finish(args, found, account_of(found))


def _refuse_misuse(args: argparse.Namespace) -> None:
    if args.refetch and args.offline:
        raise InputError("--refetch and --offline contradict each other")
    written = [args.report, args.receipt, args.output]
    refuse_to_share(written, "--report, --receipt and -o")
    for path in written:
        if is_file(path) and path.resolve().is_relative_to(args.bundle.resolve()):
            raise InputError(f"{path} is inside the bundle, which verify never changes; name a file outside it")


def _receipt(found: Verification) -> str:
    """All that differs from one run to the next, which is why the report leaves it out."""
    about = {
        "command": ["groundcheck", *sys.argv[1:]],
        "groundcheck": __version__,
        "interpreter": f"{platform.python_implementation()} {platform.python_version()}",
        "executable": sys.executable,
        "verified_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "manifest_sha256": found.manifest_sha256,
        "report_sha256": sha256_of(found.to_json().encode()),
    }
    return json_text(envelope("receipt", found.outcome) | about)
