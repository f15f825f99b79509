import hashlib
import json
import re
import socket
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pooch
import pytest
from typer.testing import CliRunner

from wordsums.cli import app
from wordsums.datasets import CATALOGUE, download, load
from wordsums.datasets.catalogue import read_public
from wordsums.errors import FileError

NAME = "svamp/SVAMP.json"
ROW = {"ID": "a", "Body": "Ann has 3 figs.", "Question": "How many?", "Equation": "3", "Answer": 3, "Type": "None"}
CONTENT = json.dumps([ROW]).encode()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a server on loopback gives in place of SVAMP, with an empty cache."""
    file = tmp_path / "served" / "set.json"
    file.parent.mkdir()
    file.write_bytes(CONTENT)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=file.parent))
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    pins = {NAME: {"source": file.name, "sha256": hashlib.sha256(CONTENT).hexdigest()}}
    monkeypatch.delenv("WORDSUMS_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
    monkeypatch.setattr(download, "BASE_URL", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(download, "pinned_files", lambda: pins)
    read_public.cache_clear()
    yield file
    read_public.cache_clear()
    server.shutdown()
    server.server_close()


def cached_files():
    return [path for path in download.data_folder().rglob("*") if path.is_file()]


def test_a_set_is_downloaded_once(served):
    assert load("svamp")[0].text == "Ann has 3 figs. How many?"
    served.unlink()
    assert download.fetch(NAME).read_bytes() == CONTENT


def test_the_command_downloads_what_list_then_shows_as_present(served, monkeypatch):
    monkeypatch.setattr("wordsums.datasets.CATALOGUE", {"svamp": CATALOGUE["svamp"]})

    def present():
        return [row["name"] for row in json.loads(CliRunner().invoke(app, "data list --json").stdout) if row["present"]]

    assert present() == []
    assert CliRunner().invoke(app, "data download").exit_code == 0
    assert present() == ["svamp"]


def test_a_file_with_the_wrong_checksum_is_discarded(served):
    served.write_bytes(b"[]")
    with pytest.raises(FileError, match="does not match its checksum"):
        download.fetch(NAME)
    assert cached_files() == []


def test_a_damaged_copy_is_downloaded_again(served):
    download.fetch(NAME).write_bytes(b"[")
    assert download.fetch(NAME).read_bytes() == CONTENT


def test_a_file_that_the_server_lacks_is_named(served):
    served.unlink()
    with pytest.raises(FileError, match=r"Cannot download .*set\.json"):
        download.fetch(NAME)
    assert cached_files() == []


def test_a_server_that_is_down_is_named_with_the_way_round(served, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(download, "BASE_URL", f"http://127.0.0.1:{not_listening.getsockname()[1]}/")
        with pytest.raises(FileError, match=r"Cannot download .* set WORDSUMS_DATA"):
            download.fetch(NAME)


def test_a_data_folder_is_never_written_to(served, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDSUMS_DATA", str(tmp_path / "mine"))
    with pytest.raises(FileError, match="is missing"):
        download.fetch(NAME)
    assert cached_files() == []


def test_a_git_blob_hash_is_checked_as_git_computes_it(served):
    download.pinned_files()[NAME] = {"source": served.name, "git_blob": "ce013625030ba8dba906f756967f9e9ca394464a"}
    with pytest.raises(FileError, match="does not match its checksum"):
        download.fetch(NAME)
    assert cached_files() == []
    served.write_bytes(b"hello\n")
    download.fetch(NAME).write_bytes(b"damaged")
    assert download.fetch(NAME).read_bytes() == b"hello\n"


def test_paramawps_downloads_in_the_order_of_the_rebuild_and_then_takes_its_place(served):
    ids = {"train": [7, 10007], "valid": [3], "test": [5]}
    for side, names in ids.items():
        rows = [{"id": name, "original_text": "Published.", "equation": "x=3", "ans": 3} for name in names]
        content = json.dumps(rows).encode()
        served.with_name(side).write_bytes(content)
        blob = hashlib.sha1(f"blob {len(content)}\0".encode() + content).hexdigest()
        download.pinned_files()[f"paramawps/{side}set.json"] = {"source": side, "git_blob": blob}
    rebuild = download.data_folder() / "paramawps/rebuilt.jsonl"
    rebuild.parent.mkdir(parents=True)
    rows = [{"id": name, "text": "Rebuilt.", "equation": "x=3", "answer": 3} for name in (7, 10007, 3, 5)]
    rebuild.write_text("\n".join(map(json.dumps, rows)))
    rebuilt = load("paramawps")
    assert {problem.text for problem in rebuilt} == {"Rebuilt."} and cached_files() == [rebuild]

    assert CliRunner().invoke(app, "data download paramawps-train paramawps-valid paramawps-test").exit_code == 0
    read_public.cache_clear()
    assert load("paramawps") == [replace(problem, text="Published.") for problem in rebuilt]


def test_every_file_is_pinned_by_commit_and_checksum():
    pins = download.pinned_files()
    assert {file for known in CATALOGUE.values() for file in known.files} <= pins.keys()
    for pin in pins.values():
        assert re.fullmatch(r"[^/]+/[^/]+/[0-9a-f]{40}/.+", pin["source"])
        assert re.fullmatch(r"[0-9a-f]{64}|[0-9a-f]{40}", pin.get("sha256") or pin["git_blob"])
