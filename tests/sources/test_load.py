import json
import pickle
import tracemalloc

import pytest

from groundcheck._model.inputs import Input, InputError
from groundcheck._model.snapshot import Failure, Origin
from groundcheck._sources import load_sources

from .helpers import URL, reloaded, texts, write_lines

RECORDS = [{"url": URL, "text": "The café’s wheel turns."}, {"id": 2, "html": "<p>The sluice is shut.</p>"}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SAVED_FORMS = {
    "plain.jsonl": LINES.encode(),
    "bom.jsonl": LINES.encode("utf-8-sig"),
    "utf16.jsonl": LINES.encode("utf-16"),
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("cp1252"),
    "lines.txt": LINES.encode(),
    "array.json": json.dumps(RECORDS, indent=2).encode(),
    "held.json": json.dumps({"id": "run-1", "Sources": RECORDS}).encode(),
    "fenced.json": f"```json\n{LINES}```\n".encode(),
    "names.jsonl": LINES.replace('"url"', '"Source URL"').replace('"text"', '"pageContent"').encode(),
    "nan.jsonl": LINES.replace('{"id"', '{"text": NaN, "url": null, "id"').encode(),
    "table.csv": f"ID;URL;Text;HTML\n;{URL};The café’s wheel turns.;\n2;;;<p>The sluice is shut.</p>\n".encode(),
}


@pytest.mark.parametrize("name", SAVED_FORMS)
def test_a_file_as_people_save_it(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED_FORMS[name])
    assert list(load_sources(str(tmp_path / name)).export()) == list(load_sources(RECORDS).export())


@pytest.mark.parametrize(
    ("record", "content_type"),
    [
        ({"text": "a"}, "text/plain; charset=utf-8"),
        ({"html": "a", "text": ""}, "text/html; charset=utf-8"),
        ({"text": "a", "content_type": "text/markdown; charset=latin-1"}, "text/markdown; charset=utf-8"),
        ({"text": "a", "content_type": "application/pdf"}, "text/plain; charset=utf-8"),
    ],
)
def test_a_string_is_utf8_of_a_textual_type(record, content_type):
    (snapshot,) = load_sources({"url": URL} | record).find(URL, None, None).snapshots()
    assert (snapshot.status, snapshot.origin, snapshot.body) == (200, Origin.SUPPLIED, b"a")
    assert snapshot.content_type == content_type


def test_half_a_surrogate_pair_is_replaced():
    assert texts(load_sources({"id": "a", "text": "cut \ud83d"}).find(None, "a", None)) == ["cut \ufffd"]


def test_a_retrieval_librarys_metadata_names_the_source():
    sources = load_sources([{"page_content": "Oak paddles.", "metadata": {"url": URL, "title": "Wheel"}}])
    assert sources.find(URL, None, None).title == "Wheel"


def test_a_path_is_relative_to_its_file_and_read_when_cited(tmp_path):
    (tmp_path / "pages").mkdir()
    page = tmp_path / "pages" / "wheel.html"
    page.write_bytes(b"early")
    sources = load_sources(write_lines(tmp_path / "s.jsonl", [{"url": URL, "path": "pages\\wheel.html"}]))
    page.write_bytes(b"caf\xe9")
    (snapshot,) = sources.find(URL, None, None).snapshots()
    assert (snapshot.body, snapshot.content_type) == (b"caf\xe9", "text/html")


def test_inline_pages_stay_on_disk(tmp_path):
    path = write_lines(tmp_path / "s.jsonl", ({"id": n, "text": f"{n} " + "x" * 100_000} for n in range(200)))
    tracemalloc.start()
    sources = load_sources(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 10
    assert texts(pickle.loads(pickle.dumps(sources)).find(None, "150", None))[0].startswith("150 x")


def test_a_file_that_changes_under_the_index_is_not_misread(tmp_path):
    sources = load_sources(write_lines(tmp_path / "s.jsonl", RECORDS))
    write_lines(tmp_path / "s.jsonl", RECORDS[::-1])
    with pytest.raises(InputError, match=r"s\.jsonl: the file changed"):
        sources.find(URL, None, None).snapshots()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"}', "needs a url or an id"),
        ('{"id": "a"}', "needs text, html or path"),
        ('{"id": "a", "text": "a", "html": "b"}', "not text and html"),
        ('{"id": "a", "text": ["a"]}', "text must be a string"),
        ('{"id": {}, "text": "a"}', "id must be a string or a number"),
        ('{"id": "a", "path": "gone.pdf"}', "'gone.pdf' is not a file"),
        ('{"id": "a", "path": "a\\u0000"}', "is not a file"),
        ('{"id": "a", "text": "a", "chunk": "first"}', "chunk must be a whole number"),
        ('{"id": "a", "status": 4}', "status must be an HTTP status"),
        ('{"id": "a", "status": 404, "archived": "maybe"}', "archived must be true or false"),
        ('{"id": "a", "failure": "offline"}', "failure must be one of"),
        ('{"id": "a", "text": ', "broken JSON"),
        ("7", "must be a JSON object"),
    ],
)
def test_a_broken_record_is_named_by_its_line(tmp_path, line, cause):
    (tmp_path / "s.jsonl").write_text(f"{LINES}{line}\n")
    with pytest.raises(InputError, match=rf"^s\.jsonl:3:.*{cause}"):
        load_sources(tmp_path / "s.jsonl")


