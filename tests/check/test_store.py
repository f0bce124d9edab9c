import asyncio
import os
import pickle
import tempfile
from contextlib import closing
from threading import get_ident

import pytest

from groundcheck import Config, InputError
from groundcheck._check import fetched
from groundcheck._check import store as stores
from groundcheck._check.examine import Examiner, Job, examine
from groundcheck._check.pages import Pages
from groundcheck._model import rules
from groundcheck._model.snapshot import Request, Snapshot

HTML = (
    '<p>Kiln {0} burns<sup><a href="#n">[1]</a></sup> for three days.<span hidden> It is cold.</span></p>'
    "<table><tr><th>Kiln<th>Jars<tr><td>North<td>{0}</table>"
)


def job(number):
    url = f"https://kilns.example/{number}"
    snapshot = Snapshot(url, url, status=200, content_type="text/html", body=HTML.format(number).encode())
    quotes = (f"Kiln {number} burns for three days", "It is cold", "burns for nine days")
    return Job(snapshot, quotes, claims=("The north kiln holds 44 jars.", f"Kiln {number} burns for three days."))


@pytest.fixture
def parsed(monkeypatch):
    """Leaves room in memory for one page, and lists the pages as they are parsed."""
    monkeypatch.setattr(stores, "_STORE_BYTES_BESIDE_A_FILE", 5_000)
    monkeypatch.setattr(stores, "_INDEXED_CHARACTERS", 5_000)
    urls, extract = [], stores.extract_document
    monkeypatch.setattr(stores, "extract_document", lambda *page: urls.append(page[2]) or extract(*page))
    return urls


def test_a_page_that_comes_back_from_disk_gives_the_same_and_is_not_parsed_again(parsed):
    store, jobs = stores.PageStore(overflows=True), [job(number) for number in range(10, 16)]
    first = [examine(store, each) for each in jobs]
    assert [examine(store, each) for each in jobs] == first
    parsed.clear()
    assert ([examine(store, each) for each in jobs], parsed) == (first, [])


@pytest.mark.parametrize("fault", ["no room", "no folder"])
def test_without_a_temporary_file_pages_are_parsed_again(parsed, monkeypatch, tmp_path, fault):
    if fault == "no room":
        monkeypatch.setattr(stores, "_SHARE_OF_FREE_DISK", 0)
    else:
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    store, jobs = stores.PageStore(overflows=True), [job(number) for number in range(10, 16)]
    rounds = [[examine(store, each) for each in jobs] for _ in range(3)]
    assert (rounds[0] == rounds[1] == rounds[2], len(parsed)) == (True, 18)


def test_every_rule_is_itself_after_pickling():
    every = [each for each in vars(rules).values() if isinstance(each, rules.Rule)]
    assert pickle.loads(pickle.dumps(every)) == every


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_for_fetched_pages_is_a_clear_error(monkeypatch):
    class Web:
        async def get(self, request):
            return job(1).snapshot

    monkeypatch.setattr(fetched, "_BYTES_IN_MEMORY", 1)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **options: open("/dev/full", "w+b"))  # noqa: SIM115
    with closing(fetched.Fetched(Web())) as held, pytest.raises(InputError, match="temporary file: no space left"):
        asyncio.run(held.get(Request("https://kilns.example/1")))


@pytest.mark.parametrize(
    ("settings", "is_alone"),
    [({"offline": True}, True), ({}, False), ({"offline": True, "judge": lambda claim, passages: None}, False)],
)
def test_a_page_holds_up_the_event_loop_only_if_no_request_can_be_under_way(monkeypatch, settings, is_alone):
    threads, extract = [], stores.extract_document
    monkeypatch.setattr(stores, "extract_document", lambda *page: threads.append(get_ident()) or extract(*page))
    pages = Pages(Config(**settings), None, Examiner(for_one_run=True))
    asyncio.run(pages.read(job(1).snapshot, job(1)))
    assert (threads == [get_ident()]) is is_alone
