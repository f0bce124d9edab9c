import json
import sys
from pathlib import Path

import pytest

from groundcheck._cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in `tmp_path`: its exit code, its JSON, and its standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])

    def run(*args):
        code = main([*map(str, args), "--format", "json"])
        output, errors = capsys.readouterr()
        return code, json.loads(output) if output else None, errors

    return run
