import asyncio
import csv
import json
import re
import subprocess
import sys
import threading

import pytest

from groundcheck._check.examine import Examiner, Job
from groundcheck._model.snapshot import Snapshot
from groundcheck._publish import recording
from groundcheck._publish.replay import RememberingExaminer
from groundcheck._render import FORMATS

from .helpers import (
    FALSE,
    PAGE,
    TRUE,
    URL,
    contents,
    faults,
    listing,
    loopback,
    read_json,
    run,
    sha256,
    verdicts,
    write_inputs,
    write_lines,
)

INTACT = ("pass", set())


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_manifest_lists_every_other_file_and_ties_the_tables(bundle):
    manifest = read_json(bundle / "manifest.json")
    assert manifest["manifest_version"] == 1
    assert manifest["files"] == listing(bundle)
    assert {"format", "rules", "renderers", "parsers"} <= manifest["versions"].keys()
    for table in ("answers", "citations"):
        rows = csv.DictReader((bundle / f"evidence/{table}.csv").read_text().splitlines())
        assert [(row["citation_id"], row["quote"]) for row in rows] == [("c1", TRUE), ("c2", FALSE)]
    assert manifest["references"][0] == {
        "source_table": "evidence/answers.csv",
        "source_field": "citation_id",
        "target_table": "evidence/citations.csv",
        "target_field": "citation_id",
    }


@pytest.mark.parametrize("format", FORMATS)
def test_a_bundle_changes_no_output_and_no_format_changes_the_bundle(bundle, tmp_path, capsys, format):
    command = ("check", *write_inputs(tmp_path), "--format", format)
    run(tmp_path, *command)
    plain = capsys.readouterr().out
    assert run(tmp_path, *command, "--bundle", "again") == 1
    out, err = capsys.readouterr()
    assert contents(tmp_path / "again") == contents(bundle)
    assert sha256((bundle / "manifest.json").read_bytes()) in (out if format == "text" else err)
    assert out.startswith(plain) if format == "text" else out == plain
    assert format != "json" or plain.encode() == (bundle / "report.json").read_bytes()


def test_fetched_pages_probes_and_archive_replies_replay_with_no_request(tmp_path, site, archive):
    body = "<meta charset=windows-1252><p>Le moulin a été rebâti en chêne.</p>".encode("cp1252")
    gone = archive.capture(site.url("/gone"), PAGE)
    site.add("/old", status=301, headers={"Location": site.add("/page", body, content_type="text/html")})
    records = [{"url": site.url("/old"), "quote": "a été rebâti en chêne"}, {"url": gone, "quote": TRUE}]
    write_lines(tmp_path / "a.jsonl", [*records, {"url": site.url("/page")}, {"url": site.url("/never")}])
    assert run(tmp_path, "check", "a.jsonl", *loopback(tmp_path, site, archive), "--bundle", "b") == 1
    expected = [("ok", "verified"), ("dead", "verified"), ("ok", None), ("fabricated", None)]
    assert verdicts(read_json(tmp_path / "b/report.json")) == expected
    assert (tmp_path / f"b/stored/pages/{sha256(body)}.bin").read_bytes() == body
    snapshots = list(map(json.loads, (tmp_path / "b/stored/snapshots.jsonl").read_text().splitlines()))
    assert {each["purpose"] for each in snapshots} == {"page", "probe", "archive_index", "archive_capture"}
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", each["retrieved_at"]) for each in snapshots)
    asked = len(site.requests), len(archive.requests)
    assert faults(tmp_path / "b") == INTACT
    assert (len(site.requests), len(archive.requests)) == asked


def test_standard_input_and_several_processes(cli, tmp_path):
    _, *options = write_inputs(tmp_path)
    done = cli("check", "-", *options, "--jobs", "2", "--bundle", "runs/today", stdin=f'It says "{TRUE}" ({URL}).')
    digest = re.search("[0-9a-f]{64}", done.stdout)[0]
    assert done.returncode == 0
    assert read_json(tmp_path / "runs/today/report.json")["findings"][0]["place"]["file"] == "<stdin>"
    assert cli("verify", "runs/today", "--digest", digest).returncode == 0


def test_a_check_without_a_bundle_imports_none_of_its_libraries(tmp_path):
    script = "import sys; from groundcheck._cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "check", *write_inputs(tmp_path)]
    modules = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.split()
    assert "groundcheck._check" in modules and not {"msgspec", "mdformat"} & set(modules)


def test_links(tmp_path):
    assert run(tmp_path, "links", URL, *write_inputs(tmp_path), "--bundle", "b") == 0
    assert read_json(tmp_path / "b/report.json")["kind"] == "links"
    assert faults(tmp_path / "b") == INTACT


@pytest.mark.parametrize(
    ("name", "answer", "code"),
    [
        ("empty.md", b"", 3),
        ("broken.jsonl", b'{"url": "https://mill.example/wheel"}\n{"url": \n', 2),
        ("wide.md", f'"{TRUE}" ({URL})\r\n'.encode("utf-16"), 0),
        ("odd.jsonl", rb'{"url": "x", "quote": "=1\r\u0000\ud800\u2028\",;", "id": NaN, "answer_id": "\udc00"}', 1),
    ],
)
def test_any_outcome_is_recorded(tmp_path, name, answer, code):
    (tmp_path / name).write_bytes(answer)
    assert run(tmp_path, "check", name, *write_inputs(tmp_path)[1:], "--bundle", "b") == code
    assert (tmp_path / f"b/stored/answers/{sha256(answer)}.txt").read_bytes() == answer
    assert faults(tmp_path / "b") == INTACT


