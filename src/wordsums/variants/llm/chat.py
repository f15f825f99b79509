"""A small client for any OpenAI-compatible chat server."""

import json
import math
import os
import threading
import time
from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from wordsums.errors import UsageError, WordsumsError, require_extra
from wordsums.variants.llm.cache import ReplyCache

if TYPE_CHECKING:
    import openai

KEY_VARIABLE = "OPENAI_API_KEY"

_TEMPERATURE = 0.7
_PAUSE = 300
"""Seconds for which a server that has failed is left alone, so that a long run does not wait on it for every row."""
_MOST_CONCURRENCY = 64
_MOST_QUOTED = 200
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NO_QUOTA = "insufficient_quota"
_ABOUT_ONE_PROMPT = ("content_filter", "context_length_exceeded", "invalid_prompt")

Messages = Sequence[dict[str, str]]


class ServerError(WordsumsError):
    """A language model's server cannot be reached, or refuses to answer."""


class Reply(NamedTuple):
    """What the model wrote. The text is empty if it gave no answer."""

    text: str
    is_cut_short: bool


class Chat:
    """One model on one server. May be shared between threads, and pickles by its settings, which never hold the key.

    `cache` is a folder for replies, True for the user's cache folder, or False for none.
    """

    def __init__(
        self,
        url: str,
        model: str,
        timeout: float = 60,
        concurrency: int = 4,
        max_tokens: int = 2048,
        cache: str | PathLike[str] | bool = True,
    ) -> None:
        _check_url(url)
        if not model.strip():
            raise UsageError("The language model needs a name.")
        if not 0 < timeout <= 86400:
            raise UsageError(f"The time-out must be above 0 seconds and at most a day, not {timeout:g}.")
        if not 1 <= concurrency <= _MOST_CONCURRENCY:
            raise UsageError(f"The concurrency must be from 1 to {_MOST_CONCURRENCY}, not {concurrency}.")
        if max_tokens < 1:
            raise UsageError(f"The most tokens of a reply must be 1 or more, not {max_tokens}.")
        require_extra("llm", "openai")
        self.url, self.model = url.rstrip("/"), model
        self.timeout, self.concurrency, self.max_tokens = timeout, concurrency, max_tokens
        self._cache = ReplyCache(cache)
        self._fields: dict[str, Any] = {"max_tokens": max_tokens, "temperature": _TEMPERATURE}
        self._slots = threading.Semaphore(concurrency)
        self._opening = threading.Lock()
        self._client: openai.OpenAI | None = None
        self._failure = ("", -math.inf)

    def __reduce__(self) -> tuple[type["Chat"], tuple[object, ...]]:
        cache = self._cache.folder or False
        return Chat, (self.url, self.model, self.timeout, self.concurrency, self.max_tokens, cache)

    def ask(self, messages: Messages, draw: int = 0) -> Reply:
        """The model's reply, from the cache if it is there. Another `draw` asks afresh. Raises `ServerError`."""
        request = [self.url, self.model, self.max_tokens, _TEMPERATURE, draw, list(messages)]
        if cached := self._cache.get(request):
            return Reply(*cached)
        with self._slots:
            reply = self._fetch(messages)
        if reply.text:
            self._cache.put(request, *reply)
        return reply

    def _fetch(self, messages: Messages) -> Reply:
        import openai

        message, until = self._failure
        if time.monotonic() < until:
            raise ServerError(message)
        pause: float = _PAUSE
        try:
            return _reply_in(self._send(messages))
        except openai.APITimeoutError:
            cause = f"did not answer within {self.timeout:g} seconds"
        except openai.APIConnectionError:
            cause = "cannot be reached"
        except openai.APIStatusError as error:
            if error.code in _ABOUT_ONE_PROMPT:
                return Reply("", False)
            cause = _refusal(error)
            pause = math.inf if _NO_QUOTA in (error.type, error.code) else pause
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = "did not send a chat completion. Check the URL: it usually ends in /v1"
        message = f"The language model's server at {self.url} {cause}."
        self._failure = (message, time.monotonic() + pause)
        raise ServerError(message)

    def _send(self, messages: Messages) -> bytes:
        """Send one request, and again without any field that the model refuses, as reasoning models do."""
        import openai

        completions: Any = self._open().chat.completions.with_raw_response
        fields = dict(self._fields)
        while True:
            try:
                return bytes(completions.create(model=self.model, messages=messages, **fields).content)
            except openai.BadRequestError as error:
                if error.code not in ("unsupported_parameter", "unsupported_value") or error.param not in fields:
                    raise
                if error.param == "max_tokens":
                    fields["max_completion_tokens"] = self.max_tokens
                del fields[error.param]
                self._fields = dict(fields)

    def _open(self) -> "openai.OpenAI":
        import openai

        with self._opening:
            if self._client is None:
                if not (_key().isascii() and _key().isprintable()):
                    raise ServerError(f"{KEY_VARIABLE} holds characters that no key has.")
                # Text goes to the named server alone: not where it redirects, and not to a proxy if it is local.
                transport = openai.DefaultHttpxClient(
                    follow_redirects=False,
                    trust_env=urlsplit(self.url).hostname not in _LOOPBACK,
                    event_hooks={"response": [_stop_when_out_of_quota]},
                )
                self._client = openai.OpenAI(
                    base_url=self.url, api_key=_key() or "none", timeout=self.timeout, http_client=transport
                )
            return self._client


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not url.isprintable() or " " in url:
        raise UsageError("The language model's URL must look like http://localhost:8080/v1.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise UsageError(f"The language model's URL cannot hold a password or a query. A key goes in {KEY_VARIABLE}.")


def _stop_when_out_of_quota(response: Any) -> None:
    """The client retries every 429, but this kind does not pass with time."""
    if response.status_code == 429 and _NO_QUOTA.encode() in response.read():
        response.headers["x-should-retry"] = "false"


def _reply_in(body: bytes) -> Reply:
    choice = json.loads(body)["choices"][0]
    ending = choice.get("finish_reason")
    text = "" if ending == "content_filter" else (choice["message"].get("content") or "").strip()
    return Reply(text, ending in ("length", "abort"))


def _refusal(error: "openai.APIStatusError") -> str:
    """Why the server said no. Its own words are left out where they may quote part of the key."""
    status = error.status_code
    if status in (401, 403):
        return f"refused the key in {KEY_VARIABLE}" if _key() else f"wants a key: put it in {KEY_VARIABLE}"
    if _NO_QUOTA in (error.type, error.code):
        return "says that the account is out of credit"
    if status < 400:
        return "redirects elsewhere: give the final URL"
    said = str(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or "")
    said = said.replace(_key(), "***") if _key() else said
    said = " ".join("".join(c if c.isprintable() else " " for c in said).split())[:_MOST_QUOTED].rstrip(".")
    advice = ". Check the model's name and the URL, which usually ends in /v1" if status == 404 else ""
    return f"answered with status {status}{said and f': {said}'}{advice}"
