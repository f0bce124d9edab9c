import pytest

from .helpers import run, write_inputs


@pytest.fixture
def bundle(tmp_path, capsys):
    """Of a run with one verified quote and one misquote."""
    assert run(tmp_path, "check", *write_inputs(tmp_path), "--bundle", "bundle") == 1
    capsys.readouterr()
    return tmp_path / "bundle"
