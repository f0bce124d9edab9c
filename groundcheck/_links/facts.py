"""What a link's verdict needs to know of a page's content. It runs on every page, so long pages leave early."""

import hashlib
import re
from dataclasses import dataclass

from .._model.document import Document
from .._model.snapshot import Origin, Snapshot
from .shells import has_app_mount, is_shell
from .walls import challenge_markup, challenge_words

# Texts up to this length are kept, to be compared word by word with a probe's. Longer ones must be identical.
MAX_KEPT_CHARACTERS = 20_000

_HEAD_BYTES = 65_536
_FREE_ACCESS = "isAccessibleForFree"
_TIER = "article:content_tier"
# schema.org's property as JSON-LD or microdata, and Open Graph's tier.
_NOT_FREE = rb"(?i)isAccessibleForFree[\\\"']{0,4}\s{0,9}(?::|content=)[\s\\\"']{0,9}(?:https?://schema\.org/)?false"
_LOCKED_TIER = rb"(?i)content=[\"']?(?:locked|metered)"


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
    text: str = ""
    app_mount: bool = False  # scripts may fill in what the markup lacks


def page_facts(snapshot: Snapshot, document: Document) -> PageFacts:
    if document.problem:
        return PageFacts(document.problem, document.past_limit)
    text, title, html = document.text, document.title or "", document.kind == "html"
    if not html and document.kind != "text":
        return PageFacts()
    probed = snapshot.origin is Origin.WEB
    kept = probed and len(text) <= MAX_KEPT_CHARACTERS
    return PageFacts(
        problem=None if text and not text.isspace() else "it has no text",
        challenge_markup=challenge_markup(snapshot.body, text) if html else None,
        challenge_words=challenge_words(title, text),
        shell=html and is_shell(snapshot.body, title, text),
        paywalled=html and _declares_paywall(snapshot.body, text),
        digest=hashlib.sha256(text.encode("utf-8", "replace")).hexdigest() if probed else "",
        title=title if kept else "",
        text=text if kept else "",
        app_mount=kept and html and has_app_mount(snapshot.body, text),
    )


def _declares_paywall(body: bytes, text: str) -> bool:
    """A page that shows these names to its reader explains paywalls, and has none."""
    at = body.find(_FREE_ACCESS.encode())
    if at >= 0 and _FREE_ACCESS not in text:
        not_free = re.compile(_NOT_FREE)
        while at >= 0:
            if not_free.match(body, at):
                return True
            at = body.find(_FREE_ACCESS.encode(), at + 1)
    at = body.find(_TIER.encode(), 0, _HEAD_BYTES)
    if at < 0 or _TIER in text:
        return False
    return bool(re.search(_LOCKED_TIER, body[body.rfind(b"<", 0, at) : body.find(b">", at)]))
