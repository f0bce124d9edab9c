import sys

import pytest

MODULE = """import sys, time
limit = 3
def raises(*_): raise KeyError("body")
def exits(*_): sys.exit(0)
def returns_none(*_): pass
def hangs(*_):
    while True:
        try: time.sleep(1)
        except Exception: pass
def prints(html):
    print("working")
    return html
def picky(html): return html if "lock" in html else None
def slow_on_some(html): return picky(html) or hangs()
async def later(html): return html
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "page.html").write_text("<p>The lock is still in use.</p>")
    (tmp_path / "theirs.py").write_text(MODULE)
    (tmp_path / "needy.py").write_text("import not_installed_anywhere")
    (tmp_path / "unfinished.py").write_text("def f(:")
    yield
    sys.modules.pop("theirs", None)


@pytest.mark.parametrize(
    "command", [("audit", "page.html", "--extractor"), ("mutate", "--pages", "page.html", "--gate")]
)
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("theirs", "write module:function"),
        ("absent:f", "there is no module absent"),
        (
            "needy:f",
            "importing needy raised ModuleNotFoundError: No module named 'not_installed_anywhere' (needy.py:1)",
        ),
        ("unfinished:f", "importing unfinished raised SyntaxError"),
        ("lib/json.py:dumps", "cannot read lib/json.py: no such file"),
        ("theirs:absent", "the module theirs has no function absent"),
        ("theirs:limit", "not a function"),
        ("theirs:hangs", "did not finish in 0.5 s"),
    ],
)
def test_a_function_that_does_not_work_gives_one_line(run, command, name, message):
    code, report, errors = run(*command, name, "--timeout", 0.5 if "hangs" in name else 30)
    assert (code, report, errors.count("\n")) == (2, None, 1)
    assert message in errors


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("theirs:raises", "theirs:raises, given page.html, raised KeyError: 'body' (theirs.py:3)"),
        ("theirs:exits", "raised SystemExit"),
        ("theirs:returns_none", "returned None; it must return a"),
    ],
)
def test_a_function_that_fails_on_the_only_page(run, name, message):
    code, report, _ = run("audit", "page.html", "--extractor", name)
    assert (code, [group["cause"] for group in report["causes"]]) == (1, ["extractor_failed"])
    assert message in report["pages"][0]["error"]
    code, report, errors = run("mutate", "--pages", "page.html", "--gate", name)
    assert (code, report, errors.count("\n")) == (2, None, 1)
    assert message in errors


@pytest.mark.parametrize(
    "extractor",
    [
        ("--extractor", "theirs:picky"),
        ("--extractor", "theirs:slow_on_some", "--timeout", 0.5),
        ("--command", "grep lock"),
    ],
)
def test_the_audit_goes_on_after_a_page_that_fails(run, tmp_path, extractor):
    (tmp_path / "odd.html").write_text("<p>The weir is shut today. It opens again in May.</p>")
    code, report, _ = run("audit", "odd.html", "page.html", *extractor)
    assert (code, report["worst_pages"]) == (1, ["odd.html"])
    assert report["summary"] == {"pages": 2, "sentences": 3, "refused": 2, "leaks": 0}


def test_what_a_function_prints_stays_out_of_the_report(run):
    code, report, errors = run("audit", "page.html", "--extractor", "theirs:prints")
    assert (code, report["kind"], errors) == (0, "audit", "working\n")


def test_a_function_may_be_async_and_named_by_its_file(run):
    assert run("audit", "page.html", "--extractor", "./theirs.py:later")[0] == 0


@pytest.mark.parametrize("command", [("audit", "page.html", "--extractor"), ("mutate", "--gate")])
@pytest.mark.parametrize("function", ["theirs:later", "./theirs.py:later"])
def test_the_report_does_not_take_the_place_of_the_code(run, tmp_path, command, function):
    code = (tmp_path / "theirs.py").read_text()
    assert run(*command, function, "-o", "theirs.py")[0] == 2
    assert (tmp_path / "theirs.py").read_text() == code


@pytest.mark.parametrize("name", ["html.py", "text.v2.py"])
def test_a_file_is_not_taken_for_a_module_of_its_name(run, tmp_path, name):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / name).write_text("def text(html): return html")
    assert run("audit", "page.html", "--extractor", f"lib/{name}:text")[0] == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-program", "exited with status 127"),
        ("echo broken >&2; exit 4", "exited with status 4: broken"),
        ("sleep 60 | cat", "did not finish in 1 s"),
        (" ", "--command is empty"),
    ],
)
def test_a_command_that_does_not_work_gives_one_line(run, command, message):
    code, _, errors = run("audit", "page.html", "--command", command, "--timeout", 1)
    assert (code, errors.count("\n")) == (2, 1)
    assert message in errors
