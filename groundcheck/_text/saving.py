"""Writes files so that a full disk or a crash never leaves one cut off."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


def replace_file(path: Path, content: bytes) -> None:
    """The file ends up with all of `content`, or stays as it was. Its mode and a symbolic link stay."""
    is_writable_file = path.is_file() and os.access(path, os.W_OK)
    if str(path).startswith(_OPEN_STREAMS) or (path.exists() and not is_writable_file):
        # A stream may lead to a log, which must keep its lines. Anything else here raises its cause.
        with path.open("ab") as stream:
            stream.write(content)
        return
    with suppress(FileNotFoundError):
        path.stat()  # raises for a loop of links, where `resolve` has no `OSError` to give
    target = path.resolve()
    draft = target.with_name(f".groundcheck-{os.urandom(6).hex()}.partial")
    try:
        with draft.open("xb") as file:
            if target.exists():
                _copy_rights(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        # A file that is mounted on its own, or lies in a read-only folder, can be written but not replaced.
        if error.errno not in (errno.EBUSY, errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        _write_over(path, content)
    finally:
        if draft.exists():
            draft.unlink()


def _copy_rights(target: Path, draft: Path) -> None:
    """As far as the system allows. Or else root, as in a container, would take a user's file from them."""
    old = target.stat()
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)  # any member of the group may do this much
            os.chown(draft, old.st_uid, -1)
    shutil.copymode(target, draft)


def _write_over(path: Path, content: bytes) -> None:
    """Takes the room that it needs first, so that a full disk is met while the old content is whole."""
    append_whole(path, content[path.stat().st_size if path.exists() else 0 :])
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags & ~os.O_TRUNC)) as file:
        file.write(content)
        file.truncate()


def append_whole(path: Path, content: bytes) -> None:
    """Adds all of `content` to the file, or none of it."""
    # Unbuffered, so that runs side by side do not mix their lines.
    with path.open("ab", buffering=0) as file:
        written = 0
        try:
            while written < len(content):
                written += file.write(content[written:])
        except OSError:
            if written:
                file.truncate(file.tell() - written)
            raise
