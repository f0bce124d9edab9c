"""Records in, report out."""

import re
from collections import Counter
from collections.abc import Iterator

from .._model.inputs import InputError
from .reader import read_observations
from .report import ObservationReport, Rate, RecordFinding, RecordVerdict
from .rules import ERRORS, TARGET_RULES, FieldFault, Values, doubts, read_fields, target_faults
from .values import domain_of, shown

_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*")


def check_observations(records: object, *, target_domain: str | None = None) -> ObservationReport:
    """Validates AI-citation observation records, with no network.

    `records` is a list of mappings, a `Path`, or the text or bytes of a JSON, JSONL or CSV file; a `str` is never a
    path. Without `target_domain`, the rules that need it are skipped.
    """
    target = _target(target_domain)
    verdicts = []
    first_runs: dict[tuple[object, ...], int] = {}
    totals, mentions, citations = Counter[str](), Counter[str](), Counter[str]()
    for number, record in enumerate(read_observations(records), 1):
        values, faults = read_fields(record)
        faults += target_faults(values, target) if target else ()
        faults += [*doubts(values), *_repeats(values, number, first_runs)]
        findings = tuple(_finding(number, fault) for fault in faults)
        verdicts.append(RecordVerdict(number, record.place, values.get("prompt_id"), findings))
        if verdicts[-1].status != "invalid":
            version = values["prompt_version"]
            totals[version] += 1
            mentions[version] += values["brand_mentioned"]
            citations[version] += values["target_domain_cited"]
    return ObservationReport(
        records=tuple(verdicts),
        mention_rate=tuple(Rate(version, mentions[version], total) for version, total in totals.items()),
        citation_rate=tuple(Rate(version, citations[version], total) for version, total in totals.items()),
        target_domain=target,
        skipped_rules=() if target else TARGET_RULES,
    )


def _target(written: object) -> str | None:
    if written is None or (isinstance(written, str) and not written.strip()):
        return None
    domain = domain_of(written) if isinstance(written, str) else None
    if not domain or not _HOST.fullmatch(domain):
        raise InputError(f"the target domain must be one domain, such as brand.example, not {shown(written)}")
    return domain


def _repeats(values: Values, number: int, first_runs: dict[tuple[object, ...], int]) -> Iterator[FieldFault]:
    """Times with a zone are equal when they are the same instant."""
    run = (values.get("prompt_id"), values.get("answer_system", "").casefold(), values.get("run_timestamp"))
    if all(run) and (first := first_runs.setdefault(run, number)) != number:
        yield "run_timestamp", "duplicate", f"repeats the prompt, system and time of record {first}"


def _finding(number: int, fault: FieldFault) -> RecordFinding:
    field, code, message = fault
    return RecordFinding(number, field, "error" if code in ERRORS else "warning", code, f"{field} {message}")
