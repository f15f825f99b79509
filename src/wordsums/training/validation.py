"""Value accuracy on held-out problems, which chooses a run's weights and can end it early."""

from collections.abc import Sequence
from statistics import fmean

from wordsums.errors import UnreadableError
from wordsums.expression import Answer, answer_of
from wordsums.problem import Problem
from wordsums.solving.proposer import Proposer, make_proposer
from wordsums.solving.voting import Voter, match_by_value, vote
from wordsums.training.backend import NetworkBackend
from wordsums.training.networks.network import Model
from wordsums.variants import VOTING_KINDS, vary

VALUE_ACCURACY = "validation_value_accuracy"

_REFUSING = 0.5


class Validation:
    """Aligned problems, each with up to `voters` rewordings that vote on it by majority, as in the thesis."""

    def __init__(self, problems: Sequence[Problem], voters: int) -> None:
        self._problems = [_with_key(problem) for problem in problems]
        self._wordings = [
            [v.text for v in vary(p.text, voters, kinds=VOTING_KINDS)] if voters else [] for p in problems
        ]

    def accuracy(self, model: Model) -> float:
        """The percentage that the model's own search gets right. Its network must be on the processor."""
        backend = NetworkBackend(model.network)
        proposer = make_proposer(model.manifest, model.manifest.decoding, model.tokenizer, backend)
        answers = [_answer(proposer, p.text, texts) for p, texts in zip(self._problems, self._wordings, strict=True)]
        return 100 * fmean(map(_is_right, self._problems, answers))


def has_levelled(history: Sequence[dict[str, float]], patience: int, after: int) -> bool:
    """Whether the last `patience` validations, all made after so many samples, failed to beat those before them."""
    if not patience or len(history) <= patience or history[-patience]["samples"] <= after:
        return False
    accuracies = [record.get(VALUE_ACCURACY, 0) for record in history]
    return max(accuracies[-patience:]) <= max(accuracies[:-patience])


def _with_key(problem: Problem) -> Problem:
    return problem.answered(answer_of(problem.equation)) if problem.equation and not problem.has_key else problem


def _is_right(problem: Problem, answer: Answer | None) -> bool:
    return answer is None if problem.refusal else problem.accepts(answer)


def _answer(proposer: Proposer, text: str, wordings: list[str]) -> Answer | None:
    original = proposer.propose(proposer.read(text))
    if not original.candidates or original.refusal_chance >= _REFUSING:
        return None
    voters = []
    for wording in wordings:
        try:
            proposal = proposer.propose(proposer.read(wording))
        except UnreadableError:
            continue
        voters.append(Voter("variant", proposal, match_by_value(proposal.reading, original.reading)))
    return (vote(original, voters, "majority").winner if voters else original.candidates[0]).answer
