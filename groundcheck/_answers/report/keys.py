"""What a marker's key leads to: a reference entry, a supplied source, or nothing."""

from bisect import bisect_left
from dataclasses import replace
from functools import cached_property, lru_cache

from ..._model.citation import Citation, SourceIndex
from ..._model.draft import Marker
from ..._model.statuses import LinkStatus
from ..spellings import Spellings, folded, shapes_of
from .authors import Authors, Definition

UNRESOLVED = Citation(dangling=LinkStatus.UNRESOLVED)


class Keys:
    """The keys that one answer can use: those that its reference lists define, and the ids of supplied sources."""

    def __init__(self, sources: SourceIndex, answer_id: str | None) -> None:
        self._sources = sources
        self._answer_id = answer_id
        self._listed: dict[str, list[Definition]] = {}
        self._implied: dict[str, Citation] = {}
        self._seconds: dict[str, Definition] = {}
        self.authors = Authors()
        self.has_list = False
        self.lists_by_author = False  # some entries have no key
        self.used: set[Marker] = set()  # links that need no finding of their own, as a marker stands for them

    def define(self, key: str, definition: Definition) -> None:
        """In the order of the text."""
        self._listed.setdefault(folded(key), []).append(definition)
        if definition.is_second and not definition.target.dangling:
            self._seconds.setdefault(folded(key), definition)
        self.has_list = True

    def imply(self, key: str, target: Citation) -> None:
        """`[1](url)` in the text tells what a later `[1]` means, but makes no reference list."""
        self._implied.setdefault(key, target)

    def find(self, key: str, at: int) -> Citation | None:
        """Where sections or turns have lists of their own, a key means the next entry below it."""
        if definitions := self._listed.get(folded(key)):
            below = bisect_left(definitions, at, key=lambda definition: definition.start)
            definition = definitions[min(below, len(definitions) - 1)]
            if definition.target.dangling:
                definition = self._seconds.get(folded(key), definition)
            target = self._use(definition)
            supplied = not target.source_id and self.is_supplied(key)
            return replace(target, source_id=key, dangling=None) if supplied else target
        return Citation(source_id=key) if self.is_supplied(key) else self._implied.get(key)

    def find_by_author(self, who: str, year: str, at: int) -> list[Citation]:
        fitting = self.authors.find(who, year, at)
        followed = [definition for definition in fitting if not definition.target.dangling]
        return list(dict.fromkeys(map(self._use, followed or fitting)))

    def _use(self, definition: Definition) -> Citation:
        if definition.link:
            self.used.add(definition.link)
        return definition.target

    @property
    def go_by_author(self) -> bool:
        return self.lists_by_author or self.spellings.have_years

    def find_respelled(self, key: str) -> Citation | None:
        """The one supplied source whose id is another spelling of `key`, as `okafor2021` is of `Okafor, 2021`."""
        ids = self.spellings.named(key) if self._sources else []
        return Citation(source_id=ids[0]) if len(ids) == 1 else None

    def knows(self, key: str) -> bool:
        """Whether `key` names a supplied source in any spelling."""
        return self.is_supplied(key) or bool(self.spellings.named(key))

    def is_supplied(self, key: str) -> bool:
        return bool(self._sources) and self._sources.has_id(key, self._answer_id)

    def source_named(self, name: str) -> str | None:
        return self._sources.document(self._answer_id, name, name, None) if self._sources else None

    def lacking(self) -> Citation:
        """The target of a key that leads nowhere. It is an orphan only where there was somewhere to lead."""
        return Citation(dangling=LinkStatus.ORPHANED if self.has_list or self._sources else LinkStatus.UNRESOLVED)

    def resembles_one(self, key: str) -> bool:
        """Whether `key` is shaped like a known key."""
        return any(shape in self._listed_shapes or shape in self.spellings.shapes for shape in shapes_of(key))

    @cached_property
    def spellings(self) -> Spellings:
        return _spellings_of(tuple(self._sources.ids(self._answer_id)) if self._sources else ())

    @cached_property
    def _listed_shapes(self) -> set[object]:
        return {shape for key in self._listed for shape in shapes_of(key)}


_spellings_of = lru_cache(maxsize=2)(Spellings)  # the answers of one run mostly share their sources
