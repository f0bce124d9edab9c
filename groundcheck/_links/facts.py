"""What a link's verdict needs to know of a page's content. It runs on every page, so long pages leave early."""

import hashlib
import zlib
from typing import NamedTuple

from .._model.document import Document
from .._model.snapshot import Origin, Snapshot
from .interstitials import challenge_device
from .obstacles import error_headline, form_in
from .parked import has_parking_markup, reads_as_parked
from .paywalls import is_paywalled
from .shells import has_only_placeholders, is_hollow, is_shell
from .walls import challenge_markup, challenge_words

# Texts up to this length are kept, to be compared word by word with a probe's. Longer ones must be identical.
MAX_KEPT_CHARACTERS = 12_000
_TITLE_CHARACTERS = 300


class PageFacts(NamedTuple):
    """All that is kept of a page once its quotes are matched. It is small, and can be sent between processes."""

    problem: str | None = None  # why its text cannot be read
    past_limit: bool = False  # the problem is one of our reading limits
    challenge_markup: str | None = None  # the vendor whose bot challenge this is
    challenge_words: str | None = None  # the headline that reads like one
    challenge_device: str | None = None  # what it has for letting a visitor through
    shell: bool = False  # it has no text until scripts run
    paywalled: bool = False
    stand_in: str | None = None  # how a supplied page, which cannot be probed, shows that it is not the page
    # The rest is for comparing a fetched page with a probe. It is left empty for pages that are never probed.
    digest: str = ""
    title: str = ""
    packed_text: bytes = b""  # compressed, since a large run holds the facts of many pages
    hollow: bool = False  # scripts or pictures may say what the text does not
    form: str | None = None  # one that a visitor may have to get past
    parking_markup: bool = False
    parking_words: bool = False

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed_text).decode() if self.packed_text else ""


def page_facts(snapshot: Snapshot, document: Document) -> PageFacts:
    if document.problem:
        return PageFacts(document.problem, document.past_limit)
    if document.kind not in ("html", "text"):
        return PageFacts()
    body, text, title = snapshot.body, document.text, document.title or ""
    facts = PageFacts(None if text.strip() else "it has no text", challenge_words=challenge_words(title, text))
    if document.kind == "html":
        facts = facts._replace(
            challenge_markup=challenge_markup(body, text),
            challenge_device=challenge_device(body, text),
            shell=is_shell(body, title, text),
            paywalled=is_paywalled(snapshot, text),
        )
    if snapshot.origin is not Origin.WEB:
        is_web_page = snapshot.origin is Origin.SUPPLIED and snapshot.url and not snapshot.snippet_only
        return facts._replace(stand_in=_stand_in(title, text)) if is_web_page else facts
    encoded = text.encode("utf-8", "replace")
    facts = facts._replace(digest=hashlib.sha256(encoded).hexdigest(), title=title[:_TITLE_CHARACTERS])
    if len(text) > MAX_KEPT_CHARACTERS:
        return facts
    if document.kind == "html":
        parked = has_parking_markup(body, text)
        facts = facts._replace(hollow=is_hollow(body, text), form=form_in(body, text), parking_markup=parked)
    return facts._replace(parking_words=reads_as_parked(title, text), packed_text=zlib.compress(encoded, 1))


def _stand_in(title: str, text: str) -> str | None:
    if not text.strip():
        return "it has no text"
    if has_only_placeholders(title, text):
        return "it has no text until a browser runs its scripts"
    headline = error_headline(title, text)
    return f'it says little but "{headline}"' if headline else None
