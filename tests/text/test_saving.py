import errno
import os
import resource
import shutil

import pytest

from groundcheck._text.saving import replace_file


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_bytes(b"as it was")
    return tmp_path / "old"


@pytest.fixture
def no_draft(monkeypatch):
    """As in a folder that takes no new file."""

    def refuse(*paths):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(shutil, "copymode", refuse)


@pytest.mark.parametrize("content", [b"", b"less", b"more than there was"])
def test_a_file_that_cannot_be_replaced_is_written_over(old, no_draft, content):
    replace_file(old, content)
    assert old.read_bytes() == content
    assert list(old.parent.iterdir()) == [old]


def test_a_full_disk_leaves_a_file_that_cannot_be_replaced(old, no_draft):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            replace_file(old, b"x" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert old.read_bytes() == b"as it was"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_replaced_file_keeps_its_owner(old):
    os.chown(old, 1234, 5678)
    replace_file(old, b"new")
    assert (old.stat().st_uid, old.stat().st_gid) == (1234, 5678)


def test_a_link_to_itself_raises_its_cause(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match="symbolic links"):
        replace_file(tmp_path / "loop", b"new")
