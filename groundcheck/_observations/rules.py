"""The rules for one record."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .._model.inputs import Problem
from .._model.urls import page_url
from .._records import Record, field_key
from .values import (
    BadValue,
    domain_of,
    domains_in_cell,
    flag_in_cell,
    read_domains,
    read_flag,
    read_text,
    read_time,
    shown,
)

# Each required field, the reader of its value, and the code for a value that the reader refuses.
FIELDS: dict[str, tuple[Callable[[object], object], str]] = {
    "prompt_id": (read_text, "not_text"),
    "prompt_version": (read_text, "not_text"),
    "answer_system": (read_text, "not_text"),
    "run_timestamp": (read_time, "bad_time"),
    "brand_mentioned": (read_flag, "not_boolean"),
    "target_domain_cited": (read_flag, "not_boolean"),
    "cited_domains": (read_domains, "not_array"),
    "claim_summary": (read_text, "not_text"),
    "evidence_artifact": (read_text, "not_text"),
}
ERRORS = ("not_a_record", "missing", "not_text", "bad_time", "not_boolean", "not_array", "target_not_listed")
TARGET_RULES = ("target_not_listed", "target_not_marked")

# A table has only text, so its cells spell the other types.
_IN_CELL = {"brand_mentioned": flag_in_cell, "target_domain_cited": flag_in_cell, "cited_domains": domains_in_cell}
_VERSION = re.compile(r"[0-9]+\.[0-9]+(?:\.[0-9]+)?")

Values = Mapping[str, Any]
FieldFault = tuple[str, str, str]  # field, code, and a message that continues the field's name


def read_fields(record: Record | Problem) -> tuple[Values, list[FieldFault]]:
    """The values that could be read, and a fault for each of the others."""
    if isinstance(record, Problem):
        return {}, [("record", "not_a_record", f"cannot be read: {record.message}")]
    given = {field_key(str(name)): value for name, value in record.fields.items()}
    values, faults = {}, []
    for field, (read, code) in FIELDS.items():
        value = given.get(field)
        if record.from_table and isinstance(value, str) and field in _IN_CELL:
            value = _IN_CELL[field](value)
        if _is_blank(value):
            faults.append((field, "missing", "is blank" if field in given else "is missing"))
            continue
        try:
            values[field] = read(value)
        except BadValue as cause:
            faults.append((field, code, str(cause)))
    return values, faults


def doubts(values: Values) -> Iterator[FieldFault]:
    if (time := values.get("run_timestamp")) and time.tzinfo is None:
        yield "run_timestamp", "no_time_zone", "has no time zone; add Z or an offset such as +02:00"
    if (version := values.get("prompt_version")) and not _VERSION.fullmatch(version):
        yield "prompt_version", "odd_version", f"is {shown(version)}, which is not like 1.0 or 2.1.0"
    if (artifact := values.get("evidence_artifact")) and not page_url(artifact):
        yield "evidence_artifact", "artifact_not_url", f"is {shown(artifact)}, which is no absolute HTTP(S) URL"
    if values.get("target_domain_cited") and values.get("brand_mentioned") is False:
        yield "brand_mentioned", "cited_without_mention", "is false, though the target domain is marked as cited"


def target_faults(values: Values, target: str) -> Iterator[FieldFault]:
    if "cited_domains" not in values or "target_domain_cited" not in values:
        return
    listed = any(f".{domain_of(domain) or ''}".endswith(f".{target}") for domain in values["cited_domains"])
    if values["target_domain_cited"] and not listed:
        message = f"is true, but cited_domains has neither {target} nor a subdomain of it"
        yield "target_domain_cited", "target_not_listed", message
    if listed and not values["target_domain_cited"]:
        message = f"is false, but cited_domains has {target} or a subdomain of it"
        yield "target_domain_cited", "target_not_marked", message


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))  # NaN is pandas' null
