"""Which key a server is given. What belongs to an OpenAI account goes only to that account's server."""

import os
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

OWN_KEY = "WORDSUMS_LLM_KEY"
OPENAI_KEY = "OPENAI_API_KEY"

_OPENAI_URL = "https://api.openai.com"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_PROTOCOL_HEADERS = ("host", "accept", "connection", "content-", "user-agent", "x-stainless-raw-response")


@dataclass(frozen=True)
class Credentials:
    """The key for one server, and the environment variable that it comes from. The key is empty if none is set."""

    variable: str
    key: str = field(repr=False)
    is_for_openai: bool

    @classmethod
    def for_url(cls, url: str) -> "Credentials":
        """OpenAI's key for OpenAI's server or the one in `OPENAI_BASE_URL`, and our own for any other."""
        is_for_openai = _origin(url) in (_origin(_OPENAI_URL), _origin(_setting("OPENAI_BASE_URL")))
        has_only_ours = _setting(OWN_KEY) and not _setting(OPENAI_KEY)
        variable = OPENAI_KEY if is_for_openai and not has_only_ours else OWN_KEY
        return cls(variable, _setting(variable), is_for_openai)

    def restrict(self, request: Any) -> None:
        """Take from a request to another server every header that OpenAI's client filled from the environment."""
        if self.is_for_openai:
            return
        for name in list(request.headers):
            if not name.lower().startswith(_PROTOCOL_HEADERS):
                del request.headers[name]
        if self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"


def _setting(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def _origin(url: str) -> tuple[str, str | None, int | None] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:
        return None
