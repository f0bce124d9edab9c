"""Opens a bundle's files without leaving its folder, following a link or waiting on a pipe."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from msgspec import Struct

from .._model.inputs import os_reason
from .._text.writing import normalized
from .layout import sha256_of
from .schema import Count, Damage, NotBlank, Sha256

# What makes a path mean another thing, or nothing, on some machine.
_UNSAFE_PATHS = {
    r"\A(?:/|[A-Za-z]:)": "is absolute",
    r"\\": "holds a backslash",
    r"(?:\A|/)\.\.(?:/|\Z)": "holds '..'",
    "[\x00-\x1f\x7f\ud800-\udfff]": "holds a control character",
    r"(?:\A|/)\.?\Z": "names no file",
}
_MAX_PATH_LENGTH = 1_024
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Listed(Struct, frozen=True, order=True):
    """A file as the manifest describes it."""

    path: NotBlank
    bytes: Count
    sha256: Sha256


def path_fault(path: str) -> str | None:
    """Why a path is unsafe, in words that follow "it", or None."""
    if len(path) > _MAX_PATH_LENGTH:
        return f"is longer than {_MAX_PATH_LENGTH:,} characters"
    return next((fault for pattern, fault in _UNSAFE_PATHS.items() if re.search(pattern, path)), None)


def tidy_path(path: str) -> str:
    return "/".join(part for part in path.split("/") if part not in ("", "."))


def path_key(path: str) -> str:
    """Equal for names that are one file on macOS or Windows."""
    return normalized("NFC", normalized("NFD", path).casefold())


class Folder:
    """Paths given to it have passed `path_fault`. Whatever goes wrong raises `Damage`."""

    def __init__(self, root: Path) -> None:
        self.root = root.absolute()

    def read_at_most(self, path: str, limit: int) -> bytes:
        with self._open(path) as (stream, size):
            return stream.read(min(size, limit))

    def size(self, path: str) -> int:
        with self._open(path) as (_, size):
            return size

    def check(self, file: Listed) -> None:
        with self._open(file.path) as (stream, size):
            _require_size(file, size)
            _require_hash(file, hashlib.file_digest(stream, "sha256").hexdigest())

    def read(self, file: Listed) -> bytes:
        """Checked on every reading, so that the bytes that are used are the bytes that were hashed."""
        with self._open(file.path) as (stream, size):
            _require_size(file, size)
            content = stream.read(size)
        _require_hash(file, sha256_of(content))
        return content

    def paths(self) -> list[str]:
        """Everything but folders. A link to a folder is listed, not entered."""
        found, waiting = [], [""]
        while waiting:
            parent = waiting.pop()
            try:
                with os.scandir(self.root / parent) as entries:
                    for entry in entries:
                        if entry.is_dir(follow_symlinks=False):
                            waiting.append(f"{parent}{entry.name}/")
                        else:
                            found.append(parent + entry.name)
            except OSError:
                found.append(parent or ".")  # it may hide anything
        return sorted(found)

    @contextmanager
    def _open(self, path: str) -> Iterator[tuple[BufferedReader, int]]:
        try:
            self._require_plain_file(path)
            with open(os.open(self.root / path, _OPEN_FLAGS), "rb") as stream:
                yield stream, os.fstat(stream.fileno()).st_size
        except (FileNotFoundError, NotADirectoryError):
            raise Damage("missing_file", path, "the file is missing") from None
        except OSError as error:
            raise Damage("unreadable_file", path, f"the file cannot be read: {os_reason(error)}") from None

    def _require_plain_file(self, path: str) -> None:
        parts = path.split("/")
        for depth in range(1, len(parts) + 1):
            step = "/".join(parts[:depth])
            mode = os.lstat(self.root / step).st_mode
            if stat.S_ISLNK(mode):
                raise Damage("symlink", path, f"{'it' if step == path else f'its folder {step}'} is a symbolic link")
        if not stat.S_ISREG(mode):
            raise Damage("not_a_file", path, "it is not a regular file")


def _require_size(file: Listed, size: int) -> None:
    if size != file.bytes:
        raise Damage("wrong_size", file.path, f"its size is {size:,} bytes, and the manifest says {file.bytes:,}")


def _require_hash(file: Listed, sha256: str) -> None:
    if sha256 != file.sha256:
        raise Damage("wrong_hash", file.path, f"its SHA-256 hash is {sha256}, and the manifest says {file.sha256}")
