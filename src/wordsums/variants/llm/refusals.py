"""What a server's error means. OpenAI, llama.cpp, vLLM and Ollama each word theirs differently."""

import re
from typing import TYPE_CHECKING, Any

from wordsums.variants.llm.credentials import Credentials

if TYPE_CHECKING:
    from openai import APIStatusError

_MAX_QUOTED = 200
_NO_QUOTA = "insufficient_quota"
_ABOUT_ONE_PROMPT = ("content_filter", "context_length_exceeded", "invalid_prompt", "exceed_context_size_error")
_PAST_THE_CONTEXT = re.compile(r"context (?:length|size|window)|maximum model length|max_model_len", re.IGNORECASE)
_NO_ROOM_TO_REPLY = "max_tokens must be at least 1"


def is_about_one_prompt(error: "APIStatusError") -> bool:
    """Whether the prompt was filtered or is too long, so that the server will still answer others."""
    return _is_named(error, _ABOUT_ONE_PROMPT) or may_fit_without_limit(error)


def may_fit_without_limit(error: "APIStatusError") -> bool:
    """Whether this is vLLM's error for a full context. It has no code, and vLLM counts `max_tokens` as used."""
    if error.status_code != 400 or _is_named(error, _ABOUT_ONE_PROMPT):
        return False
    return bool(_PAST_THE_CONTEXT.search(_message(error))) or _NO_ROOM_TO_REPLY in _message(error)


def is_out_of_quota(error: "APIStatusError") -> bool:
    """Whether the account has no credit left."""
    return _is_named(error, (_NO_QUOTA,))


def stop_when_out_of_quota(response: Any) -> None:
    """The client retries every 429, but this kind does not pass with time."""
    if response.status_code == 429 and _NO_QUOTA.encode() in response.read():
        response.headers["x-should-retry"] = "false"


def cause_of(error: "APIStatusError", credentials: Credentials) -> str:
    """Why the server said no. Its own words are left out where they may quote part of the key."""
    status, key = error.status_code, credentials.key
    if status in (401, 403):
        return f"refused the key in {credentials.variable}" if key else f"wants a key: put it in {credentials.variable}"
    if is_out_of_quota(error):
        return "says that the account is out of credit"
    if status < 400:
        return "redirects elsewhere: give the final URL"
    said = _message(error).replace(key, "***") if key else _message(error)
    said = " ".join("".join(c if c.isprintable() else " " for c in said).split())[:_MAX_QUOTED].rstrip(".")
    cause = f"answered with status {status}: {said}" if said else f"answered with status {status}"
    return f"{cause}. Check the model's name and the URL, which usually ends in /v1" if status == 404 else cause


def _is_named(error: "APIStatusError", names: tuple[str, ...]) -> bool:
    return error.code in names or error.type in names


def _message(error: "APIStatusError") -> str:
    return str(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or "")
