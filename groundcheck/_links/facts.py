"""What a link's verdict needs to know of a page's content. It runs on every page, so long pages leave early."""

import hashlib
import zlib
from dataclasses import dataclass

from .._model.document import Document
from .._model.snapshot import Origin, Snapshot
from .obstacles import form_in
from .paywalls import is_paywalled
from .shells import is_hollow, is_shell
from .walls import challenge_markup, challenge_words

# Texts up to this length are kept, to be compared word by word with a probe's. Longer ones must be identical.
MAX_KEPT_CHARACTERS = 12_000
_TITLE_CHARACTERS = 300


@dataclass(frozen=True, slots=True)
class PageFacts:
    problem: str | None = None  # why its text cannot be read
    past_limit: bool = False
    challenge_markup: str | None = None  # the vendor whose bot challenge this is
    challenge_words: str | None = None  # the headline that reads like one
    shell: bool = False
    paywalled: bool = False
    # The rest is for comparing a fetched page with a probe. It is left empty for pages that are never probed.
    digest: str = ""
    title: str = ""
    packed_text: bytes = b""  # compressed, since a large run holds the facts of many pages
    hollow: bool = False  # scripts or pictures may say what the text does not
    form: str | None = None  # one that a visitor may have to get past

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed_text).decode() if self.packed_text else ""


def page_facts(snapshot: Snapshot, document: Document) -> PageFacts:
    if document.problem:
        return PageFacts(document.problem, document.past_limit)
    text, title, html = document.text, document.title or "", document.kind == "html"
    if not html and document.kind != "text":
        return PageFacts()
    probed = snapshot.origin is Origin.WEB
    kept = probed and len(text) <= MAX_KEPT_CHARACTERS
    encoded = text.encode("utf-8", "replace") if probed else b""
    return PageFacts(
        problem=None if text and not text.isspace() else "it has no text",
        challenge_markup=challenge_markup(snapshot.body, text) if html else None,
        challenge_words=challenge_words(title, text),
        shell=html and is_shell(snapshot.body, title, text),
        paywalled=html and is_paywalled(snapshot, text),
        digest=hashlib.sha256(encoded).hexdigest() if probed else "",
        title=title[:_TITLE_CHARACTERS] if probed else "",
        packed_text=zlib.compress(encoded, 1) if kept else b"",
        hollow=kept and html and is_hollow(snapshot.body, text),
        form=form_in(snapshot.body, text) if kept and html else None,
    )
