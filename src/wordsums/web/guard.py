"""What every request must pass before the application sees it, and the headers that every response gets."""

from collections.abc import Iterable
from hmac import compare_digest
from re import fullmatch

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordsums.web.failures import failure

MAX_BODY = 10 * 1024 * 1024

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TOO_LARGE = f"The request is larger than the limit of {MAX_BODY // 2**20} MB."


class Guard:
    """Refuses a foreign `Host` or `Origin`, a missing token and an oversized body."""

    def __init__(self, app: ASGIApp, token: str | None, hosts: Iterable[str]) -> None:
        self._app = app
        self._token = token
        self._hosts = {*_LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request with a refusal, or pass it on with its whole body."""
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            self._check_sender(request)
            self._check_token(request)
            unread: list[Message] = [{"type": "http.request", "body": await _body(request)}]
        except HTTPException as refusal:
            response = failure(refusal.status_code, refusal.detail, headers=refusal.headers)
            return await response(scope, receive, send_with_headers)
        except ClientDisconnect:
            return None

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send_with_headers)

    def _check_sender(self, request: Request) -> None:
        """A page elsewhere shows its own name in `Origin`, or in `Host` if it has pointed that name at us."""
        host = request.headers.get("host", "").lower()
        parts = fullmatch(r"(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?", host)
        own_address = (request.scope.get("server") or [None])[0]
        if not parts or (parts[1] or parts[2]) not in {*self._hosts, own_address}:
            raise HTTPException(403, "This server does not answer to that Host. See the option --allow-host.")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "Requests from another Origin are refused.")

    def _check_token(self, request: Request) -> None:
        path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
        if self._token is None or not path.startswith("/api/") or path == "/api/health":
            return
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not compare_digest(given.encode(), self._token.encode()):
            message = "This server needs its token, in the header 'Authorization: Bearer TOKEN'."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


async def _body(request: Request) -> bytes:
    if _declared_length(request.headers) > MAX_BODY:
        raise HTTPException(413, _TOO_LARGE)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise HTTPException(413, _TOO_LARGE)
    return bytes(body)


def _declared_length(headers: Headers) -> int:
    length = headers.get("content-length", "")
    return int(length) if length.isdecimal() else 0
