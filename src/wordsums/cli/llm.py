"""The `--llm-...` options, which several commands share."""

import inspect
import logging
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wordsums.errors import UsageError

if TYPE_CHECKING:
    from wordsums.variants.llm.rephraser import Rephraser as Rephraser
else:
    Rephraser = object  # commands annotate with it, and the real one is too slow to import for --help

DEFAULT_VARIANTS = 5

_URL = "Reword with a language model: send the text to this OpenAI-compatible server. Any key goes in WORDSUMS_LLM_KEY."
_SHARES = "The shares of sentence structure, names and objects, and irrelevant numbers. Default: 1,1,1."


def _rephraser(
    llm_url: Annotated[str | None, typer.Option(metavar="URL", help=_URL)] = None,
    llm_model: Annotated[str | None, typer.Option(metavar="NAME", help="The model's name on that server.")] = None,
    llm_shares: Annotated[str | None, typer.Option(metavar="K1,K2,K3", help=_SHARES)] = None,
    llm_timeout: Annotated[float, typer.Option(metavar="SECONDS", help="How long to wait for a reply.")] = 60,
    llm_concurrency: Annotated[int, typer.Option(metavar="N", help="The most requests at a time.")] = 4,
    llm_max_tokens: Annotated[int, typer.Option(metavar="N", help="The most tokens in a reply.")] = 2048,
    llm_cache: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep replies here.")] = None,
    llm_no_cache: Annotated[bool, typer.Option("--llm-no-cache", help="Neither read nor keep replies.")] = False,
) -> Rephraser | None:
    if llm_url is None and llm_model is None and llm_shares is None:
        return None
    if llm_url is None or llm_model is None:
        raise UsageError("A language model needs both --llm-url and --llm-model.")
    from wordsums.variants import llm

    try:
        shares = [int(share) for share in (llm_shares or "1,1,1").split(",")]
    except ValueError:
        raise UsageError("--llm-shares takes three whole numbers, such as 2,2,1.") from None
    cache = False if llm_no_cache else llm_cache or True
    return llm.Rephraser(llm.Chat(llm_url, llm_model, llm_timeout, llm_concurrency, llm_max_tokens, cache), shares)


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options in place of its `rephraser` parameter, and report the drops when it ends.

    Whoever names a language model wants it used, so a `variants` option that was left out gets a default.
    """
    options = inspect.signature(_rephraser).parameters
    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "rephraser"]

    @wraps(command)
    def run(**arguments: Any) -> None:
        rephraser = _rephraser(**{name: arguments.pop(name) for name in options})
        if rephraser and arguments.get("variants", 0) is None:
            arguments["variants"] = DEFAULT_VARIANTS
        try:
            command(**arguments, rephraser=rephraser)
        finally:
            if rephraser and (report := rephraser.report()):
                logging.getLogger("wordsums").info(report)

    parameters = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in (*own, *options.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