def test_settings_are_kept_and_secrets_and_local_paths_are_not(tmp_path):
    write_lines(tmp_path / "waived.jsonl", [{"url": URL, "quote": FALSE}])
    settings = '[fetch]\ncontact = "secret@mill.example"\n[archive]\nurl = "http://me:secret@127.0.0.1:1"\n'
    (tmp_path / "allowlist.toml").write_text(settings)
    answer, *options = write_inputs(tmp_path, [FALSE, "The wheel turns ... a minute"])
    policy = ("--baseline", "waived.jsonl", "--accept", "edited", "--cache-dir", tmp_path / "cache")
    assert run(tmp_path, "check", tmp_path / answer, *options, *policy, "--bundle", "b") == 0
    assert faults(tmp_path / "b") == INTACT
    everything = b"".join(contents(tmp_path / "b").values())
    assert b"secret" not in everything and bytes(tmp_path) not in everything


def test_the_id_follows_the_contents_and_what_is_replaced(bundle, tmp_path):
    digest = sha256((bundle / "manifest.json").read_bytes())
    run(tmp_path, "check", *write_inputs(tmp_path, [TRUE]), "--bundle", "other")
    run(tmp_path, "check", *write_inputs(tmp_path, [TRUE]), "--bundle", "mended", "--replaces", digest.upper())
    manifests = [read_json(tmp_path / name / "manifest.json") for name in ("bundle", "other", "mended")]
    assert len({manifest["bundle_id"] for manifest in manifests}) == 3
    assert [manifest["replaces"] for manifest in manifests] == [None, None, digest]
    assert faults(tmp_path / "mended") == INTACT


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--bundle", "folder"], "already exists"),
        (["--bundle", "answer.jsonl"], "already exists"),
        (["--bundle", "dangling"], "already exists"),
        (["--bundle", "answer.jsonl/b"], "cannot write"),
        (["--bundle", "b", "-o", "b"], "the bundle goes there"),
        (["--bundle", "b", "--replaces", "abc"], "64 hexadecimal digits"),
        (["--replaces", "a" * 64], "needs --bundle"),
        (["--bundle", "b", "--resume", "--format", "jsonl", "-o", "out"], "--resume"),
        (["--bundle", "deep/b", "scan.md"], "PDF"),
    ],
)
def test_misuse_writes_nothing(tmp_path, capsys, options, message):
    inputs = write_inputs(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "dangling").symlink_to("nowhere")
    (tmp_path / "scan.md").write_bytes(b"%PDF-1.7")
    before = names_in(tmp_path)
    assert run(tmp_path, "check", *inputs, *options) == 2
    assert message in capsys.readouterr().err
    assert names_in(tmp_path) == before


def test_a_bundle_that_does_not_verify_is_not_put_in_place(tmp_path, monkeypatch, capsys):
    derive = recording.derived_files
    monkeypatch.setattr(recording, "derived_files", lambda *run: ((path, data[:-1]) for path, data in derive(*run)))
    assert run(tmp_path, "check", *write_inputs(tmp_path), "--bundle", "b") == 2
    assert "did not verify" in capsys.readouterr().err
    assert names_in(tmp_path) == ["answer.jsonl", "sources.jsonl"]


def test_a_bundle_that_would_replay_otherwise_is_not_put_in_place(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(recording.Sources, "export", lambda sources: ())
    assert run(tmp_path, "check", *write_inputs(tmp_path), "--bundle", "b") == 2
    assert "did not verify: report.json" in capsys.readouterr().err
    assert names_in(tmp_path) == ["answer.jsonl", "sources.jsonl"]


def test_a_replay_is_spared_only_the_work_that_the_run_did():
    def examined(text, quote):
        page = Snapshot(URL, URL, 200, "text/plain", text.encode())
        return asyncio.run(examiner.examine(Job(page, (quote,))))

    examiner = RememberingExaminer(Examiner())
    first = examined(TRUE, TRUE)
    assert first.matches[0].status == "verified" and examined(TRUE, TRUE) is first
    assert examined(FALSE, TRUE).matches[0].status != "verified"
    assert examined(TRUE, FALSE).matches[0].status != "verified"


def test_a_killed_run_leaves_no_bundle(tmp_path, site):
    asked, killed = threading.Event(), threading.Event()
    site.routes["/slow"] = lambda handler: (asked.set(), killed.wait(60))
    command = [sys.executable, "-m", "groundcheck", "links", site.url("/slow"), *loopback(tmp_path, site)]
    with subprocess.Popen([*command, "--bundle", "b"], cwd=tmp_path) as process:
        assert asked.wait(60)
        process.kill()
    killed.set()
    assert not (tmp_path / "b").exists() and not list(tmp_path.rglob("manifest.json"))
    assert run(tmp_path, "check", *write_inputs(tmp_path), "--bundle", "b") == 1
