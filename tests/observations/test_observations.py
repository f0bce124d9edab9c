import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from groundcheck._model.inputs import InputError
from groundcheck._observations import check_observations

EXAMPLES = Path(__file__).parents[2] / "examples" / "observations"
GOOD = {
    "prompt_id": "p1",
    "prompt_version": "1.0",
    "answer_system": "assistant-a",
    "run_timestamp": "2026-03-09T14:30:00Z",
    "brand_mentioned": True,
    "target_domain_cited": True,
    "cited_domains": ["mill.example"],
    "claim_summary": "Recommends the flour",
    "evidence_artifact": "https://captures.example/1",
}


def faults(records, target="mill.example"):
    report = check_observations(records, target_domain=target)
    return [(finding.record, finding.field, finding.severity, finding.code) for finding in report.findings]


@pytest.mark.parametrize("field", GOOD)
@pytest.mark.parametrize("blank", ["absent", None, "", " \t", float("nan")])
def test_each_field_is_required(field, blank):
    record = {name: value for name, value in (GOOD | {field: blank}).items() if value != "absent"}
    assert faults([record]) == [(1, field, "error", "missing")]


@pytest.mark.parametrize(
    ("change", "field", "severity", "code"),
    [
        ({"brand_mentioned": "true"}, "brand_mentioned", "error", "not_boolean"),
        ({"target_domain_cited": 1}, "target_domain_cited", "error", "not_boolean"),
        ({"run_timestamp": "2026-02-30T10:00:00Z"}, "run_timestamp", "error", "bad_time"),
        ({"run_timestamp": "03/09/2026 14:30"}, "run_timestamp", "error", "bad_time"),
        ({"run_timestamp": "9 March 2026 2:30 PM"}, "run_timestamp", "error", "bad_time"),
        ({"run_timestamp": 20260309}, "run_timestamp", "error", "bad_time"),
        ({"cited_domains": "mill.example"}, "cited_domains", "error", "not_array"),
        ({"cited_domains": [None]}, "cited_domains", "error", "not_array"),
        ({"claim_summary": ["a"]}, "claim_summary", "error", "not_text"),
        ({"cited_domains": []}, "target_domain_cited", "error", "target_not_listed"),
        (
            {"cited_domains": ["windmill.example", "mill.example.other.example", "a.example/mill.example", ""]},
            *("target_domain_cited", "error", "target_not_listed"),
        ),
        ({"run_timestamp": "2026-03-09 14:30"}, "run_timestamp", "warning", "no_time_zone"),
        ({"prompt_version": "v1"}, "prompt_version", "warning", "odd_version"),
        ({"prompt_version": 1}, "prompt_version", "warning", "odd_version"),
        ({"evidence_artifact": "shots/1.png"}, "evidence_artifact", "warning", "artifact_not_url"),
        ({"evidence_artifact": "https://"}, "evidence_artifact", "warning", "artifact_not_url"),
        ({"target_domain_cited": False}, "target_domain_cited", "warning", "target_not_marked"),
        ({"brand_mentioned": False}, "brand_mentioned", "warning", "cited_without_mention"),
    ],
)
def test_each_rule(change, field, severity, code):
    assert faults([GOOD | change]) == [(1, field, severity, code)]


@pytest.mark.parametrize(
    "change",
    [
        {"cited_domains": [], "target_domain_cited": False},
        {"cited_domains": [" WWW.Mill.example. "]},
        {"cited_domains": ["https://shop.mill.example:8443/flour"]},
        {"prompt_version": "2.1.0", "prompt_id": 0},
        {"run_timestamp": "2026-03-09 14:30:00.123456789 UTC"},
        {"run_timestamp": datetime(2026, 3, 9, tzinfo=UTC)},
    ],
)
def test_what_is_ready(change):
    assert check_observations([GOOD | change], target_domain="https://Mill.example/").ok


def test_a_repeat_is_the_same_prompt_system_and_instant():
    records = [GOOD, GOOD | {"answer_system": "b"}, GOOD | {"run_timestamp": "2026-03-09T16:30:00+02:00"}]
    assert faults(records) == [(3, "run_timestamp", "warning", "duplicate")]


@pytest.mark.parametrize(
    "time", ["2026/3/9 14:30Z", "09.03.2026 14:30:00 UTC", "Mon, 09 Mar 2026 14:30:00 GMT", "March 9, 2026 9:30-05:00"]
)
def test_a_date_with_one_reading_need_not_be_iso(time):
    assert faults([GOOD, GOOD | {"run_timestamp": time}]) == [(2, "run_timestamp", "warning", "duplicate")]


def test_without_a_target_its_rules_are_skipped_and_named():
    report = check_observations([GOOD | {"cited_domains": []}])
    assert report.ok
    assert report.to_dict()["skipped_rules"] == ["target_not_listed", "target_not_marked"]


