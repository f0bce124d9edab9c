"""The published documents of a run."""

import posixpath
from collections.abc import Iterator
from itertools import chain

from .._answers.report.reader import read_report
from .._bundle.run import StoredRun
from .._model.finding import CheckedDraft, Finding, Item, Result
from .._model.inputs import Input, Place
from .._records import decode_text
from .._sources import Sources
from .as_html import as_html
from .as_json import as_json
from .as_markdown import as_markdown
from .publication import Site, publication_of


def published(stored: StoredRun, result: Result, evidence_path: str) -> tuple[dict[str, str], Iterator[str]]:
    """The evidence's links back to the documents, by `citation_id`; and each report's HTML, Markdown and JSON."""
    reports = [each for each in stored.answers if not each.skip]
    names = {posixpath.normpath(report.name): name for report, name in zip(reports, stored.documents, strict=True)}
    site = Site(stored.record.base_url or "", evidence_path, names)
    verdicts: dict[str | None, list[Finding | Item]] = {}
    for verdict in chain[Finding | Item](result.findings, result.items):
        verdicts.setdefault(verdict.place.file, []).append(verdict)
    drafts = {each.draft.place: each for each in result.drafts}
    publications = []
    for report, name in zip(reports, stored.documents, strict=True):
        checked = drafts.get(Place(report.name)) or _records_as_text(report, Sources(stored.pages.supplied))
        publications.append(publication_of(checked, verdicts.get(report.name, []), name, site))
    up = "../" * evidence_path.count("/")
    ways_back = {id: up + link for each in publications for id, link in each.ways_back.items()}
    documents = (write(each) for each in publications for write in (as_html, as_markdown, as_json))
    return ways_back, documents


def _records_as_text(report: Input, sources: Sources) -> CheckedDraft:
    """A file that holds records is published as it is written, and only the closing section lists their quotes."""
    draft = read_report(decode_text(report.read(), report.name), Place(report.name), sources).draft
    assert draft
    return CheckedDraft(draft, None, {})
