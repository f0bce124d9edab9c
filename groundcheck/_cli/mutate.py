"""Test that a gate passes honest quotes and refuses altered ones. Uses no network."""

import argparse
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from .._audit.mutation import (
    MutationReport,
    Tally,
    Trial,
    case_files,
    cases_from_files,
    cases_from_pages,
    default_cases,
    run_mutation,
)
from .._audit.pages import PAGE_SUFFIXES, page_files
from .._audit.user_code import UserFunction
from .._model.inputs import InputError
from .._model.statuses import Outcome
from .._render import json_text
from .._render.wording import count
from .audit import add_timeout_option, paths_of
from .blocks import block, page
from .output import add_output_options, exit_code, refuse_to_overwrite, wants_colour, write_output

_REQUIREMENTS = {Outcome.PASS: "must pass", Outcome.REVIEW: "must not pass", Outcome.FAIL: "must fail"}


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
    refuse_to_overwrite(args.output, paths_of([*files, *pages]))
    gate = UserFunction(args.gate, args.timeout) if args.gate is not None else None
    report = run_mutation(chain(cases_from_files(files), cases_from_pages(pages)), gate, args.seed, args.samples)
    notes = ["there is no mutation_cases/ here, so groundcheck's own cases were used"] if is_built_in else []
    write_output(
        args, json_text(report.as_dict()) if args.format == "json" else _text(report, notes, wants_colour(args))
    )
    return exit_code(args, report.outcome)


def _text(report: MutationReport, notes: list[str], colour: bool) -> str:
    mistakes = [_mistake(trial, colour) for trial in (*report.refused, *report.surviving)]
    tables = [_table("honest quotes", "refused", report.honest), _table("mutants", "surviving", report.mutants)]
    notes = [*notes, *(f"skipped {name}: {reason}" for name, reason in report.skipped)]
    tally = report.summary
    summary = (
        f"{count(report.cases, 'case')}, seed {report.seed}: "
        f"{tally['refused']:,} of {count(tally['honest'], 'honest quote')} refused, "
        f"{tally['surviving']:,} of {count(tally['mutants'], 'mutant')} surviving"
    )
    if report.outcome is Outcome.REVIEW:
        summary = "nothing was tested"
    return page([*mistakes, *map("\n".join, tables)], notes, summary, report.outcome, colour)


def _mistake(trial: Trial, colour: bool) -> str:
    operator, expected, text, original = trial.quote
    message = f"{operator}: the quote {_REQUIREMENTS[expected]}, but the gate said {trial.verdict}"
    facts = [("quote", text), *([("page", original)] if original else [])]
    return block(Outcome.FAIL, "refused" if trial.is_honest else "surviving", message, trial.case, facts, colour)


def _table(title: str, wrong: str, tallies: dict[str, Tally]) -> Iterator[str]:
    for index, name in enumerate(sorted(tallies)):
        counts = tallies[name].as_dict(wrong)
        if index == 0:
            yield f"{title:<26}" + "".join(f"{column:>10}" for column in counts)
        yield f"  {name:<24}" + "".join(f"{number:>10,}" for number in counts.values())