@pytest.mark.parametrize("given", ["no-such-file.jsonl", "", "x" * 5000, "a\0", 7, b"bytes", [[1]]])
def test_what_is_no_source_is_refused(given):
    with pytest.raises(InputError, match=r"^sources"):
        load_sources(given)


def test_without_paths_nothing_names_a_file(tmp_path):
    path = write_lines(tmp_path / "s.jsonl", RECORDS)
    record = {"id": "a", "path": str(path)}
    nested = [[record], {"sources": [str(path)]}, {"id": "a", "PATH": str(path)}]
    for given in [
        path,
        str(path),
        [str(tmp_path)],
        Input.from_path(path),
        Input("s", json.dumps(record).encode()),
        *nested,
    ]:
        with pytest.raises(InputError, match="cannot name a local file"):
            load_sources(given, allow_paths=False)
    assert load_sources(Input("s.jsonl", LINES.encode()), allow_paths=False).ids(None) == ["2"]


def test_a_failed_fetch_is_replayed():
    sources = load_sources([{"url": URL, "status": 404, "archived": False}, {"id": "slow", "failure": "timeout"}])
    (gone,), (slow,) = sources.find(URL, None, None).snapshots(), sources.find(None, "slow", None).snapshots()
    assert (gone.status, gone.archived, gone.body) == (404, False, b"")
    assert (slow.status, slow.failure) == (None, Failure.TIMEOUT)


def test_a_replayed_failure_is_put_into_words():
    (snapshot,) = load_sources({"url": URL, "failure": "timeout"}).find(URL, None, None).snapshots()
    assert snapshot.detail == "the supplied record gives timeout"


def test_a_page_that_was_read_once_outweighs_its_failures():
    sources = load_sources([{"url": URL, "status": 503}, RECORDS[0], {"url": URL, "status": 429, "text": "Wait."}])
    assert texts(sources.find(URL, None, None)) == [RECORDS[0]["text"]]


def test_a_folders_files_answer_to_their_names(tmp_path):
    (tmp_path / "old").mkdir()
    for name in ("doc-4.txt", "plan.md", "old/plan.md", "old/notes.html", ".hidden"):
        (tmp_path / name).write_text(name)
    sources = load_sources(tmp_path)
    found = {key: texts(source)[0] for key in sources.ids(None) if (source := sources.find(None, key, None))}
    assert found == {
        **dict.fromkeys(["doc-4.txt", "doc-4"], "doc-4.txt"),
        "plan.md": "plan.md",
        **dict.fromkeys(["old/plan.md", "old/plan"], "old/plan.md"),
        **dict.fromkeys(["old/notes.html", "old/notes", "notes.html", "notes"], "old/notes.html"),
    }
    assert load_sources(tmp_path / "doc-4.txt").ids(None) == ["doc-4.txt", "doc-4"]


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no sources"):
        load_sources(tmp_path)


def test_an_export_gives_the_same_snapshots(tmp_path):
    (tmp_path / "scan").write_bytes(b"%PDF-\xff")
    (tmp_path / "doc-4.md").write_bytes(b"Elm pegs.")
    given = [
        RECORDS,
        {"url": URL, "text": "It is oak.", "chunk": 1, "answer_id": "a"},
        {"url": URL, "text": "It is old.", "chunk": 2, "answer_id": "a"},
        {"id": "gone", "status": 410, "archived": True},
        {"id": "empty", "text": ""},
        {"id": "scan", "path": tmp_path / "scan"},
        tmp_path / "doc-4.md",
    ]
    first = load_sources(given)
    second = reloaded(first, tmp_path / "out")
    assert list(second.export()) == list(first.export())
    for key in [URL, *first.ids("a")]:
        assert second.find(None, key, "a").snapshots() == first.find(None, key, "a").snapshots()
