import io
import json
import threading

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.answers.files import helpers as kiln
from tests.sources.test_warc import response, write_warc
from tests.support.office import make_docx, paragraph
from tests.support.pdf import column, make_pdf

from .conftest import FALSE, TRUE, observation, serving

expect.set_options(timeout=30_000)  # as long as any other wait

URL = "https://kb.example/a"
DROP = """([target, files]) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector(target).dispatchEvent(event);
    document.querySelector("iframe")?.remove();
}"""


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests, since a new tab is a new process. With it, what it did that it must not."""
    page = browser.new_page()
    unwanted = []
    page.on("request", lambda request: "http://127.0.0.1:" in request.url or unwanted.append(request.url))
    page.on("console", lambda message: "Policy" in message.text and unwanted.append(message.text))
    page.on("pageerror", lambda error: unwanted.append(error))
    return page, unwanted


@pytest.fixture
def page(tab, service):
    """The page must load nothing from elsewhere, and break no rule of its own policy."""
    page, unwanted = tab
    unwanted.clear()
    page.goto(str(service.base_url))
    yield page
    assert unwanted == []


def drop(page, files, on="body"):
    """A number in place of a file's bytes is its size."""
    page.evaluate(DROP, [on, [[name, data if isinstance(data, int) else list(data)] for name, data in files.items()]])


def add_sources(page, files):
    drop(page, files, on="#sources-title")
    page.wait_for_selector(f"#source-list li:has-text('{list(files)[-1]}')")


def paste_source(page, cited_as, text):
    page.get_by_role("button", name="Paste text").click()
    page.keyboard.insert_text(cited_as)
    page.get_by_label("The source's text").last.fill(text)


def report(page):
    frame = page.frame_locator("iframe")
    frame.locator("main").wait_for()
    return frame


def check(page, text=None):
    if text is not None:
        page.fill("#text", text)
    page.press("#check", "Enter")
    page.wait_for_selector("iframe, #error:visible")
    return None if page.is_visible("#error") else report(page)


def codes(frame):
    return frame.locator("#list .card .code").all_text_contents()


def came_from(frame):
    return frame.locator("#list dt:text-is('Came from') + dd").all_text_contents()


def downloaded(page, kind):
    with page.expect_download() as download:
        page.get_by_label(f"Download the {kind}").click()
    return download.value.path().read_text()


def test_paste_check_filter_and_download(page, docs):
    url = docs.url("/docs/auth")
    records = [{"url": url, "quote": quote} for quote in (TRUE, FALSE, "<img src=x onerror=alert(1)>")]
    frame = check(page, json.dumps(records))
    assert codes(frame) == ["misquoted", "not found", "verified"] and came_from(frame) == ["the web"] * 3
    assert frame.locator("ins").first.text_content() == "30" and frame.locator("img").count() == 0
    frame.get_by_label("Pass 1").check()
    assert frame.locator(".card:visible").count() == 1
    assert [each["outcome"] for each in json.loads(downloaded(page, "JSON"))["findings"]] == ["pass", "fail", "fail"]
    assert downloaded(page, "HTML") == page.get_attribute("iframe", "srcdoc")
    page.fill("#text", "Something else.")
    assert "has changed" in page.inner_text("#status")


def test_the_example_needs_one_click_and_gives_the_typed_text_back(page):
    page.fill("#text", "My own words.")
    page.get_by_text("Try an example").click()
    frame = report(page)
    assert {"verified", "misquoted", "not found", "misstated"} <= set(codes(frame))
    expect(page.locator("iframe")).to_be_focused()
    # A key that comes before the frame has loaded, and taken the focus, goes to the page around it.
    expect(frame.locator("#position")).to_have_text("1 of 3")
    expect(frame.locator("body")).to_be_focused()
    page.keyboard.press("n")
    expect(frame.locator("#position")).to_have_text("2 of 3")
    page.get_by_label("Remove example.md").press("Enter")
    assert page.input_value("#text") == "My own words." and page.locator("#source-list li").count() == 0


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_dropped_file_is_read_as_the_command_reads_it(page, docs, encoding):
    table = f"URL;Quote\r\n{docs.url('/docs/auth')};Each café gets its own key\r\n"
    drop(page, {"export.csv": table.encode(encoding)})
    frame = report(page)
    assert frame.locator(".card .where").text_content() == "export.csv:2"
    assert codes(frame) == ["verified"] and "café" in page.input_value("#text")


