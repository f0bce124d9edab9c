"""What `verify` found."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .._bundle.schema import Damage
from .._model.finding import Result
from .._model.report import BaseReport, envelope
from .._model.statuses import Outcome, worst
from .._render import result_json

# In the order that they run, with what a pass of each one means.
CHECKS = {
    "digest": "the manifest is the one that --digest names",
    "manifest": "it is well formed, with safe paths and no duplicates",
    "files": "each listed file is there, with its size and hash",
    "references": "the tables' references are closed",
    "contents": "it holds the files of one run, and no others",
    "derived": "verdicts and reports follow from the stored answers and pages",
    "refetch": "the live pages still hold the quotes that they held",
}


class BundleFault(NamedTuple):
    check: str
    code: str
    outcome: Outcome
    file: str
    message: str


@dataclass(slots=True)
class Verification(BaseReport):
    manifest_sha256: str | None = None
    bundle_id: str | None = None
    ours: bool = False
    replaces: str | None = None
    files: int = 0
    ran: set[str] = field(default_factory=set)
    errors: list[BundleFault] = field(default_factory=list)
    other_versions: list[dict[str, object]] = field(default_factory=list)
    command: str | None = None
    result: Result | None = None  # as derived now
    changed: list[dict[str, Any]] = field(default_factory=list)
    refetched: list[dict[str, Any]] = field(default_factory=list)

    def add(self, check: str, damages: Iterable[Damage], outcome: Outcome = Outcome.FAIL) -> None:
        """Notes that `check` ran. What an earlier check has said is not said again."""
        self.ran.add(check)
        said = {(fault.file, fault.message) for fault in self.errors}
        faults = (BundleFault(check, damage.code, outcome, damage.file, damage.message) for damage in damages)
        self.errors += dict.fromkeys(fault for fault in faults if (fault.file, fault.message) not in said)

    @property
    def outcome(self) -> Outcome:
        return worst(fault.outcome for fault in self.errors)

    def outcome_of(self, check: str) -> Outcome | None:
        return worst(fault.outcome for fault in self.errors if fault.check == check) if check in self.ran else None

    def to_dict(self) -> dict[str, object]:
        return envelope("verify", self.outcome) | {
            "bundle_id": self.bundle_id,
            "manifest_sha256": self.manifest_sha256,
            "replaces": self.replaces,
            "groundcheck_bundle": self.ours,
            "files": self.files,
            "checks": {check: self.outcome_of(check) or "not_run" for check in CHECKS},
            "errors": [fault._asdict() for fault in self.errors],
            "run": self._run(),
            "other_versions": self.other_versions,
            "changed": self.changed,
            "refetched": self.refetched,
        }

    def supplied(self) -> int:
        """How many verdicts rest on pages that the sender supplied."""
        return sum(finding.origin == "supplied" for finding in self.result.findings) if self.result else 0

    def _run(self) -> dict[str, object] | None:
        if self.result is None:
            return None
        summary = result_json(replace(self.result, findings=()))["summary"]
        return {
            "command": self.command,
            "outcome": self.result.outcome,
            "summary": summary,
            "supplied": self.supplied(),
        }
