import threading
from contextlib import contextmanager

import pytest

from wordsums.web import create_app
from wordsums.web.server import address_of, listen, server_for


@contextmanager
def _serving(app):
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join(30)


@pytest.fixture
def serving():
    return _serving


@pytest.fixture
def app(solver):
    return create_app(solver)


@pytest.fixture
def address(app, solver):
    with _serving(app) as address:
        yield address
        solver.gate.set()
