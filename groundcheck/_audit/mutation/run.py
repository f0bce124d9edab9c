"""Puts each quote to a gate, and each claim to our own rules."""

import html
from collections.abc import Callable, Iterable

from ..._claims import ClaimPage, combine
from ..._match import Gate
from ..._model.claim import ClaimStatus
from ..._model.codes import CODES
from ..._model.statuses import Outcome, QuoteStatus
from ..pages import SavedPage
from ..user_code import CallError, UserFunction
from .cases import Case, CaseQuote, Skipped
from .derive import Deriver
from .report import GateTrial, MutationReport

_Verdict = tuple[Outcome, str]  # and the gate's own word for it
_Judge = Callable[[CaseQuote], _Verdict]

_BEST_FIRST = (Outcome.PASS, Outcome.REVIEW, Outcome.FAIL)
_CLAIM_OUTCOMES = {ClaimStatus.LOCATED: Outcome.PASS, ClaimStatus.MISSTATED: Outcome.FAIL}


def run_mutation(cases: Iterable[Case | Skipped], gate: UserFunction | None, seed: int, samples: int) -> MutationReport:
    """Without a `gate`, tests our own. A page on which a gate fails is a finding, unless it never answers."""
    report = MutationReport(gate.name if gate else "groundcheck", seed)
    for case in cases:
        if isinstance(case, Skipped):
            report.skipped.append(case)
        elif gate and (form := case.unfit_as_html):
            report.skipped.append(Skipped(case.name, f"a gate of your own is given HTML, and this is {form}"))
        elif not samples and not case.stated:
            report.skipped.append(Skipped(case.name, "it states no quotes, and --samples 0 derives none"))
        else:
            _run_case(case, gate, Deriver(case, seed, samples), report)
    if report.errors and not report.honest and not report.mutants:
        raise CallError(next(iter(report.errors.values())))
    return report


def _run_case(case: Case, gate: UserFunction | None, deriver: Deriver, report: MutationReport) -> None:
    quotes = list(deriver.quotes()) if gate else [*deriver.quotes(), *deriver.claims()]
    if not quotes:
        report.skipped.append(Skipped(case.name, "it has no sentence to quote"))
        return
    judge = _users_judge(gate, case.page) if gate else _own_judge(case.page)
    report.cases += 1
    try:
        for quote in quotes:
            report.add(_trial(case, quote, judge))
    except CallError as error:
        report.errors[case.name] = str(error)


def _trial(case: Case, quote: CaseQuote, judge: _Judge) -> GateTrial:
    trial = GateTrial(case.name, quote, *judge(quote))
    if not trial.is_wrong or not quote.plain:
        return trial
    outcome, _ = judge(quote._replace(text=quote.plain))
    return trial._replace(refused_plainly_too=outcome is not Outcome.PASS)


def _own_judge(page: SavedPage) -> _Judge:
    gates = [Gate(document) for document in (page.document, *page.other_documents)]
    claim_page = ClaimPage(gates[0])

    def judge(quote: CaseQuote) -> _Verdict:
        if quote.is_claim:
            status = combine([claim_page.hold(quote.text)]).status
            return _CLAIM_OUTCOMES.get(status, Outcome.REVIEW), status.value
        verdicts = [_quote_verdict(gate.find(quote.text).status) for gate in gates]
        return min(verdicts, key=lambda verdict: _BEST_FIRST.index(verdict[0]))

    return judge


def _quote_verdict(status: QuoteStatus) -> _Verdict:
    return Outcome.REVIEW if status is QuoteStatus.UNCHECKED else CODES[status].outcome, status.value


def _users_judge(gate: UserFunction, page: SavedPage) -> _Judge:
    source = page.source if page.document.kind == "html" else f"<pre>{html.escape(page.source, quote=False)}</pre>"

    def judge(quote: CaseQuote) -> _Verdict:
        return (Outcome.PASS, "True") if gate.call(page.name, bool, source, quote.text) else (Outcome.FAIL, "False")

    return judge