def test_an_edit_does_not_change_how_a_file_is_read(page, docs):
    text = f'Notes\n\n    It says "{FALSE}" ({docs.url("/docs/auth")}).\n'  # as Markdown, this would be code
    drop(page, {"a.txt": text.encode()})
    assert codes(report(page)) == ["misquoted"]
    page.press("#text", "Space")
    assert codes(check(page)) == codes(check(page, text + "More.")) == ["misquoted"]
    page.fill("#text", "Another answer altogether.")
    assert page.locator("#answer-files li").count() == 0
    drop(page, {"mixed.md": f"“{FALSE}” caf".encode() + b"\xe9"})
    expect(page.locator("#unshown")).to_be_visible()


def test_a_changed_file_can_be_chosen_again(page, tmp_path):
    answer, source = tmp_path / "a.md", tmp_path / "s.jsonl"
    for said, written, code in [(TRUE, TRUE, "verified"), (FALSE, TRUE, "misquoted"), (FALSE, FALSE, "verified")]:
        answer.write_text(f'It says "{said}" ({URL}).')
        source.write_text(json.dumps({"url": URL, "text": written}))
        page.set_input_files("#sources", source)
        page.wait_for_selector("#source-list li")
        with page.expect_response("**/page"):
            page.set_input_files("#file", answer)
        assert codes(report(page)) == [code]
        assert page.input_value("#file") == page.input_value("#sources") == ""  # or a browser reports no change


def test_sources_of_every_kind_are_listed_named_and_removed(page, tmp_path):
    book, sheet = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = TRUE
    book.save(sheet)
    write_warc(tmp_path / "crawl.warc", response(f"{URL}/warc", f"<p>{TRUE}</p>".encode()))
    files = {
        "seen.jsonl": json.dumps({"url": URL, "text": TRUE}).encode(),
        "crawl.warc": (tmp_path / "crawl.warc").read_bytes(),
        "<i>.xlsx": sheet.getvalue(),
        "memo.docx": make_docx(paragraph(TRUE)),
        "paper.pdf": make_pdf([column([TRUE])]),
    }
    cited = [{"url": URL}, {"url": f"{URL}/warc"}, {"source_id": "<i>.xlsx"}, {"source_id": "memo"}]
    cited += [{"url": f"{URL}/paper"}, {"url": f"{URL}/pasted.pdf"}]
    page.fill("#text", json.dumps([each | {"quote": TRUE} for each in cited]))
    add_sources(page, files)
    paste_source(page, "kb.example/a/pasted.pdf", TRUE)
    frame = check(page)
    assert codes(frame) == ["not allowed"] + ["verified"] * 5 and "1 source" in page.inner_text("#unused")
    assert "under Sources" in frame.locator(".help").text_content()
    assert "--allow" not in frame.locator("main").text_content()
    page.locator("li:has(.unused) input").fill(f"{URL}/paper")
    frame = check(page)
    assert codes(frame) == ["verified"] * 6 and came_from(frame) == [f"your {n}" for n in (*files, "pasted text 1")]
    page.get_by_label("Remove seen.jsonl").press("Enter")
    page.get_by_label("Remove pasted text 1").press("Enter")
    assert codes(check(page)).count("verified") == 4
    page.get_by_label("Put back pasted text 1").press("Enter")
    expect(page.get_by_label("The source's text")).to_be_visible()
    add_sources(page, {"run.log": TRUE.encode()})
    assert not check(page) and "If this file is one document" in page.inner_text("#error")


def test_documents_and_latex_with_its_files(page):
    paste_source(page, kiln.URL, kiln.TRUE)
    drop(page, {"a.docx": make_docx(paragraph(f"“{kiln.FALSE}” ({kiln.URL})"))})
    assert codes(report(page)) == ["misquoted"] and not page.is_visible("#text")
    drop(page, {"cut.pdf": b"%PDF-1.7"})
    expect(page.locator("#error")).to_contain_text("not added")
    assert page.inner_text("#answer-files .name") == "a.docx"
    main = b"\\documentclass{article}\\begin{document}\\input{parts/one}\\bibliography{refs}\\end{document}"
    drop(page, {"one.tex": f"``{kiln.FALSE}'' \\cite{{kiln}}".encode(), "main.tex": main})
    assert codes(report(page)) == ["unresolved"]
    drop(page, {"refs.bib": kiln.BIB.encode()})
    assert codes(report(page)) == ["misquoted"]


def test_the_claims_mode_can_only_be_stricter(page):
    paste_source(page, URL, "The north kiln holds 1,400 jars.")
    assert page.locator("#claims option").evaluate_all("all => all.map(o => o.value)") == ["note", "figures", "all"]
    answer = f"The north kiln holds 7,400 jars ([kiln]({URL}))."
    assert check(page, answer).locator(".summary .badge").text_content() == "pass"
    page.select_option("#claims", "figures")
    assert check(page).locator(".summary .badge").text_content() == "fail"


