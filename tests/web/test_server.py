import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from typer.testing import CliRunner

from wordsums.cli import app as command
from wordsums.errors import UsageError
from wordsums.web.guard import MAX_BODY
from wordsums.web.lanes import Lane
from wordsums.web.server import listen

JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "multipart/form-data; boundary=cut"}
SLOW_BANK = (
    b'--cut\r\nContent-Disposition: form-data; name="progress"\r\n\r\ntrue\r\n'
    b'--cut\r\nContent-Disposition: form-data; name="file"; filename="b.csv"\r\n\r\n'
    b"question,answer\nHello.,1\nWait here.,2\nWait again.,3\r\n--cut--\r\n"
)


def connect(address):
    return HTTPConnection(urlsplit(address).netloc, timeout=60)


def post(address, path, body, headers=JSON):
    connection = connect(address)
    connection.request("POST", path, body, {"Connection": "close", **headers})
    return connection.getresponse()


def solve(address, text):
    return post(address, "/api/solve", json.dumps({"text": text}))


def test_32_clients_at_once_get_the_command_lines_answers():
    texts = [f"Tom has {20 + n} apples and eats {2 + n}. How many apples are left?" for n in range(4)]
    expected = [json.loads(CliRunner().invoke(command, ["solve", text, "--json"]).stdout) for text in texts]
    arguments = [sys.executable, "-m", "wordsums", "serve", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            start = Barrier(32)

            def client(text):
                start.wait()
                return json.load(solve(address, text))

            with ThreadPoolExecutor(32) as pool:
                assert list(pool.map(client, texts * 8)) == expected * 8
        finally:
            server.send_signal(signal.SIGINT)
        assert server.communicate()[1] == ""
    assert server.returncode == 0


@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_oversized_body_gets_413(address, is_chunked):
    body = b" " * (MAX_BODY + 1)
    connection = connect(address)
    connection.request("POST", "/api/solve", iter([body[:1000], body[1000:]]) if is_chunked else body, JSON)
    response = connection.getresponse()
    assert response.status == 413
    assert "10 MB" in json.load(response)["detail"]
    connection.close()


def test_a_body_at_the_limit_is_read(address):
    assert post(address, "/api/solve", b'{"text": "Hello."}'.ljust(MAX_BODY)).status == 200


def test_a_full_queue_answers_503_and_recovers(app, address, solver):
    app.state.service = replace(app.state.service, quick=Lane(threads=1, places=1, retry_seconds=7))
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(solve, address, "Wait here.")
        assert solver.arrivals.acquire(timeout=60)
        refused = solve(address, "Hello.")
        solver.gate.set()
        assert (refused.status, refused.headers["Retry-After"]) == (503, "7")
        assert waiting.result().status == 200
    assert solve(address, "Hello.").status == 200


def test_a_slow_upload_does_not_hold_up_a_solve(address, solver):
    def trickle():
        yield SLOW_BANK[:100]
        assert solve(address, "Hello.").status == 200
        solver.gate.set()
        yield SLOW_BANK[100:]

    assert post(address, "/api/check", trickle(), FORM).status == 200


def test_long_checks_report_progress_and_do_not_hold_up_a_solve(address, solver):
    checks = [post(address, "/api/check", SLOW_BANK, FORM) for _ in range(2)]
    for check in checks:
        assert solver.arrivals.acquire(timeout=60)
        assert {"progress": {"done": 1, "total": 3}} in map(json.loads, check)
    assert solve(address, "Hello.").status == 200
    solver.gate.set()
    assert [len(json.loads(check.readlines()[-1])["items"]) for check in checks] == [3, 3]


def test_a_check_stops_and_its_upload_goes_when_its_client_leaves(app, address, solver, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    app.state.service = replace(app.state.service, bulk=Lane(threads=1, places=2, retry_seconds=1))
    check = post(address, "/api/check", SLOW_BANK, FORM)
    assert solver.arrivals.acquire(timeout=60)
    assert list(tmp_path.iterdir())
    check.close()
    for _ in range(20):  # each is a turn of the server's loop, in which it can see that the client has gone
        solve(address, "Hello.").read()
    solver.gate.set()
    assert post(address, "/api/solve-many", '{"texts": []}').status == 200
    assert not solver.arrivals.acquire(blocking=False)
    assert list(tmp_path.iterdir()) == []


ENDLESS_SERVER = """
import time
from wordsums.solving.solution import Solution
from wordsums.web import create_app, server

class Slow:
    def solve(self, text, variants=None):
        time.sleep(0.1)
        return Solution("declined", "The text asks no question.")

with server.listen("127.0.0.1", 0) as listener:
    print(server.address_of(listener), flush=True)
    server.run(create_app(Slow()), listener, False)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_server_that_is_stopped_deletes_the_upload(tmp_path, name):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", ENDLESS_SERVER], env=environment, **pipes) as server:
        try:
            bank = SLOW_BANK.replace(b"Hello.,1\n", b"Hello.,1\n" * 400)
            check = post(server.stdout.readline().strip(), "/api/check", bank, FORM)
            assert list(tmp_path.glob("wordsums-*/bank.csv"))
        finally:
            server.send_signal(getattr(signal, name))
        assert "stopped" in json.loads(check.readlines()[-1])["detail"]
        assert server.communicate()[1] == ""
    assert list(tmp_path.glob("wordsums-*")) == []


def test_a_port_in_use_is_named():
    with listen("127.0.0.1", 0) as taken, pytest.raises(UsageError, match="another --port"):
        listen(*taken.getsockname())
