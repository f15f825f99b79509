"""A small client for any OpenAI-compatible chat server."""

import json
import math
import threading
import time
from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from wordsums.errors import UsageError, WordsumsError, require_extra
from wordsums.variants.llm import refusals
from wordsums.variants.llm.cache import ReplyCache
from wordsums.variants.llm.credentials import OWN_KEY, Credentials
from wordsums.variants.llm.queueing import RequestQueue

if TYPE_CHECKING:
    import openai

_TEMPERATURE = 0.7
_PAUSE = 300
"""Seconds for which a server that has failed is left alone, so that a long run does not wait on it for every row."""
_MAX_CONCURRENCY = 64
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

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
        if not 1 <= concurrency <= _MAX_CONCURRENCY:
            raise UsageError(f"The concurrency must be from 1 to {_MAX_CONCURRENCY}, not {concurrency}.")
        if max_tokens < 1:
            raise UsageError(f"The most tokens of a reply must be 1 or more, not {max_tokens}.")
        require_extra("llm", "openai")
        self.url, self.model = url.rstrip("/"), model
        self.timeout, self.concurrency, self.max_tokens = timeout, concurrency, max_tokens
        self._cache = ReplyCache(cache)
        self._fields: dict[str, Any] = {"max_tokens": max_tokens, "temperature": _TEMPERATURE}
        self._credentials = Credentials.for_url(url)
        self._queue = RequestQueue(concurrency, timeout)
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
        with self._queue.place():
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
            if refusals.is_about_one_prompt(error):
                return Reply("", False)
            cause = refusals.cause_of(error, self._credentials)
            pause = math.inf if refusals.is_out_of_quota(error) else pause
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = "did not send a chat completion. Check the URL: it usually ends in /v1"
        message = f"The language model's server at {self.url} {cause}."
        self._failure = (message, time.monotonic() + pause)
        raise ServerError(message)

    def _send(self, messages: Messages) -> bytes:
        """Send one request, and again without any field that the model refuses, as reasoning models and vLLM do."""
        import openai

        completions: Any = self._open().chat.completions.with_raw_response
        fields = dict(self._fields)
        while True:
            try:
                return bytes(completions.create(model=self.model, messages=messages, **fields).content)
            except openai.BadRequestError as error:
                if error.code in ("unsupported_parameter", "unsupported_value") and error.param in fields:
                    if error.param == "max_tokens":
                        fields["max_completion_tokens"] = self.max_tokens
                    del fields[error.param]
                    self._fields = dict(fields)
                elif refusals.may_fit_without_limit(error) and "max_tokens" in fields:
                    del fields["max_tokens"]  # the reply then ends with the context, which is sooner
                else:
                    raise

    def _open(self) -> "openai.OpenAI":
        import openai

        with self._opening:
            if self._client is None:
                key = self._credentials.key
                if not (key.isascii() and key.isprintable()):
                    raise ServerError(f"{self._credentials.variable} holds characters that no key has.")
                # Text goes to the named server alone: not where it redirects, and not to a proxy if it is local.
                transport = openai.DefaultHttpxClient(
                    follow_redirects=False,
                    trust_env=urlsplit(self.url).hostname not in _LOOPBACK,
                    event_hooks={
                        "request": [self._credentials.restrict, self._allow_for_queue],
                        "response": [refusals.stop_when_out_of_quota],
                    },
                )
                self._client = openai.OpenAI(
                    base_url=self.url, api_key=key or "none", timeout=self.timeout, http_client=transport
                )
            return self._client

    def _allow_for_queue(self, request: Any) -> None:
        request.extensions["timeout"]["read"] = self._queue.seconds_to_wait()


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not url.isprintable() or " " in url:
        raise UsageError("The language model's URL must look like http://localhost:8080/v1.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise UsageError(f"The language model's URL cannot hold a password or a query. A key goes in {OWN_KEY}.")


def _reply_in(body: bytes) -> Reply:
    choice = json.loads(body)["choices"][0]
    ending = choice.get("finish_reason")
    text = "" if ending == "content_filter" else (choice["message"].get("content") or "").strip()
    return Reply(text, ending in ("length", "abort"))
