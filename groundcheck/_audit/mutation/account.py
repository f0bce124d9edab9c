"""What `mutate` says to a person."""

from collections import Counter
from collections.abc import Iterator

from ..._model.diagnostic import Account, Diagnostic, TextLine
from ..._model.statuses import Outcome
from ..._text.display import count
from ..pages import worst_pages_table
from .report import Mistakes, MutationReport, Tally

_REQUIREMENTS = {Outcome.PASS: "must pass", Outcome.REVIEW: "must not pass", Outcome.FAIL: "must fail"}


def account_of(report: MutationReport, notes: list[str]) -> Account:
    tables = [_table("honest quotes", report.honest), _table("mutants", report.mutants)]
    notes = [*notes, *(f"skipped {name}: {reason}" for name, reason in report.skipped)]
    tally = report.summary
    summary = (
        f"{count(report.cases, 'case')}, seed {report.seed}: "
        f"{tally['refused']:,} of {count(tally['honest'], 'honest quote')} refused, "
        f"{tally['surviving']:,} of {count(tally['mutants'], 'mutant')} surviving"
    )
    if report.outcome is Outcome.REVIEW:
        summary = "nothing was tested"
    if report.errors:
        summary += f", the gate failed on {count(len(report.errors), 'page')}"
    worst = worst_pages_table(_troubles(report)) if report.cases > 1 or report.errors else []
    return Account([*map(_diagnostic, report.causes), *map(list, tables), worst], notes, summary)


def _diagnostic(mistakes: Mistakes) -> Diagnostic:
    trial, quote = mistakes.example, mistakes.example.quote
    noun = "claim" if quote.is_claim else "quote"
    requirement = "must not fail" if quote.is_claim and trial.is_honest else _REQUIREMENTS[quote.expected]
    wrong = f"the {noun} {requirement}, but the gate said {trial.verdict}"
    message = f"{trial.cause}: {wrong} ({count(mistakes.total, noun)})"
    adds_nothing = quote.html.removeprefix("<p>").removesuffix("</p>") == quote.original
    facts = [(noun, quote.text), ("page", quote.original), ("html", "" if adds_nothing else quote.html)]
    return Diagnostic(Outcome.FAIL, [trial.kind], message, trial.case, facts)


def _troubles(report: MutationReport) -> dict[str, str]:
    refused = Counter(trial.case for trial in report.refused)
    surviving = Counter(trial.case for trial in report.surviving)
    return {
        page: report.errors.get(page) or f"{refused[page]:,} refused, {surviving[page]:,} surviving"
        for page in report.worst_pages
    }


def _table(title: str, tallies: dict[str, Tally]) -> Iterator[TextLine]:
    for index, (name, counts) in enumerate(sorted(tallies.items())):
        if index == 0:
            yield TextLine(f"{title:<26}" + "".join(f"{column:>10}" for column in counts))
        yield TextLine(f"  {name:<24}" + "".join(f"{number:>10,}" for number in counts.values()))
