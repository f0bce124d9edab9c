"""Whether a page is what a made-up path gets. A wrong yes accuses a real link, so shared menus count for nothing."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote

from .facts import PageFacts
from .walls import fold

# Of the words of two pages that both say "not found": the rest may be suggestions that rotate.
_SHARED_WORDS = 0.5
_NOTICE_CHARACTERS = 200
# A page with this many more numbers than the probe has data where the probe has an empty table.
_DATA_NUMBERS = 12

_NOT_FOUND = (
    r"\b404\b|not (?:be )?found|(?:n't|not|unable to) (?:seem to )?(?:find|locate)|(?:n't|not|no longer) exists?"
    r"|nothing (?:was )?(?:found|here)|no such page|no longer available|nicht gefunden|introuvable|non trouvée"
    r"|no encontrada|não encontrada|non trovata|не найдена|页面不存在|未找到|見つかりません"
)
# What a footer says on every page: "Can't find it?", "If you can't find it, call (404) 555-0100".
_NO_NOTICE = r"(?i)(?:^|(?<=[.!?] ))[^.!?]*\?(?!\S)|\bif you\b[^.!?]*|\b404\)?[ .-]?\d{3}\b"


def is_alike(page: PageFacts, probe: PageFacts, urls: Iterable[str]) -> bool:
    """Error pages echo the path and print times and request ids, so words of `urls` and numbers are left out."""
    if page.digest == probe.digest:
        return True
    echoes = {word for url in urls for word in re.findall(r"[a-z]+|\w", f"{url} {unquote(url)}".lower())}

    def words(text: str) -> list[str]:
        plain = re.sub(r"[a-z0-9-]+", lambda run: " " if re.search(r"\d", run[0]) else run[0], text.lower())
        return [word for word in re.findall(r"[a-z]+|[^\W\d_]", plain) if word not in echoes]

    page_words, probe_words = words(page.text), words(probe.text)
    if not page_words or words(page.title) != words(probe.title):
        return False
    if page_words == probe_words:
        return len(re.findall(r"\d+", page.text)) - len(re.findall(r"\d+", probe.text)) < _DATA_NUMBERS
    page_notices, probe_notices = ([words(line) for line in not_found_lines(facts)] for facts in (page, probe))
    shared = (Counter(page_words) & Counter(probe_words)).total()
    enough = shared >= _SHARED_WORDS * max(len(page_words), len(probe_words))
    return enough and bool(page_notices) and page_notices == probe_notices


def not_found_lines(facts: PageFacts) -> list[str]:
    lines = (line for line in facts.text.splitlines() if len(line) <= _NOTICE_CHARACTERS)
    return [line for line in lines if re.search(_NOT_FOUND, fold(re.sub(_NO_NOTICE, "", line)))]
