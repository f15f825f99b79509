"""What the language model is asked, and how its reply splits into problems."""

import re

from wordsums.english.inflecting import counted
from wordsums.variants.llm.chat import Messages

_ROLE = (
    "You are a rephraser of maths word problems. Each version that you write is a whole problem that ends with its "
    "question and is solved by the same calculation as the original. Keep every number and its unit as written. "
    "Never solve the problem. Reply with a numbered list, one version on each line, and nothing else."
)
_TASKS = {
    "order": "Build the sentences differently: reorder, join or split them. Keep the names and the objects.",
    "names": "Use other people, places and objects.",
    "distractor": "Before the question, add a fact with a new number that the question does not need.",
}

# Small models copy or solve a problem unless they are shown what is wanted.
_EXAMPLE = "Noor picks 26 pears and gives 9 to Ben. How many pears does she have left?"
_EXAMPLE_VERSIONS = {
    "order": (
        "After picking 26 pears, Noor gives 9 of them to Ben. How many pears is she left with?",
        "How many pears does Noor have left if she gives Ben 9 of the 26 that she picks?",
    ),
    "names": (
        "Diego bakes 26 rolls and gives 9 to Mei. How many rolls does he have left?",
        "Asha buys 26 stamps and gives 9 to Tariq. How many stamps does she have left?",
    ),
    "distractor": (
        "Noor picks 26 pears and gives 9 to Ben. Ben is 11 years old. How many pears does Noor have left?",
        "An orchard has 40 trees. Noor picks 26 pears there and gives 9 to Ben. How many pears does she have left?",
    ),
}

_MARKER = re.compile(r"(?:(?:version|variation|variant|problem) ?#?\d+[.):]?|\d{1,3}[.):]|[-*•])(?:\s+|$)", re.I)


def prompt(text: str, kind: str, count: int) -> Messages:
    """The messages that ask for `count` variants of one kind."""
    examples = _EXAMPLE_VERSIONS[kind][:count]
    return [
        {"role": "system", "content": _ROLE},
        {"role": "user", "content": _request(_EXAMPLE, kind, len(examples))},
        {"role": "assistant", "content": "\n".join(f"{n}. {line}" for n, line in enumerate(examples, 1))},
        {"role": "user", "content": _request(text, kind, count)},
    ]


def _request(text: str, kind: str, count: int) -> str:
    return f"Write {counted(count, 'version')} of this problem. {_TASKS[kind]}\n\nProblem: {text}"


def without_thinking(reply: str) -> str:
    """A reply without a model's reasoning, whose opening tag may be in the prompt and whose end may be cut off."""
    after_thinking = reply.rpartition("</think>")[2]
    return after_thinking.partition("<think>")[0]


def items(reply: str) -> list[str]:
    """The problems in a reply: its list's items, without any words before or after the list, or else its lines."""
    lines = [line.strip().lstrip("# ") for line in without_thinking(reply).replace("**", "").splitlines()]
    lines = [line for line in lines if not line.startswith("```")]
    if not any(_MARKER.match(line) for line in lines):
        return [_unquoted(line) for line in lines if line and not line.endswith(":")]
    found: list[str] = []
    is_open = False
    for line in lines:
        if marker := _MARKER.match(line):
            found.append(line[marker.end() :])
            is_open = True
        elif is_open and line:
            found[-1] = f"{found[-1]} {line}".strip()
        elif is_open:
            is_open = not found[-1]
    return [_unquoted(item) for item in found]


def _unquoted(item: str) -> str:
    return item[1:-1] if re.fullmatch(r'["“][^"“”]*["”]', item) else item
