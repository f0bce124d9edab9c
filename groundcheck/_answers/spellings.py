"""The ids of supplied sources, under the other spellings that markers give them."""

from collections.abc import Iterable
from functools import cached_property

from .._text.patterns import pattern

YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"

_WRAPPED = pattern(r"\[\^?(.+)\]|\((.+)\)|【(.+)】")
_SECTION = pattern(r"(?:§|section|sec\.?)?[ _-]?(\d+(?:\.\d+)*[a-z]?(?:\(\w+\))*)\.?")
_ENDS_IN_YEAR = pattern(rf"\D+{YEAR}\)?")
_NOT_OF_A_NAME = pattern(r"(?<![^\W_])(?:et[ _-]al|and)(?![^\W_])|[\W_]")
_LABELLED = pattern(r"(?:source|document|doc|passage|chunk|ref|reference|cite)[.:]? +(.+)")
_DIGITS = pattern(r"\d+")
# Kinds of key. A key that nothing defines is taken for a marker when a defined key is of its kind.
_KINDS = (
    pattern(r"[^\W\d_][\w'’]*?[-_]?(?:19|20)\d\d(?!\d)\S*"),  # smith2024, smith-2024-tides
    pattern(r"\S+\.(?:md|txt|pdf|html?|docx?|json|rst)"),
    pattern(r"[a-z][a-z\d]*(?:[-_][a-z\d]+)+"),
    pattern(r"(?=.*\d)[\da-f-]{8,}"),
)


class Spellings:
    """Finds ids by a marker's key. `aliases` are pairs of a further name and the id that it stands for."""

    def __init__(self, ids: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self._exact: dict[str, list[str]] = {}
        self._loose: dict[str, dict[str, None]] = {}
        for id in ids:
            self._exact.setdefault(_unwrapped(id), []).append(id)
            self._loose.setdefault(_loose(id), {})[id] = None
        for alias, id in aliases:
            self._loose.setdefault(_loose(alias), {})[id] = None
        names = self._exact.keys() | self._loose.keys()
        self._numberless = set(map(_numberless, names))
        self.have_years = any(map(_ENDS_IN_YEAR.fullmatch, names))
        self.are_words = bool(names) and not any(map(_DIGITS.search, names))

    def exactly(self, key: str) -> list[str]:
        """The ids that are `key`, with or without brackets."""
        return self._exact.get(_unwrapped(key), [])

    def named(self, key: str) -> list[str]:
        """The ids that are `key`, or else another spelling of it."""
        return self.exactly(key) or list(self._loose.get(_loose(key), ()))

    def have_one_like(self, key: str) -> bool:
        """Whether some id differs from `key` only in its numbers."""
        return bool(_DIGITS.search(key)) and not self._numberless.isdisjoint(
            (_numberless(key), _numberless(_loose(key)))
        )

    @cached_property
    def shapes(self) -> set[object]:
        return {shape for ids in self._exact.values() for id in ids for shape in shapes_of(id)}


def shapes_of(key: str) -> set[object]:
    """`doc-4` and `doc-9` share a shape, and so do two keys of one kind."""
    if not any(map(str.isalpha, key)):
        return set()
    shapes: set[object] = {kind for kind in _KINDS if kind.fullmatch(key)}
    return shapes | {_numberless(folded(key))} if any(map(str.isdecimal, key)) else shapes


def _numberless(key: str) -> str:
    """The same for keys that differ only in their numbers, as `doc-4` and `doc-19` do."""
    return _DIGITS.sub("0", key)


def folded(key: str) -> str:
    return " ".join(key.casefold().split())


def _unwrapped(id: str) -> str:
    match = _WRAPPED.fullmatch(id)
    return match[match.lastindex or 0].strip() if match else id


def _loose(key: str) -> str:
    """`§ 4.2` is `4.2`, `Source 3` is `3`, and `Okafor et al., 2021` is `okafor2021`."""
    key = folded(_unwrapped(key))
    if match := _LABELLED.fullmatch(key):
        key = match[1]
    if match := _SECTION.fullmatch(key):
        return match[1]
    return _NOT_OF_A_NAME.sub("", key) if _ENDS_IN_YEAR.fullmatch(key) else key
