"""The application: the page's files, the routes, and the guard before them."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Security
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse

from wordsums.classroom.worksheet.paper import STYLESHEET
from wordsums.errors import UsageError
from wordsums.solving.solver import Solver
from wordsums.web import checking, marking, originals, solving, worksheets
from wordsums.web.answers import Failure, Health
from wordsums.web.failures import handle_failures
from wordsums.web.guard import Guard
from wordsums.web.service import Service

_STATIC = Path(__file__).with_name("static")
# Named here because Windows takes a file's type from its registry, which often has .js wrong.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_REFUSALS = {
    400: "The body cannot be parsed.",
    401: "The server needs its token.",
    403: "The `Host` or `Origin` is foreign.",
    413: "The body is larger than 10 MB.",
    422: "A field is missing or cannot be used.",
    503: "The queue is full. `Retry-After` says when to try again.",
}


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The description, in which the schema that `SolutionJson` gives is called `Solution`, and so on."""
        description: dict[str, Any] = json.loads(json.dumps(super().openapi()).replace('Json"', '"'))
        return description


def create_app(solver: Solver | None = None, *, token: str | None = None, hosts: Iterable[str] = ()) -> FastAPI:
    """The ASGI application. It answers to its own address, to loopback names and to `hosts`."""
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise UsageError("The token must be one or more ASCII letters, digits or signs, without spaces.")
    summary = "Solve English maths word problems, check answer keys and make worksheets."
    app = _Application(title="wordsums", summary=summary, version=version("wordsums"), docs_url=None, redoc_url=None)
    app.state.service = Service(solver or Solver())
    app.add_middleware(Guard, token=token, hosts=hosts)
    handle_failures(app)

    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Failure, "description": description} for status, description in _REFUSALS.items()
    }
    # The guard checks the token, before any body is read. This only puts it in the description.
    described = [Security(HTTPBearer(auto_error=False))] if token else []
    for router in (solving.router, checking.router, marking.router, worksheets.router, originals.router):
        app.include_router(router, prefix="/api", responses=refusals, dependencies=described)
    app.include_router(_open)
    return app


_open = APIRouter()
_FILES = {file.name: file for file in _STATIC.iterdir() if file.suffix in _MEDIA_TYPES} | {STYLESHEET.name: STYLESHEET}


@_open.get("/api/health")
async def health() -> Health:
    """Whether the server is up. It needs no token, and never waits in a queue."""
    return Health(status="ok", version=version("wordsums"))


@_open.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def _page() -> FileResponse:
    return await _file("index.html")


@_open.get("/static/{name}", include_in_schema=False)
async def _file(name: str) -> FileResponse:
    if name not in _FILES:
        raise HTTPException(404)
    return FileResponse(_FILES[name], media_type=_MEDIA_TYPES[_FILES[name].suffix])
