import json
import shutil
from pathlib import Path

import pytest

from groundcheck._markers import check_markers

EXAMPLES = Path(__file__).parents[2] / "examples" / "markers"
RUN = ("markers", "context.md", "--sources", "originals.jsonl", "--kept", "kept.json")


@pytest.fixture(autouse=True)
def examples(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)


def test_the_terminal_report(cli):
    done = cli(*RUN)
    assert done.returncode == 1
    assert done.stdout == (
        'fail[orphaned]: [3]: the passage "3" is not among those that were kept\n'
        "  --> context.md:3:36\n"
        "   = sentence: New sluice gates cost 48,000 euros [3].\n"
        "   = help: put the passage back, or remove the claim that cites it\n\n"
        "3 markers: 2 verified, 0 ambiguous, 1 orphaned; fail at medium risk\n"
    )


def test_the_json_is_the_functions(cli, tmp_path):
    done = cli(*RUN, "--format", "json")
    report = check_markers(tmp_path / "context.md", tmp_path / "originals.jsonl", kept=[1, 2])
    assert done.stdout == report.to_json()
    verification = json.loads(done.stdout)["verification_report"]
    counts = [verification[key] for key in ("total_citations_found", "verified_citations", "orphaned_citations")]
    assert (counts, verification["overall_pass"], verification["critical_failures"]) == ([3, 2, 1], False, [])
    assert list(verification["citation_details"][0].items())[:6] == [
        ("citation_marker", "[1]"),
        ("status", "verified"),
        ("mapped_source_id", "1"),
        ("mapped_passage_excerpt", "wheel turns four times a minute"),
        ("confidence", "high"),
        ("issue_description", None),
    ]


def test_text_from_the_context_cannot_drive_the_terminal(cli):
    done = cli("markers", "-", "--sources", "originals.jsonl", stdin="Built in 7 \x1b[2J days [1].")
    assert (done.returncode, "\x1b" in done.stdout) == (3, False)


def test_a_repair_is_written_listed_and_checked_again(cli, tmp_path):
    done = cli(*RUN, "--repair", "drop", "--repaired", "mended.md", "--risk", "high")
    assert done.returncode == 3
    assert 'repair[drop_claim]: line 3: removed "New sluice gates cost 48,000 euros [3]."' in done.stdout
    assert (tmp_path / "mended.md").read_text().splitlines() == (tmp_path / "context.md").read_text().splitlines()[:2]


def test_the_log_grows_by_a_line_that_can_be_run_again(cli, tmp_path):
    (tmp_path / "runs.jsonl").write_text('{"cut off')
    cli(*RUN, "--log", "runs.jsonl")
    cli(*RUN, "--log", "runs.jsonl", "--risk", "high")
    entries = [json.loads(line) for line in (tmp_path / "runs.jsonl").read_text().splitlines()[1:]]
    assert [entry["risk"] for entry in entries] == ["medium", "high"]
    assert check_markers(**entries[1]["inputs"]).to_dict().items() <= entries[1].items()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--repair", "drop"], "go together"),
        (["--repair", "drop", "--repaired", "context.md"], "is an input"),
        (["--log", "originals.jsonl"], "is an input"),
        (["--log", "a.json", "-o", "a.json"], "a file of their own"),
        (["--log", "no/such/log"], "cannot write"),
        (["--kept", "gone.json"], "gone.json"),
        (["--sources", "-", "--kept", "-"], "standard input"),
        (["--pattern", "[0-"], "no regular expression"),
    ],
)
def test_unusable_options_exit_2(cli, more, cause):
    done = cli(*RUN, *more)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
