"""Measures how much longer than a bare interpreter the import, --version and a small offline check take."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
CHECK = ["-m", "groundcheck", "check", "--sources", "sources.jsonl", "--offline", "--exit-zero"]
# What a check that explains a misquote imports, so it cannot end sooner than this.
LIBRARIES = """argparse asyncio dataclasses hashlib html json pathlib shutil
    ada_url cachetools platformdirs rapidfuzz selectolax.lexbor w3lib.encoding"""
COMMANDS = {
    "import groundcheck": ["-c", "import groundcheck"],
    "groundcheck --version": ["-m", "groundcheck", "--version"],
    "importing the libraries alone": ["-c", f"import {', '.join(LIBRARIES.split())}"],
    "offline check of three records": [*CHECK, "citations.jsonl"],
    "offline check of a Markdown report": [*CHECK, "report.md"],
    "the README's example, with claims": [*CHECK, "claims.md", "--claims", "figures"],
}


def milliseconds(arguments: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=EXAMPLES, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15, help="the fastest counts")
    runs = parser.parse_args().runs
    # Commands take turns, so that a busy moment on the machine does not fall on one alone.
    rounds = [[milliseconds(each) for each in (["-c", "pass"], *COMMANDS.values())] for _ in range(runs)]
    bare, *fastest = map(min, zip(*rounds, strict=True))
    print(f"A bare interpreter takes {bare:.0f} ms.\n\n| Command | Milliseconds more |\n|---|---|")
    for name, taken in zip(COMMANDS, fastest, strict=True):
        print(f"| {name} | {taken - bare:.0f} |")


if __name__ == "__main__":
    main()