@pytest.mark.parametrize("line", ["{broken", "[1]", "7", '"text"', "null"])
def test_a_line_that_is_no_object_is_an_invalid_record(tmp_path, line):
    (tmp_path / "runs.jsonl").write_text(f"{line}\n\n{json.dumps(GOOD)}\n{line}\n")
    report = check_observations(tmp_path / "runs.jsonl").to_dict()
    assert report["summary"] == {"total": 3, "ready": 1, "review": 0, "invalid": 2}
    assert [(each["record"], each["line"], each["field"]) for each in report["findings"]] == [
        (1, 1, "record"),
        (3, 4, "record"),
    ]


@pytest.mark.parametrize(
    "cell", ["a.example; mill.example", '"[""mill.example""]"', "['mill.example']", "a.example|mill.example"]
)
def test_a_table_spells_flags_and_lists_as_text(cell):
    header = ",".join(name.replace("_", " ").title() for name in GOOD)
    row = f"p1,1.0,a,2026-03-09T14:30:00Z,TRUE,true,{cell},Flour,https://captures.example/1"
    assert faults(f"March runs\n{header}\n{row}\n".encode("utf-16")) == []
    assert faults(f"{header}\n{row.replace('TRUE', 'maybe')}") == [(1, "brand_mentioned", "error", "not_boolean")]


def test_rates_stand_apart_by_version_and_leave_out_invalid_records():
    uncited = GOOD | {"prompt_id": "p2", "target_domain_cited": False}
    report = check_observations([GOOD, uncited, GOOD | {"prompt_version": "2.0"}, GOOD | {"claim_summary": ""}])
    rates = {
        name: [tuple(rate.values()) for rate in report.to_dict()[name]] for name in ("mention_rate", "citation_rate")
    }
    assert rates == {
        "mention_rate": [("1.0", 2, 2, 1.0), ("2.0", 1, 1, 1.0)],
        "citation_rate": [("1.0", 1, 2, 0.5), ("2.0", 1, 1, 1.0)],
    }


def test_no_records_is_no_pass():
    assert check_observations([]).outcome == "review"


def test_misuse_raises():
    with pytest.raises(TypeError, match=r"report\.ok"):
        bool(check_observations([GOOD]))
    with pytest.raises(InputError, match="one domain"):
        check_observations([GOOD], target_domain="a.example, b.example")
    with pytest.raises(InputError, match="must be a list"):
        check_observations(None)
    with pytest.raises(InputError, match="no header row"):
        check_observations(str(EXAMPLES / "runs.csv"))


def test_the_command_gives_the_functions_json(cli):
    done = cli("observations", "runs.jsonl", "--target-domain", "mill.example", "--format", "json", cwd=EXAMPLES)
    assert done.returncode == 1
    assert done.stdout == check_observations(EXAMPLES / "runs.jsonl", target_domain="mill.example").to_json()


def test_the_terminal_report(cli):
    done = cli("observations", "-", stdin=(EXAMPLES / "runs.csv").read_text().replace("flour-02", "f\x1b[2J"))
    assert done.returncode == 3
    assert done.stdout == (
        "review[no_time_zone]: run_timestamp has no time zone; add Z or an offset such as +02:00\n"
        "  --> <stdin>:5 (record 4, prompt f\\x1b[2J)\n\n"
        "mention rate, prompt version 1.0: 50.0% (2 of 4)\n"
        "citation rate, prompt version 1.0: 25.0% (1 of 4)\n\n"
        "note: no target domain was given, so its rules were skipped: target_not_listed, target_not_marked\n"
        "4 records: 3 ready, 1 review, 0 invalid\n"
    )


def test_an_unusable_file_exits_2(cli, tmp_path):
    (tmp_path / "runs.json").write_text('[\n{"prompt_id": "a"},\n{"prompt_id"')
    for name in ("runs.json", "gone.csv"):
        done = cli("observations", name)
        assert (done.returncode, done.stdout) == (2, "")
        assert name in done.stderr


def test_an_array_on_a_line_is_one_invalid_record():
    lines = "\n".join(json.dumps(value) for value in (GOOD, [GOOD, GOOD], [GOOD]))
    assert faults(lines) == [(2, "record", "error", "not_a_record"), (3, "record", "error", "not_a_record")]


@pytest.mark.parametrize("written", [dict, json.dumps])
def test_a_list_in_a_record_is_an_extra_field(written):
    assert check_observations(written(GOOD | {"observations": ["terse", "polite"]})).summary["ready"] == 1
    wrapper = {"prompt_version": "1.0", "answer_system": "a", "observations": [GOOD, GOOD | {"prompt_id": "p2"}]}
    assert check_observations(written(wrapper)).summary["ready"] == 2
