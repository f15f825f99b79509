"""From a family's patterns to sentences.

Facts and questions are written in lower case, and `[this|that]` picks one wording at random. A wording that starts with
`!` is stiff or rare: the solver learns it, and pupils never see it. An end mark is added unless there is one.
"""

import re
from random import Random

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?] )|(?<=\n))(?:[a-z](?=[a-z])|a(?= \w))")
_ASKS = re.compile(r"\b(how|what)\b", re.IGNORECASE)
_CANNOT_FOLLOW_IF = re.compile(
    r"(then|later|that|now|after|next|if|suppose|meanwhile|of|in|by|so|here|look)\b|.*[,.:]\s", re.DOTALL
)
_WHOLE_PRICE = re.compile(r"([$£€]\d+(?:,\d{3})*)(?!\d|[.,]\d| bill| note)")
_PRICE_WITH_CENTS = re.compile(r"[$£€][\d,]+\.\d")


def choose(pattern: str, rng: Random, *, is_for_pupils: bool) -> str:
    """One of a pattern's wordings."""

    def one_of(choice: re.Match[str]) -> str:
        options = [option for option in choice[1].split("|") if not (is_for_pupils and option.startswith("!"))]
        return rng.choice(options).removeprefix("!")

    while "[" in pattern:
        pattern = _CHOICE.sub(one_of, pattern)
    text = re.sub(r" (?=[,.](?!\d)|\?$)(?<![=:] )", "", re.sub(" +", " ", pattern).strip())
    return re.sub(r"\bin in (all|total)\b", "in altogether", text)


def sentence(text: str) -> str:
    """Add capitals and the end mark to one or more sentences. A letter that stands for a number stays small."""
    text = _SENTENCE_START.sub(lambda match: match[0].upper(), text)
    if text.endswith((".", "?", "_", "=")):
        return text
    return text + ("?" if _ASKS.search(text) else ".")


def can_follow_if(fact: str) -> bool:
    """Whether a fact can be moved into its question."""
    return not _CANNOT_FOLLOW_IF.match(fact)


def with_fact(question: str, fact: str) -> str:
    """A question that begins with a fact, in one sentence if it can be."""
    if re.match(r"(how|what|find|work out)\b", question) and " if " not in question:
        return sentence(f"if {fact}, {question}")
    return f"{sentence(fact)} {sentence(question)}"


def with_even_prices(text: str) -> str:
    """A problem in which every price has its cents if any has."""
    return _WHOLE_PRICE.sub(r"\1.00", text) if _PRICE_WITH_CENTS.search(text) else text
