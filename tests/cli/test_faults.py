"""A full disk, a closed stream and a crash must never look like a verdict, or cost the user a file."""

import json
import os
import resource
import stat
import subprocess
import sys
import threading

import pytest

from groundcheck._cli import check, main

URL = "https://mill.example/wheel"
CHECK = ["check", "answer.jsonl", "--sources", "sources.jsonl", "--offline", "--no-cache"]


@pytest.fixture
def run(tmp_path):
    """Runs the command on an answer with `quotes` false quotes. No file may grow past `room` bytes."""
    (tmp_path / "sources.jsonl").write_text(json.dumps({"url": URL, "text": "The wheel turns four times a minute."}))

    def run(*args, quotes=20, room=resource.RLIM_INFINITY, closed=(), stdout=subprocess.PIPE, unbuffered=""):
        records = ({"url": URL, "quote": f"The wheel turns {n} times", "answer_id": n} for n in range(quotes))
        (tmp_path / "answer.jsonl").write_text("\n".join(map(json.dumps, records)))

        def restrict():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
            for descriptor in closed:
                os.close(descriptor)

        # Under the limit, Python would store cut-off bytecode.
        env = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-m", "groundcheck", *args]
        options = {"stdout": stdout, "stderr": subprocess.PIPE, "text": True, "preexec_fn": restrict}
        return subprocess.run(command, cwd=tmp_path, env=env, **options)

    return run


@pytest.mark.parametrize(
    "args",
    [
        [*CHECK, "-o", "old"],
        [*CHECK, "--format", "jsonl", "-o", "old"],
        [*CHECK, "--write-baseline", "old"],
        ["init", "--force", "-o", "old"],
    ],
)
def test_a_full_disk_leaves_the_old_file(run, tmp_path, args):
    (tmp_path / "old").write_text("as it was")
    done = run(*args, room=200)
    assert (done.returncode, done.stderr) == (2, "groundcheck: error: cannot write old: file too large\n")
    assert (tmp_path / "old").read_text() == "as it was"
    assert not list(tmp_path.glob(".*"))


def test_a_streamed_file_keeps_whole_lines_and_can_be_resumed(run, tmp_path):
    args = [*CHECK, "--format", "jsonl", "-o", "out.jsonl", "--resume"]
    whole = run(*CHECK, "--format", "jsonl", quotes=2_100).stdout
    assert run(*args, quotes=2_100, room=len(whole) - 10).returncode == 2
    kept = (tmp_path / "out.jsonl").read_text()
    assert kept.endswith("\n") and whole.startswith(kept)
    assert run(*args, quotes=2_100).returncode == 1
    assert (tmp_path / "out.jsonl").read_text() == whole


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("args", [[*CHECK, "--exit-zero"], ["--help"]])
def test_cut_off_standard_output_is_an_error(run, tmp_path, args, unbuffered):
    with (tmp_path / "out").open("w") as out:
        done = run(*args, room=200, stdout=out, unbuffered=unbuffered)
    assert done.returncode == 2
    assert done.stderr.endswith("file too large\n") and done.stderr.count("\n") == 1


def test_a_closed_stream_is_named(run):
    no_input, no_output = run("check", "-", closed=[0]), run(*CHECK, closed=[1])
    assert (no_input.returncode, no_output.returncode) == (2, 2)
    assert "standard input" in no_input.stderr and "standard output" in no_output.stderr


def test_a_run_that_needs_no_stream_works_without_them(run, tmp_path):
    assert run(*CHECK, "--format", "json", "-o", "out.json", closed=[0, 1, 2]).returncode == 1
    assert json.loads((tmp_path / "out.json").read_text())["outcome"] == "fail"


def test_a_replaced_file_keeps_its_mode_and_its_links(run, tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    run(*CHECK, "-o", "link")
    assert (tmp_path / "link").is_symlink() and "misquoted" in (tmp_path / "private").read_text()
    assert stat.S_IMODE((tmp_path / "private").stat().st_mode) == 0o600


@pytest.mark.parametrize("args", [["-o", "out", "--also", "html", "./out"], ["-o", "out", "--write-baseline", "out"]])
def test_two_outputs_cannot_share_a_file(run, tmp_path, args):
    done = run(*CHECK, *args)
    assert done.returncode == 2 and "each need a file of their own" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("stream", ["-", os.devnull])
def test_two_outputs_can_share_a_stream(run, stream):
    assert run(*CHECK, "-o", stream, "--also", "github", stream).returncode == 1


def test_a_bibliography_is_not_written_over(run, tmp_path):
    (tmp_path / "refs.bib").write_text("@misc{mill, title = {The mill}}")
    done = run(*CHECK, "--bibliography", "refs.bib", "-o", "refs.bib")
    assert done.returncode == 2 and "is an input of this run" in done.stderr


def test_standard_input_is_read_once(run):
    done = run("links", "-", URL, "-", "--offline", "--no-cache")
    assert done.returncode == 2 and "can be read only once" in done.stderr


def test_a_named_pipe_gets_every_line(run, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    lines = []
    reader = threading.Thread(target=lambda: lines.extend((tmp_path / "pipe").read_text().splitlines()))
    reader.start()
    run(*CHECK, "--format", "jsonl", "-o", "pipe")
    reader.join()
    assert len(lines) == 20


# The command, in a process that can start only so many threads, as when its memory is nearly used up.
FEW_THREADS = """
import sys, threading
from groundcheck._cli import main
start, left = threading._start_new_thread, iter(range(int(sys.argv[1])))
def start_if_any_is_left(*arguments):
    if next(left, None) is None:
        raise RuntimeError("can't start new thread")
    return start(*arguments)
threading._start_new_thread = start_if_any_is_left
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.skipif(not hasattr(threading, "_start_new_thread"), reason="this Python starts threads in another way")
@pytest.mark.parametrize(("threads", "jobs"), [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (3, 2)])
def test_a_thread_that_cannot_start_ends_the_run(run, tmp_path, threads, jobs):
    run(*CHECK)
    command = [sys.executable, "-c", FEW_THREADS, str(threads), *CHECK, f"--jobs={jobs}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "out of memory" in done.stderr


def test_writing_to_an_open_stream_keeps_what_its_file_holds(run, tmp_path):
    (tmp_path / "log").write_text("an earlier line\n")
    with (tmp_path / "log").open("a") as log:
        run(*CHECK, "--format", "jsonl", "-o", "/dev/stdout", stdout=log)
    lines = (tmp_path / "log").read_text().splitlines()
    assert (lines[0], len(lines)) == ("an earlier line", 21)


def test_mcp_says_that_its_input_is_closed(run):
    done = run("mcp", "--offline", closed=[0])
    assert done.returncode == 2
    assert "standard input: it is closed" in done.stderr


@pytest.mark.parametrize(("error", "cause"), [(MemoryError(), "out of memory"), (KeyError("x"), "internal error")])
def test_a_crash_is_no_verdict(monkeypatch, capsys, error, cause):
    def crash(args):
        raise error

    monkeypatch.setattr(check, "run", crash)
    assert main(CHECK) == 2
    assert cause in capsys.readouterr().err
