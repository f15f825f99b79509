"""The thesis's language-model baseline (its section 5.3.8): no examples, and a reply in a fixed form."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from wordsums.evaluation import Prediction
from wordsums.problem import Problem
from wordsums.variants.llm.chat import Chat
from wordsums.variants.llm.prompts import without_thinking

_TASK = "Solve the math word problem. Reply only 'Answer: [ANS]', with just the numerical value in place of [ANS]."
_ANSWER = re.compile(r"answer\W{0,3}:[\s*\[$]*(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+|/\d+)?)", re.IGNORECASE)


def zero_shot(chat: Chat, problems: Sequence[Problem], seed: int) -> Iterator[Prediction]:
    """Ask for each problem's answer. The last one in the asked form counts, and a reply without one is wrong."""

    def ask(problem: Problem) -> Prediction:
        reply = chat.ask([{"role": "system", "content": _TASK}, {"role": "user", "content": problem.text}], seed).text
        answers = _ANSWER.findall(without_thinking(reply))
        return Prediction.of(problem, {"answer": answers[-1].replace(",", "") if answers else None, "reply": reply})

    with ThreadPoolExecutor(chat.concurrency) as pool:
        yield from pool.map(ask, problems)
