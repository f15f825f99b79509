"""The thesis's language-model baseline (its section 5.3.8): no examples, and a reply in a fixed form."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

from wordsums.evaluation import Prediction
from wordsums.problem import Problem
from wordsums.text.stated.statement import read_statement
from wordsums.variants.llm.chat import Chat, Reply
from wordsums.variants.llm.prompts import without_thinking

_TASK = "Solve the math word problem. Reply only 'Answer: [ANS]', with just the numerical value in place of [ANS]."
_ANSWER = re.compile(r"answer\W{0,3}:(?:\s|\\\[|\$\$)*|(?=\\boxed\{)", re.IGNORECASE)
_BOX = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_EXPLANATION = re.compile(r"[.;] |,? (?:because|since|as|so|which)\b")


def zero_shot(chat: Chat, problems: Sequence[Problem], seed: int) -> Iterator[Prediction]:
    """Ask for each problem's answer. A reply that gives none is wrong."""

    def ask(problem: Problem) -> Prediction:
        reply = chat.ask([{"role": "system", "content": _TASK}, {"role": "user", "content": problem.text}], seed)
        answer = answer_in(reply)
        written = None if answer is None else str(answer)
        return Prediction.of(problem, {"answer": written, "reply": reply.text, "is_cut_short": reply.is_cut_short})

    with ThreadPoolExecutor(chat.concurrency) as pool:
        yield from pool.map(ask, problems)


def answer_in(reply: Reply) -> Fraction | None:
    """The last number that follows `Answer:` or stands in a LaTeX box. A reply that was cut short has none."""
    if reply.is_cut_short:
        return None
    _, *endings = _ANSWER.split(without_thinking(reply.text).replace("**", "").replace("`", ""))
    numbers = (_number_starting(ending) for ending in reversed(endings))
    return next((number for number in numbers if number is not None), None)


def _number_starting(ending: str) -> Fraction | None:
    """The number in a box or on the first line, without any explanation that follows it."""
    box = _BOX.match(ending)
    line = rf"\({box[1]}\)" if box else re.sub(r"\\?[\[\]]|\$\$", "", ending.partition("\n")[0])
    for stated in (_EXPLANATION.split(line)[0], line):
        statement = read_statement(stated)
        if amounts := statement.amounts or statement.listed:
            return amounts[0].value
    return None
