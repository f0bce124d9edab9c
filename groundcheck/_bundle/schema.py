"""Reads a bundle's JSON into typed values. `Damage` names the file, the field and the cause."""

import json
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from .._model.inputs import InputError, Place

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]
NotBlank = Annotated[str, Meta(pattern=r"\S")]
Sha256 = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]


class Damage(InputError):
    """One thing that is wrong with one file of a bundle."""

    def __init__(self, code: str, file: str, message: str) -> None:
        super().__init__(message, Place(file))
        self.code = code
        self.file = file


def decoded(content: bytes, schema: type[T], file: str, where: str = "") -> T:
    """The JSON in `content`, as a `schema`. `where` is the part of `file` that it is, such as "line 3"."""
    try:
        # msgspec's own decoder lets a repeated key through, and refuses the lone surrogates that a stored id may hold.
        value = json.loads(content, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise malformed(file, where, "not valid JSON: it is nested too deeply") from None
    except ValueError as error:
        raise malformed(file, where, f"not valid JSON: {error}" if content.strip() else "it is empty") from None
    return validated(value, schema, file, where)


def validated(value: object, schema: type[T], file: str, where: str = "") -> T:
    """Parsed JSON as a `schema`. Fields that the schema lacks are ignored, since a later release may add some."""
    try:
        return msgspec.convert(value, schema)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise malformed(file, where, f"{error!s:.300}") from None


def copied(schema: type[S], source: object, **others: Any) -> S:
    """A `schema` to write, filled from `source`'s attributes of the same names, and from `others`."""
    shared = {name: getattr(source, name) for name in schema.__struct_fields__ if name not in others}
    return schema(**shared, **others)


def malformed(file: str, where: str, message: str) -> Damage:
    return Damage("malformed", file, f"{where}: {message}" if where else message)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Parsers disagree on which of two equal keys counts, so two readers could be shown two manifests."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the key {name[:60]!r} is repeated")
        fields[name] = value
    return fields
