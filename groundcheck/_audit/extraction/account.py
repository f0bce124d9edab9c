"""What `audit` says to a person."""

from ..._model.diagnostic import Account, Diagnostic
from ..._model.statuses import Outcome
from ..._text.display import count, head
from ..pages import worst_pages_table
from .causes import Cause
from .report import AuditReport, Group, PageTally


def account_of(report: AuditReport) -> Account:
    tally = report.summary
    summary = f"{count(tally['pages'], 'page')}: "
    if tally["sentences"]:
        share = tally["refused"] / tally["sentences"]
        summary += f"{tally['refused']:,} of {count(tally['sentences'], 'known-good sentence')} refused ({share:.1%})"
    else:
        summary += "no sentence to test with"
    summary += f", {count(tally['leaks'], 'leak')}" if tally["leaks"] else ""
    if failures := sum(page.error is not None for page in report.pages):
        summary += f", no text from {count(failures, 'page')}"
    causes = [_diagnostic(group, is_note=False) for group in report.groups]
    warnings = [_diagnostic(group, is_note=True) for group in report.warnings]
    troubles = {page.page: _trouble(page) for page in report.worst_pages} if len(report.pages) > 1 else {}
    notes = [*report.notes, *(f"with --strict, {group.cause.code} fails the audit" for group in report.warnings)]
    return Account([*causes, *warnings, worst_pages_table(troubles)], notes, summary)


def _trouble(page: PageTally) -> str:
    return page.error or f"{page.refused:,} of {count(page.sentences, 'sentence')} refused, {count(page.leaks, 'leak')}"


def _diagnostic(group: Group, *, is_note: bool) -> Diagnostic:
    counts = [count(number, noun) for number, noun in ((group.refused, "sentence"), (group.leaks, "leak")) if number]
    message = f"{group.cause.message} ({', '.join(counts)})" if counts else group.cause.message
    example = group.examples[0]
    facts = [
        ("quote", head(example.sentence or "", 240)),
        ("html", example.html),
        ("error" if group.cause is Cause.EXTRACTOR_FAILED else "yours", example.extracted or "(not found)"),
        ("fix", group.cause.fix),
    ]
    return Diagnostic(Outcome.FAIL, [group.cause.code], message, example.page, facts, is_note=is_note)
