import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import groundcheck
from groundcheck import Checker, Config, InputError, acheck, check

PAGE = {"url": "https://kiln.example/a", "text": "The kiln burns for three days."}
ANSWER = [{"url": PAGE["url"], "quote": "burns for three days"}]


def test_every_public_name_exists_and_importing_the_package_loads_none_of_its_dependencies():
    assert all(getattr(groundcheck, name) for name in groundcheck.__all__)
    program = "import sys, groundcheck; print(sorted({'httpx', 'selectolax', 'asyncio'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_check_works_inside_a_running_loop_and_acheck_agrees():
    async def both():
        async with Checker() as checker:
            return check(ANSWER, [PAGE]), await acheck(ANSWER, [PAGE]), await checker.acheck(ANSWER, [PAGE])

    reports = asyncio.run(both())
    assert reports[0].ok
    assert len({report.to_json() for report in reports}) == 1


def test_a_report_refuses_to_be_a_boolean():
    with pytest.raises(TypeError, match=r"report\.ok"):
        bool(check(ANSWER, [PAGE]))


def test_the_library_prints_nothing_and_reads_no_file_unless_asked(tmp_path, monkeypatch, capsys, site):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("allowlist.toml").write_text(f'allow = ["{site.host}"]\n[archive]\nurl = ""')
    Path("answer.md").write_text(url := site.add("/a", "<p>Kilns."))
    assert check(url).findings[0].link_status == "not_allowed"
    assert check("answer.md").findings == ()
    assert check(Path("answer.md"), config="allowlist.toml").ok
    assert check(url, config={"allow": [site.host], "archive": {"url": ""}}).ok
    assert (capsys.readouterr(), Path("cache").exists()) == (("", ""), False)


def test_a_checker_keeps_pages_between_answers_but_not_failures(site):
    good, late = site.add("/a", "<p>The kiln burns."), site.url("/late")
    answer = [{"url": url, "quote": "kiln burns"} for url in (good, late)]
    with Checker(Config(allow=[site.host], archive_url="")) as checker:
        assert not checker.check(answer).ok
        site.add("/late", "<p>The kiln burns late.")
        assert checker.check(answer).ok
    assert site.requests.count("/a") == 1


def test_a_closed_checker_leaves_no_thread():
    earlier = set(threading.enumerate())
    check(ANSWER, [PAGE])
    for thread in set(threading.enumerate()) - earlier:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.parametrize(
    ("misuse", "error", "message"),
    [
        (lambda: check(Path("absent.md")), InputError, "absent.md"),
        (lambda: check(ANSWER, config=5), TypeError, "config is"),
        (lambda: check(ANSWER, config={"alow": []}), InputError, "did you mean 'allow'"),
        (lambda: Config(accept=["misquoted"]), InputError, "is a failure"),
        (lambda: Config(allow="kiln.example"), InputError, "a list of strings"),
        (lambda: groundcheck.extract(None), TypeError, "str or bytes"),
    ],
)
def test_misuse_raises(misuse, error, message):
    with pytest.raises(error, match=message):
        misuse()
