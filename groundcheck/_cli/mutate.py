"""Test that a gate passes honest quotes and refuses altered ones. Uses no network."""

import argparse
from itertools import chain
from pathlib import Path

from .._audit.mutation.account import account_of
from .._audit.mutation.cases import case_files, cases_from_pages, default_cases, read_case
from .._audit.mutation.run import run_mutation
from .._audit.pages import PAGE_SUFFIXES, page_files
from .._audit.user_code import UserFunction, file_of
from .._model.inputs import InputError
from .audit import add_timeout_option
from .output import add_output_options, finish, refuse_to_overwrite


def configure(parser: argparse.ArgumentParser) -> None:
    about_cases = "TOML cases; by default mutation_cases/, or else groundcheck's own"
    parser.add_argument("cases", nargs="?", type=Path, metavar="DIR", help=about_cases)
    parser.add_argument("--gate", metavar="MODULE:FUNCTION", help="test your own gate: (html, quote) -> bool")
    about_pages = "derive cases from these HTML, text or PDF files, or folders of them"
    parser.add_argument("--pages", nargs="+", action="extend", default=[], metavar="PATH", help=about_pages)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed gives other mutants")
    parser.add_argument("--samples", type=int, default=5, metavar="N", help="quotes for each page and operator (5)")
    add_timeout_option(parser)
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.samples <= 1_000_000:
        raise InputError("--samples must be from 0 to 1,000,000")
    folder, is_built_in = (args.cases, False) if args.cases or args.pages else default_cases()
    files, pages = case_files(folder) if folder else [], page_files(args.pages, PAGE_SUFFIXES)
    refuse_to_overwrite(args.output, [*files, *pages, file_of(args.gate)])
    gate = UserFunction(args.gate, args.timeout) if args.gate is not None else None
    stated = [read_case(file) for file in files]  # a bad one is refused before any work
    report = run_mutation(chain(stated, cases_from_pages(pages)), gate, args.seed, args.samples)
    notes = ["there is no mutation_cases/ here, so groundcheck's own cases were used"] if is_built_in else []
    return finish(args, report, account_of(report, notes))
