"""What the joiner of every kind of stream does."""

from abc import ABC, abstractmethod
from collections import defaultdict
from typing import Any

from ..reply import JsonValue


class Stream(ABC):
    """One response, as far as its events have come."""

    finished = False
    marks_its_end = True  # where it does not, nothing shows that it was cut off

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}  # the response's own
        # Its content blocks, choices or candidates, by their index.
        self._blocks: defaultdict[Any, GrowingBlock] = defaultdict(lambda: GrowingBlock(type="text", text=""))

    @staticmethod
    @abstractmethod
    def id_of(event: JsonValue) -> str | None:
        """The response that an event belongs to: "" if it does not say, and None if it is no event of this kind."""

    @abstractmethod
    def is_followed_by(self, event: JsonValue) -> bool:
        """Whether the event starts the next response."""

    @abstractmethod
    def add(self, event: JsonValue) -> None: ...

    @abstractmethod
    def response(self) -> object: ...

    @property
    def is_cut_off(self) -> bool:
        return self.marks_its_end and not self.finished

    def _joined(self) -> list[dict[str, object]]:
        return [block.joined() for block in self._blocks.values()]


def fields_of(node: JsonValue) -> dict[str, Any]:
    """An object's fields that hold something, so that a later event does not blank what an earlier one gave."""
    fields = node.value if isinstance(node.value, dict) else {}
    return {name: value for name, value in fields.items() if JsonValue(value)}


def items_of(node: JsonValue) -> list[object]:
    """A list's items, or else the one value."""
    if isinstance(node.value, list):
        return node.value
    return [node.value] if node else []


class GrowingBlock:
    """A content block that grows: the fields that it starts with, and the pieces of the others."""

    def __init__(self, **fields: object) -> None:
        self.fields = fields
        self._texts: dict[str, list[str]] = {}
        self._lists: dict[str, list[object]] = {}

    def write(self, name: str, piece: JsonValue) -> None:
        if piece.text:
            # Not `text`: the halves of a surrogate pair may come in two events.
            self._texts.setdefault(name, []).append(str(piece.value))

    def extend(self, name: str, items: JsonValue) -> None:
        self._lists.setdefault(name, []).extend(items_of(items))

    def joined(self) -> dict[str, object]:
        block = dict(self.fields)
        start = JsonValue(self.fields)
        for name, pieces in self._texts.items():
            text = start[name].text + "".join(pieces)
            block[name] = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        for name, items in self._lists.items():
            block[name] = items_of(start[name]) + items
        return block