def test_observation_records_are_recognised_unless_a_mode_was_chosen(page):
    records = [observation(), observation(prompt_id="<b>p2</b>", brand_mentioned="yes")]
    frame = check(page, "\n".join(map(json.dumps, records)))
    assert frame.locator(".card .code").all_inner_texts() == ["record 2: <b>p2</b>", "record 1: p1"]
    assert "no target domain" in frame.locator(".summary").inner_text() and page.is_visible("#target")
    records = [observation(prompt_id=f"p{number}", brand_mentioned=number > 0) for number in range(250)]
    assert "99.6% (249 of 250)" in check(page, json.dumps(records)).locator(".summary").inner_text()
    page.get_by_label("An answer with citations").press("Space")
    page.fill("#text", json.dumps(observation()))
    assert not page.is_visible("#target")


def test_an_error_is_shown_and_the_text_is_kept(page):
    check(page, "")
    assert page.inner_text("#error") == "Paste some text, or choose a file."
    drop(page, {"a.csv": b"colour,size\nred,2\n"})
    page.wait_for_selector("#error:has-text('a.csv:1')")
    assert page.input_value("#text").startswith("colour") and not page.is_visible("#download")
    check(page, '[{"url": "a",\n"quote": }]')
    assert page.inner_text("#error").startswith("Line 2, column 10: broken JSON")
    page.click("#show-line")
    assert page.evaluate("getSelection().toString()") == '"quote": }]'


def test_a_refused_drop_leaves_what_was_typed(page):
    page.fill("#text", "My own words.")
    for files, cause in [
        ({"big.txt": 40_000_000}, "is 40 MB, and one check holds at most 1 MB"),
        ({"a.csv": b"colour,size\nred,2\n"}, "a.csv:1"),
        ({"a.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(99)}, "a.png"),
        ({"a.md": b"a", "b.md": b"b"}, "one answer at a time"),
        ({"c.md": b""}, "is empty"),
    ]:
        drop(page, files)
        expect(page.locator("#error")).to_contain_text(cause)
        assert page.input_value("#text") == "My own words." and page.is_visible("#text")


def test_the_stated_size_is_the_real_one(page):
    assert "up to 1\xa0MB" in page.inner_text("#limits")
    add_sources(page, {"filler.pdf": 1_000_000 - 4})
    assert check(page, "Text")
    assert not check(page, "Text.") and "at most 1\xa0MB" in page.inner_text("#error")


def test_progress_is_shown_and_cancelling_stops_the_fetch(page, docs):
    asked, hung_up = threading.Event(), threading.Event()
    docs.routes["/docs/slow"] = lambda handler: (asked.set(), handler.rfile.read(1), hung_up.set())
    page.fill("#text", json.dumps([{"url": docs.url(f"/docs/{name}"), "quote": TRUE} for name in ("auth", "slow")]))
    page.click("#check")
    page.wait_for_selector("#status:has-text('1 of 2 citations')")
    assert asked.wait(10) and not hung_up.is_set()
    page.click("#cancel")
    assert hung_up.wait(5) and page.inner_text("#status") == "The check was cancelled."
    assert check(page, "No citations here.")


def test_a_result_does_not_interrupt_typing(page, docs):
    release = threading.Event()
    docs.routes["/docs/late"] = lambda handler: (release.wait(60), handler.reply(f"<p>{TRUE}</p>"))
    page.fill("#text", docs.url("/docs/late"))
    page.click("#check")
    page.wait_for_selector("#status:has-text('0 of 1 citation')")
    page.press("#text", "Space")
    release.set()
    report(page)
    expect(page.locator("#text")).to_be_focused()
    assert page.is_visible("#stale")


def test_the_page_asks_for_the_token(page, tmp_path):
    assert not page.is_visible("#token")
    with serving(tmp_path, "--offline", "--token", "s3cret") as service:
        page.goto(str(service.base_url))
        assert page.is_visible("#token")
        page.evaluate("document.getElementById('token-field').hidden = true")  # as if loaded before a restart
        check(page, "No citations here.")
        assert page.inner_text("#error") == "The token is missing or wrong."
        page.fill("#token", "s3cr€t")
        assert not check(page) and page.inner_text("#error").startswith("The token is wrong")
        page.fill("#token", "s3cret")
        assert check(page).locator(".summary h1").inner_text().startswith("0 quotations checked")
