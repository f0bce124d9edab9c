import json
import signal
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

from groundcheck._model.config import DEFAULT_ALLOW, Config

SHIPPED = Path(__file__).parents[2] / "allowlist.toml"


def test_init_writes_the_shipped_file_which_holds_the_built_in_values(cli, tmp_path):
    assert cli("init").returncode == 0
    written = (tmp_path / "allowlist.toml").read_text()
    assert written == SHIPPED.read_text()
    assert Config.from_tables(tomllib.loads(written)) == Config()


def test_init_overwrites_only_when_told_to_and_only_with_a_whole_file(cli, tmp_path):
    path = tmp_path / "allowlist.toml"
    path.write_text("# mine")
    refused = cli("init")
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert cli("init", "--force", "--from", "absent.md").returncode == 2
    assert path.read_text() == "# mine"
    assert cli("init", "--force").returncode == 0
    assert "allow = [" in path.read_text()


def test_init_lists_an_answers_hosts_but_opens_no_private_network(cli):
    urls = ["https://B.example/1", "https://b.example/2", "http://a.example:8080/", "https://docs.python.org/3/"]
    urls += ["http://10.0.0.1/", "http://wiki/", "https://*/", 'https://x",y.example/', "mailto:me@a.example"]
    done = cli("init", "--from", "-", "-o", "-", stdin=json.dumps([{"url": url} for url in urls]))
    assert tomllib.loads(done.stdout)["allow"] == [*DEFAULT_ALLOW, "a.example:8080", "b.example"]
    assert '# "10.0.0.1"' in done.stdout


def test_cache_info_and_clear(cli, site, tmp_path):
    folder = tmp_path / "cache"

    def entries():
        return json.loads(cli("cache", "info", "--cache-dir", folder, "--format", "json").stdout)["entries"]

    assert (entries(), folder.exists()) == (0, False)
    (tmp_path / "allowlist.toml").write_text(f'allow = ["{site.host}"]\n[archive]\nurl = ""\n')
    assert cli("links", site.add("/", "<p>Home.</p>"), "--cache-dir", folder).returncode == 0
    assert entries() == 1
    (folder / "notes.txt").write_text("not the cache's")
    assert cli("cache", "clear", "--cache-dir", folder).returncode == 0
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


def test_ctrl_c_does_not_wait_for_a_stuck_server(site, tmp_path):
    asked, finished = threading.Event(), threading.Event()
    site.fallback = lambda handler: (asked.set(), finished.wait(60))
    (tmp_path / "allowlist.toml").write_text(f'allow = ["{site.host}"]\n[fetch]\ntimeout = 600\n[archive]\nurl = ""\n')
    command = [sys.executable, "-m", "groundcheck", "links", *(site.url(f"/{n}") for n in range(50))]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert asked.wait(30)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20)[1] == "groundcheck: interrupted\n"
        finally:
            finished.set()
            process.kill()
    assert process.returncode == 130


def test_a_word_processors_character_in_the_settings_is_named(cli, tmp_path):
    (tmp_path / "allowlist.toml").write_text("deny = []\nallow = [“docs.example”]\n", encoding="utf-8")
    done = cli("links", "https://docs.example/", "--offline")
    assert done.returncode == 2
    assert "allowlist.toml:2:10: not valid TOML: it has a left double quotation mark here" in done.stderr


def test_extract_takes_a_source_id_and_names_a_file_that_is_missing(cli, tmp_path):
    (tmp_path / "sources.jsonl").write_text('{"id": "doc-4", "text": "The pond is full."}')
    assert cli("extract", "doc-4", "--sources", "sources.jsonl", "--offline").stdout == "The pond is full.\n"
    done = cli("extract", "absent.html", "--sources", "sources.jsonl", "--offline")
    assert (done.returncode, "cannot read absent.html" in done.stderr) == (2, True)
