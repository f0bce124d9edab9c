"""Where the strings and cells of a file of records stand, and how an edit of one is written there."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .._model.inputs import Place
from .._records import field_key
from .._records.tables import Header
from .._text.edits import Edit, edited
from .._text.patterns import pattern
from .answer_file import AnswerFile, CannotPlaceError
from .escaping import as_json

_JSON_PART = pattern(r'(?P<string>"(?:[^"\\\n]|\\.)*+")(?P<is_key>\s*:)?|[{}]')
_JSON_CHARACTER = pattern(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.")
_CELL_CHARACTER = pattern(r'(?s)""|.')
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True, slots=True)
class Value:
    """A JSON string or a table's cell."""

    text: str
    start: int
    written: str  # with its quotation marks, if it has them
    name: str  # its key or its column's, as written
    record: int  # the same for the values of one object or row
    delimiter: str = ""  # of its table
    only_ascii: bool = False

    def escaped(self, words: str, at: int) -> str:
        return words

    def in_file(self, edits: Sequence[Edit]) -> list[Edit]:
        new = edited(self.text, edits)
        if self.delimiter and new.lstrip().startswith(_FORMULA_STARTS) and new[0] != self.text[0]:
            raise CannotPlaceError("a spreadsheet would take the new words for a formula")
        end = self.start + len(self.written)
        if self.written == self.text:
            if self.delimiter in new or ('"' in new and self.delimiter != "\t") or new.startswith('"'):
                return [Edit(self.start, end, '"' + new.replace('"', '""') + '"')]
            return [Edit(self.start + edit.start, self.start + edit.end, edit.text) for edit in edits]
        characters = (_CELL_CHARACTER if self.delimiter else _JSON_CHARACTER).finditer(self.written[1:-1])
        offsets = [*(self.start + 1 + each.start() for each in characters), end - 1]
        return [Edit(offsets[edit.start], offsets[edit.end], self._quoted(edit.text)) for edit in edits]

    def _quoted(self, text: str) -> str:
        return text.replace('"', '""') if self.delimiter else as_json(text, only_ascii=self.only_ascii)


class Values:
    """All the values in a file of records."""

    def __init__(self, file: AnswerFile) -> None:
        self._file = file
        self._parents: dict[int, int] = {}
        self._of_record: dict[int, list[Value]] = defaultdict(list)
        self._with_text: dict[str, list[Value]] = defaultdict(list)
        for value in _cells(file.text, file.header) if file.header else self._strings(file):
            self._of_record[value.record].append(value)
            self._with_text[value.text.strip()].append(value)

    def first(self, text: str, place: Place, names: Collection[str], skip: int = 0) -> Value:
        """The value with this text, from its record's place on.

        A record may have the same text twice, as its claim and its quote, so a field of one of the `names` goes first.
        """
        start = self._file.offset_of(place)
        alike = [value for value in self._with_text.get(text.strip(), ()) if value.start >= start]
        found = ([value for value in alike if field_key(value.name) in names] or alike)[skip:]
        if not found:
            raise CannotPlaceError("its field was not found in the file")
        return found[0]

    def beside(self, value: Value, text: str) -> Value:
        """The value that holds this text in the same record, or in one around it."""
        record: int | None = value.record
        while record is not None:
            holders = [other for other in self._of_record[record] if text in other.text]
            if holders:
                return min(holders, key=lambda other: len(other.text))
            record = self._parents.get(record)
        raise CannotPlaceError("its source was not found in its record")

    def _strings(self, file: AnswerFile) -> Iterator[Value]:
        only_ascii = file.text.isascii() and "\\u" in file.text
        open_objects = [-1]
        last_keys: dict[int, str] = {}
        for part in _JSON_PART.finditer(file.text):
            if part[0] == "{":
                self._parents[part.start()] = open_objects[-1]
                open_objects.append(part.start())
            elif part[0] == "}":
                open_objects = open_objects[:-1] or [-1]
            elif part["is_key"]:
                last_keys[open_objects[-1]] = part["string"][1:-1]
            else:
                with suppress(ValueError):
                    text = json.loads(part[0], strict=False)
                    record = open_objects[-1]
                    yield Value(text, part.start(), part[0], last_keys.get(record, ""), record, only_ascii=only_ascii)


def _cells(text: str, header: Header) -> Iterator[Value]:
    mark = re.escape(header.delimiter)
    cell = rf' *(?:(?P<quoted>"(?:[^"]|"")*+") *|(?P<bare>[^{mark}\n]*+))(?P<end>{mark}|\n|\Z)'
    names = dict(enumerate(header.names))
    row = column = 0
    for found in re.finditer(cell, text):
        group = "quoted" if found["quoted"] else "bare"
        written = found[group]
        words = written[1:-1].replace('""', '"') if found["quoted"] else written
        yield Value(words, found.start(group), written, names.get(column, ""), row, header.delimiter)
        row, column = (row + 1, 0) if found["end"] == "\n" else (row, column + 1)
