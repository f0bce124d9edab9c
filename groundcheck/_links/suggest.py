"""The working URL that a broken one most resembles, for "did you mean"."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple
from urllib.parse import unquote

from .._model.urls import host_of, page_url, url_parts

_MIN_LIKENESS = 0.6
# A host may differ by a typing slip, and then the path must be nearly the same as well.
_MIN_LIKENESS_ACROSS_HOSTS = 0.85
# These keep the work for one URL the same however many candidates there are.
_SHORTLIST = 25
_CANDIDATES_PER_WORD = 200
_COMPARED_CHARACTERS = 200


class _SplitUrl(NamedTuple):
    """A URL as it is compared: without `www.`, letter case and a page's extension."""

    host: str
    segments: tuple[str, ...]
    page: str
    shown: str  # how to suggest it

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys([self.host, *re.findall(r"[^\W_]+", " ".join(self.segments))]))


class Suggester:
    """Indexes working URLs by their words, so that a broken one is compared with only a few of them."""

    def __init__(self, candidate_urls: Iterable[str]) -> None:
        self._addresses = list(filter(None, map(_address, sorted(set(candidate_urls)))))
        self._by_word: dict[str, list[int]] = {}
        for index, address in enumerate(self._addresses):
            for word in address.words:
                self._by_word.setdefault(word, []).append(index)

    def closest(self, url: str) -> str | None:
        """The candidate that `url` most resembles, or None if none is close."""
        wanted = _address(url)
        if wanted is None:
            return None
        scores = {each.shown: _likeness(wanted, each) for each in self._shortlist(wanted) if each.page != wanted.page}
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] else None

    def _shortlist(self, wanted: _SplitUrl) -> list[_SplitUrl]:
        """The candidates that share the most words with it, rare words counting for more."""
        scores: Counter[int] = Counter()
        for word in wanted.words:
            holders = self._by_word.get(word, [])
            for index in holders[:_CANDIDATES_PER_WORD]:
                scores[index] += 1 + _CANDIDATES_PER_WORD // len(holders)
        return [self._addresses[index] for index, _ in scores.most_common(_SHORTLIST)]


def _address(url: str) -> _SplitUrl | None:
    page = page_url(url)
    if page is None:
        return None
    parts = url_parts(page)
    path = re.sub(r"\.(?:html?|php|aspx?)$", "", unquote(parts.path).lower())
    segments = tuple(filter(None, [*path.split("/"), parts.query]))
    # A URL that was wrapped across lines works, but cannot be pasted.
    return _SplitUrl(host_of(page).removeprefix("www."), segments, page, url if url.isprintable() else page)


def _likeness(wanted: _SplitUrl, candidate: _SplitUrl) -> float:
    """0 for no likeness worth a mention."""
    ours, theirs = wanted.segments, candidate.segments
    whole = _ratio("/".join(ours), "/".join(theirs))
    if wanted.host != candidate.host:
        likeness = min(whole, _ratio(wanted.host, candidate.host))
        return likeness * 0.9 if likeness >= _MIN_LIKENESS_ACROSS_HOSTS else 0
    # Every page of a site shares its folders, so it is the page's own name that has to be close.
    name = _ratio("".join(ours[-1:]), "".join(theirs[-1:]))
    return (name + whole) / 2 if name >= _MIN_LIKENESS else 0


def _ratio(one: str, other: str) -> float:
    return SequenceMatcher(None, one[-_COMPARED_CHARACTERS:], other[-_COMPARED_CHARACTERS:], autojunk=False).ratio()
