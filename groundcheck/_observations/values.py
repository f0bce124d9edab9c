"""Reading one field's value. Each reader returns the value, or raises `BadValue` with the cause."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

import ada_url

_UTC_BY_NAME = re.compile(r" ?(?:UTC|GMT|Z)\Z", re.IGNORECASE)
_LONGEST_TIME = 64
# Dates as spreadsheets and HTTP write them. 03/09/2026 is left out: it is March to some and September to others.
_DATE_FORMS = (
    r"(?P<year>\d{4})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?:\w{3}, )?(?P<day>\d\d?)[ -](?P<month>[A-Za-z]{3,})[ -](?P<year>\d{4})",
    r"(?P<month>[A-Za-z]{3,}) (?P<day>\d\d?),? (?P<year>\d{4})",
)
_MONTHS = "january february march april may june july august september october november december"
_CELL_SEPARATORS = re.compile(r"[\s,;|]+")


class BadValue(Exception):
    """Its message continues a sentence that starts with the field's name."""


def shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "an array"
    written = json.dumps(value, ensure_ascii=False, default=str)
    return written if len(written) <= 80 else written[:79] + "…"


def read_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadValue(f"must be text, not {shown(value)}")
    return str(value).strip()


def read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise BadValue(
            f"must be true or false{', without quotation marks' * _spells_a_flag(value)}, not {shown(value)}"
        )
    return value


def read_time(value: object) -> datetime:
    written = value.isoformat() if isinstance(value, date) else value
    if isinstance(written, str) and len(written := written.strip()) <= _LONGEST_TIME:
        for spelling in _iso_spellings(_UTC_BY_NAME.sub("Z", written)):
            with suppress(ValueError):
                return datetime.fromisoformat(spelling)
    raise BadValue(f"must be an ISO 8601 time such as 2026-03-09T14:30:00Z, not {shown(value)}")


def read_domains(value: object) -> list[str]:
    if not isinstance(value, list | tuple):
        raise BadValue(f"must be an array, not {shown(value)}")
    for item in value:
        if not isinstance(item, str):
            raise BadValue(f"must hold only strings, not {shown(item)}")
    return list(value)


def flag_in_cell(cell: str) -> object:
    return cell.strip().lower() == "true" if _spells_a_flag(cell) else cell


def domains_in_cell(cell: str) -> object:
    """A JSON array, a list as Python prints it, or domains with separators between them."""
    cell = cell.strip()
    if not cell.startswith(("[", "{")):
        return [domain for domain in _CELL_SEPARATORS.split(cell) if domain]
    for spelling in (cell, cell.replace("'", '"')):
        with suppress(ValueError, RecursionError):
            return json.loads(spelling)
    return cell


@lru_cache(maxsize=4096)
def domain_of(written: str) -> str | None:
    """The host of a domain or URL, in the one spelling that browsers use."""
    written = written.strip()
    try:
        return ada_url.URL(written if "://" in written else f"https://{written}").hostname.removesuffix(".") or None
    except ValueError:
        return None


def _iso_spellings(time: str) -> Iterator[str]:
    yield time
    for form in _DATE_FORMS:
        if match := re.fullmatch(form + r"(?:,?[ T](?P<clock>\d\d?:.+))?", time):
            numbers = (str(n) for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(match["month"].lower()))
            day = f"{match['year']}-{next(numbers, match['month']):0>2}-{match['day']:0>2}"
            hour, _, rest = (match["clock"] or "0:00").partition(":")
            yield f"{day}T{hour:0>2}:{rest}"


def _spells_a_flag(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() in ("true", "false")
