"""Measures how much longer than a bare interpreter the import, --version and a small offline check take."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
CHECK = ["-m", "groundcheck", "check", "--sources", "sources.jsonl", "--offline", "--exit-zero"]
COMMANDS = {
    "import groundcheck": ["-c", "import groundcheck"],
    "groundcheck --version": ["-m", "groundcheck", "--version"],
    "offline check of three records": [*CHECK, "citations.jsonl"],
    "offline check of a Markdown report": [*CHECK, "report.md"],
}


def median_milliseconds(arguments: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=EXAMPLES, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    runs = parser.parse_args().runs
    bare = median_milliseconds(["-c", "pass"], runs)
    print(f"A bare interpreter takes {bare:.0f} ms.\n\n| Command | Milliseconds more |\n|---|---|")
    for name, arguments in COMMANDS.items():
        print(f"| {name} | {median_milliseconds(arguments, runs) - bare:.0f} |")


if __name__ == "__main__":
    main()
