"""Listening, and running the application."""

import signal
import socket
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread

import uvicorn
from fastapi import FastAPI

from wordsums.errors import UsageError

_BACKLOG = 512
_GRACE_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    """A socket that already takes connections, so that its address can be given out at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UsageError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_private(listener: socket.socket) -> bool:
    """Whether only this computer can connect."""
    return ip_address(listener.getsockname()[0]).is_loopback


def address_of(listener: socket.socket) -> str:
    """The page's address, as seen from this computer."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=_GRACE_SECONDS))
        self._app = app

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.service.bulk.close()
        await super().shutdown(sockets)


def server_for(app: FastAPI) -> uvicorn.Server:
    """A server that logs only what goes wrong, and gives up long work when it is told to stop."""
    return _Server(app)


def run(app: FastAPI, listener: socket.socket, open_browser: bool) -> None:
    """Serve until interrupted, terminated or hung up on. Each ends in an ordinary exit, which deletes the uploads."""
    server = server_for(app)
    # Once it has shut down, uvicorn raises the signal again. By default that would kill the threads that clean up.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, server.handle_exit)
    if open_browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[address_of(listener)], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])
