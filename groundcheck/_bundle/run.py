"""stored/run.json: what was asked of a run, and under which settings."""

from typing import Literal

from msgspec import Struct, structs, to_builtins

from .._model.config import SERVICE_URLS, Config
from .._model.finding import FailedWords
from .._model.inputs import Input, InputError, Skip
from .._model.urls import page_url
from .._text.json_writing import json_text
from .addresses import checked_base_url, document_names
from .folder import Folder
from .layout import INDEXES, RUN, answer_path
from .manifest import Manifest
from .pages import StoredPages
from .schema import Count, Sha256, copied, decoded, malformed
from .staging import Staging


class StoredSettings(Struct):
    """The fields of `Config` that a bundle records: those that can change a verdict, and no secret.

    To record another, add a line at the end. Its default is what the bundles made before it get, so it must give the
    verdicts of a release without the setting, whatever the default in `Config` is.
    """

    allow: tuple[str, ...]
    deny: tuple[str, ...]
    accept: tuple[str, ...]
    allow_private: bool
    offline: bool
    only_sources: bool
    trust_embedded: bool
    require_quotes: bool
    timeout: int | float
    archive_per_minute: int | float
    max_bytes: Count
    per_host: Count
    archive_url: str
    baseline: tuple[tuple[str, str | None], ...]
    references: bool = False
    doi_url: str = ""
    crossref_url: str = ""
    datacite_url: str = ""
    europepmc_url: str = ""
    claims: str | None = "off"
    require_citations: bool = False
    require_fragments: bool = False
    marker_pattern: str = ""
    judge: bool = False  # whether there was one; its replies are among the snapshots
    judge_model: str = ""

    @classmethod
    def of(cls, config: Config) -> "StoredSettings":
        without_passwords = {name: page_url(getattr(config, name)) or "" for name in SERVICE_URLS}
        return copied(cls, config, judge=config.judge is not None, **without_passwords)

    def config(self) -> Config:
        settings = structs.asdict(self)
        settings["judge"] = _absent_judge if self.judge else None
        return Config(**settings)


def _absent_judge(claim: str, passages: list[str]) -> object:
    """Has a replay put its questions, which the bundle's snapshots answer before they come here."""
    raise LookupError("a bundle holds a judge's replies, and no judge")


class StoredAnswer(Struct, omit_defaults=True):
    name: str  # as findings give it
    sha256: Sha256  # of its exact bytes, whatever their format
    attached: tuple[tuple[str, Sha256], ...] = ()  # its bibliography and included files, by the names that it uses
    in_folder: bool = False
    skip: Skip | None = None  # then its bytes are not kept


class RunRecord(Struct, kw_only=True):
    command: Literal["check", "links", "publish"]
    base_url: str | None = None  # where the answers are published
    answers: list[StoredAnswer]
    settings: StoredSettings
    previous: tuple[FailedWords, ...] = ()  # the failures of earlier tries, to which the answers were held

    def write(self, staging: Staging) -> None:
        staging.write(RUN, json_text(to_builtins(self)).encode())


class StoredRun:
    """All that a bundle's run was given. Raises `Damage` unless its files are all listed and well formed."""

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self.record = run = decoded(folder.read(manifest.listed(RUN)), RunRecord, RUN)
        try:
            run.base_url = checked_base_url(run.base_url or "") if run.command == "publish" else None
            published = [answer.name for answer in run.answers if run.base_url and not answer.skip]
            self.documents = document_names(published)  # the name under which each is published
            self.config = run.settings.config()
        except InputError as error:
            raise malformed(RUN, "", str(error)) from None
        self.pages = StoredPages(folder, manifest)
        self.paths = {*INDEXES, *self.pages.paths}

        def stored(sha256: str) -> bytes:
            file = manifest.named_by_hash(answer_path(sha256))
            self.paths.add(file.path)
            return folder.read(file)

        self.answers = []
        for answer in run.answers:
            attached = tuple((name, stored(sha256)) for name, sha256 in answer.attached)
            self.answers.append(
                Input(answer.name, stored(answer.sha256), None, attached, answer.in_folder, answer.skip)
            )
