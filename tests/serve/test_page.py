import json

import pytest

from .conftest import FALSE, TRUE, observation, serving

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def page(browser, service):
    """The page must load nothing from elsewhere, and break no rule of its own policy."""
    page = browser.new_page()
    unwanted = []
    page.on("request", lambda request: "http://127.0.0.1:" in request.url or unwanted.append(request.url))
    page.on("console", lambda message: "Policy" in message.text and unwanted.append(message.text))
    page.on("pageerror", lambda error: unwanted.append(error))
    page.goto(str(service.base_url))
    yield page
    page.close()
    assert unwanted == []


def check(page, text):
    page.fill("textarea", text)
    page.get_by_role("button", name="Check").click()
    page.wait_for_selector(".report, #error:visible")


def test_paste_check_filter_and_download(page, docs):
    url = docs.url("/docs/auth")
    records = [{"url": url, "quote": quote} for quote in (TRUE, FALSE, "<img src=x onerror=alert(1)>")]
    check(page, json.dumps(records))
    assert page.locator(".card .code").all_inner_texts() == ["misquoted", "not found", "verified"]
    assert page.inner_text("ins") == "30" and page.locator("img").count() == 0
    page.get_by_label("Pass 1").check()
    assert page.locator(".card:visible").count() == 1
    with page.expect_download() as download:
        page.get_by_text("Download the JSON").click()
    assert [each["outcome"] for each in json.loads(download.value.path().read_text())["findings"]] == [
        "pass",
        "fail",
        "fail",
    ]
    page.fill("textarea", "Something else.")
    assert "has changed" in page.inner_text("#status")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_dropped_file_is_read_as_the_command_reads_it(page, docs, encoding):
    table = f"URL;Quote\r\n{docs.url('/docs/auth')};Each café gets its own key\r\n"
    page.evaluate(DROP, ["export.csv", list(table.encode(encoding))])
    assert page.inner_text(".card .where") == "export.csv:2"
    assert page.inner_text(".card .code") == "verified" and "café" in page.input_value("textarea")


def test_a_file_of_sources(page):
    source = json.dumps({"url": "https://kb.example/a", "text": TRUE}).encode()
    page.set_input_files("#sources", {"name": "seen.jsonl", "mimeType": "text/plain", "buffer": source})
    check(page, f'It says "{TRUE}" ([kb](https://kb.example/a)).')
    assert page.inner_text(".card .code") == "verified"


def test_observation_records_are_recognised(page):
    records = [observation(), observation(prompt_id="<b>p2</b>", brand_mentioned="yes")]
    check(page, "\n".join(map(json.dumps, records)))
    assert page.locator(".card .code").all_inner_texts() == ["record 2: <b>p2</b>", "record 1: p1"]
    assert "no target domain" in page.inner_text(".summary") and page.is_visible("#target")


def test_an_error_is_shown_and_the_text_is_kept(page):
    check(page, "")
    assert page.inner_text("#error") == "Paste some text, or choose a file."
    page.evaluate(DROP, ["a.csv", list(b"colour,size\nred,2\n")])
    page.wait_for_selector("#error:has-text('a.csv:1')")
    assert page.input_value("textarea").startswith("colour") and not page.is_visible("#download")


def test_the_page_asks_for_the_token(page, tmp_path):
    assert not page.is_visible("#token")
    with serving(tmp_path, "--offline", "--token", "s3cret") as service:
        page.goto(str(service.base_url))
        check(page, "No citations here.")
        assert page.inner_text("#error") == "The token is missing or wrong."
        page.fill("#token", "s3cret")
        check(page, "No citations here.")
        assert page.inner_text(".summary h1").startswith("0 quotations checked")
