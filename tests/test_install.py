"""The built package works away from the checkout. Its dependencies are those of the tests, so no index is asked."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir", "-q"]
ALONE = ["--no-deps", "--no-index", "--no-build-isolation"]


def as_wheel(copy):
    subprocess.run([*PIP, "wheel", *ALONE, "-w", copy / "dist", copy], check=True)
    return next((copy / "dist").glob("groundcheck_quotes-*.whl"))


def as_git_url(copy):
    identity = ["-c", "user.name=tests", "-c", "user.email=tests@groundcheck.example", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        subprocess.run(["git", *arguments], cwd=copy, check=True, capture_output=True)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_check_works_when_installed(tmp_path, package):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    for name in ("groundcheck", "mutation_cases"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    subprocess.run([*PIP, "install", *ALONE, "--no-compile", "--target", target, package(copy)], check=True)
    options = {
        "cwd": ROOT / "examples",
        "env": os.environ | {"PYTHONPATH": f"{target}{os.pathsep}{os.environ['PYTHONPATH']}"},
    }
    where = subprocess.check_output(
        [sys.executable, "-c", "import groundcheck; print(groundcheck.__path__[0])"], text=True, **options
    )
    check = ["check", "report.md", "--sources", "sources.jsonl", "--offline", "--exit-zero", "--format", "html"]
    assert (Path(where.strip()) / "py.typed").is_relative_to(target)
    assert (target / "groundcheck" / "py.typed").exists()
    assert b"likely fabricated" in subprocess.check_output([target / "bin" / "groundcheck", *check], **options)
