"""Settings from an allowlist.toml, a mapping in its shape, or a `Config`."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._model.config import Config, SettingError
from .._model.inputs import Input, InputError, Place
from .._records import decode_text
from .._text.patterns import pattern

Settings = Config | Mapping[str, Any] | str | os.PathLike[str] | None

_TOML_PLACE = pattern(r" \(at line (\d+), column (\d+)\)\Z")


def config_of(settings: Settings, allow: Iterable[str] = ()) -> Config:
    if settings is None or isinstance(settings, Config):
        config = settings or Config()
    elif isinstance(settings, Mapping):
        config = Config.from_tables(settings)
    elif isinstance(settings, str | os.PathLike):
        config = _read_file(Path(settings))
    else:
        raise TypeError(
            f"config is a Config, a mapping or the path of an allowlist.toml, not {type(settings).__name__}"
        )
    added = (allow,) if isinstance(allow, str) else tuple(allow)
    return replace(config, allow=(*config.allow, *added)) if added else config


def _read_file(path: Path) -> Config:
    source = Input.from_path(path)
    text = decode_text(source.read(), source.name)
    try:
        return Config.from_tables(toml_tables(text, source.name))
    except SettingError as error:
        raise InputError(error.message, Place(source.name, _line_of(error.key, text))) from None


def toml_tables(text: str, name: str) -> dict[str, Any]:
    """Raises `InputError`, with the place in the file of this `name`."""
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        at = _TOML_PLACE.search(str(error))
        place = Place(name, int(at[1]), int(at[2])) if at else Place(name, text.rstrip().count("\n") + 1)
        cause = _odd_character(text, at) or _TOML_PLACE.sub("", str(error))
        raise InputError(f"not valid TOML: {cause}", place) from None
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply", Place(name)) from None


def _odd_character(text: str, at: re.Match[str] | None) -> str | None:
    """Word processors and web pages put in curly quotation marks and spaces that look like plain ones."""
    character = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1] if at else ""
    if character.isascii():
        return None
    return f"it has a {unicodedata.name(character, 'character').lower()} here; type plain spaces and quotation marks"


def _line_of(key: str, text: str) -> int | None:
    name = re.escape(key.rpartition(".")[2])
    written = re.search(rf"""^[ \t]*\[?(?:\w+\.)?["']?{name}["']?[ \t]*[=\]]""", text, re.MULTILINE)
    return text.count("\n", 0, written.start()) + 1 if written else None
