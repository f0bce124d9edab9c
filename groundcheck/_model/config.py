"""Settings, and allowlist.toml as their file."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from .allowlist import Allowlist
from .codes import codes_with
from .inputs import InputError
from .judge import JudgeFunction
from .statuses import Outcome
from .urls import page_url, service_url


class RegistryUrls(NamedTuple):
    """The only addresses that checking references adds. An empty one is not asked."""

    doi: str = "https://doi.org"
    crossref: str = "https://api.crossref.org"
    datacite: str = "https://api.datacite.org"
    europepmc: str = "https://www.ebi.ac.uk/europepmc/webservices/rest"


DEFAULT_ALLOW = ("en.wikipedia.org", "developer.mozilla.org", "docs.python.org", "datatracker.ietf.org")

CLAIM_MODES = ("off", "note", "figures", "all")  # each stricter than the last

# Each key of allowlist.toml, and the field that it sets.
FILE_KEYS = {
    "allow": "allow",
    "deny": "deny",
    "claims": "claims",
    "fetch.timeout": "timeout",
    "fetch.max_bytes": "max_bytes",
    "fetch.per_host": "per_host",
    "fetch.contact": "contact",
    "fetch.allow_private": "allow_private",
    "archive.url": "archive_url",
    "archive.per_minute": "archive_per_minute",
    "references.enabled": "references",
    **{f"references.{name}": f"{name}_url" for name in RegistryUrls._fields},
}
_TABLES = {key.partition(".")[0] for key in FILE_KEYS if "." in key}
SERVICE_URLS = tuple(name for name in FILE_KEYS.values() if name.endswith("_url"))
_REGISTRIES = RegistryUrls()
_KEY_OF_FIELD = {name: key for key, name in FILE_KEYS.items()}


class SettingError(InputError):
    """Names its key, so that the reader of a file can add the line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    """The settings of allowlist.toml and the options of `groundcheck check`. Bad values raise `InputError`."""

    allow: Collection[str] = DEFAULT_ALLOW
    deny: Collection[str] = ()
    timeout: float = 30
    max_bytes: int = 50_000_000
    per_host: int = 4
    contact: str = ""
    allow_private: bool = False
    archive_url: str = "https://web.archive.org"
    archive_per_minute: float = 24
    offline: bool = False
    refresh: bool = False
    cache_dir: Path | str | None = None  # None: no disk cache
    only_sources: bool = False
    trust_embedded: bool = False
    require_quotes: bool = False
    require_citations: bool = False
    require_fragments: bool = False
    accept: Collection[str] = ()
    baseline: Collection[tuple[str, str | None]] = ()  # (URL, or else source id or marker; quote)
    claims: str | None = None  # in `CLAIM_MODES`. None is "note", except that JSONL, CSV and SARIF hold no claims
    references: bool = False  # off, since it tells the registries what the answer cites
    doi_url: str = _REGISTRIES.doi
    crossref_url: str = _REGISTRIES.crossref
    datacite_url: str = _REGISTRIES.datacite
    europepmc_url: str = _REGISTRIES.europepmc
    marker_pattern: str = ""  # a regular expression for markers of your own, read beside the usual ones
    # Not in allowlist.toml: a file that came with a folder must not choose where the key and the pages are sent.
    judge: JudgeFunction | str | None = None  # a function, or the URL of an OpenAI-compatible endpoint
    judge_model: str = ""

    def __post_init__(self) -> None:
        for name in ("allow", "deny", "accept"):
            value = getattr(self, name)
            listed = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
            entries = tuple(value) if listed else ()
            self._require(name, listed and all(isinstance(entry, str) for entry in entries), "a list of strings")
            object.__setattr__(self, name, entries)
        for name in ("timeout", "archive_per_minute"):
            value = getattr(self, name)
            self._require(name, type(value) in (int, float) and 0 < value < math.inf, "a number above 0")
        for name in ("max_bytes", "per_host"):
            value = getattr(self, name)
            self._require(name, type(value) is int and value > 0, "a whole number above 0")
        for name in ("allow_private", "references"):
            self._require(name, isinstance(getattr(self, name), bool), "true or false")
        self._require("claims", self.claims in (None, *CLAIM_MODES), f"one of {', '.join(CLAIM_MODES)}")
        self._require("marker_pattern", isinstance(self.marker_pattern, str), "a regular expression, as a string")
        self._require("contact", isinstance(self.contact, str) and self.contact.isprintable(), "one line of text")
        for name in SERVICE_URLS:
            url = getattr(self, name)
            self._require(name, isinstance(url, str) and bool(not url or page_url(url)), 'a URL or ""')
        self._check_entries()
        self._check_accepted_codes()
        self._check_judge()

    @classmethod
    def from_tables(cls, tables: Mapping[str, Any]) -> "Config":
        """From a mapping in the shape of allowlist.toml."""
        values: dict[str, Any] = {}
        for key, value in tables.items():
            if key not in _TABLES:
                values[key] = value
            elif isinstance(value, Mapping):
                values |= {f"{key}.{inner}": item for inner, item in value.items()}
            else:
                raise SettingError(key, f"{key} must be a table, written [{key}]")
        for key in values:
            if key not in FILE_KEYS:
                raise SettingError(key, f"unknown key {key!r}; {_nearest_key(str(key))}")
        return cls(**{FILE_KEYS[key]: value for key, value in values.items()})

    @property
    def registry_urls(self) -> RegistryUrls:
        return RegistryUrls(*(service_url(getattr(self, f"{name}_url")) for name in RegistryUrls._fields))

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            key = _KEY_OF_FIELD.get(name, name)
            raise SettingError(key, f"{key} must be {expected}, not {getattr(self, name)!r}")

    def _check_entries(self) -> None:
        for key in ("allow", "deny"):
            try:
                Allowlist(getattr(self, key), ())
            except InputError as error:
                raise SettingError(key, error.message) from None

    def _check_judge(self) -> None:
        self._require("judge_model", isinstance(self.judge_model, str), "a model's name")
        if self.judge is None:
            if self.judge_model:
                raise InputError("--judge-model needs --judge, the URL of its endpoint")
            return
        if not callable(self.judge):
            _check_endpoint(self.judge, self.judge_model)
        if self.claims == "off":
            raise InputError("a judge reads claims, and claims are off")
        # Whoever names a judge has asked for claims, so every format holds them.
        object.__setattr__(self, "claims", self.claims or "note")

    def _check_accepted_codes(self) -> None:
        review_codes = codes_with(Outcome.REVIEW)
        for code in self.accept:
            if code in codes_with(Outcome.FAIL):
                raise InputError(f"cannot accept {code!r}, which is a failure; a baseline waives single findings")
            if code not in review_codes:
                raise InputError(f"cannot accept {code!r}; the review codes are {', '.join(review_codes)}")


def _check_endpoint(url: object, model: str) -> None:
    """No message repeats the value, which may be a key given in the wrong place."""
    example = "such as http://localhost:11434/v1"
    if isinstance(url, str) and url.partition(":")[0] == "local":
        raise InputError(f"no local judge is built in; serve a model, and give --judge its URL, {example}")
    if not (isinstance(url, str) and page_url(url)):
        raise InputError(f"a judge is the URL of an OpenAI-compatible endpoint, {example}, or in Python a function")
    if not model.strip():
        raise InputError("--judge needs --judge-model, the name of a model at that URL")


def with_claims_at_least(config: Config, mode: str | None) -> Config:
    """For a request to a server, which may be stricter than its operator but never looser."""
    if mode is None or CLAIM_MODES.index(mode) < CLAIM_MODES.index(config.claims or "note"):
        return config
    return replace(config, claims=mode)


def _nearest_key(key: str) -> str:
    import difflib

    by_last_part = {known.rpartition(".")[2]: known for known in FILE_KEYS}
    close = difflib.get_close_matches(key.rpartition(".")[2], by_last_part, n=1)
    return f"did you mean {by_last_part[close[0]]!r}?" if close else f"the keys are {', '.join(FILE_KEYS)}"
