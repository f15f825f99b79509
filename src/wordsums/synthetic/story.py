"""The records that families produce."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """A question that stands alone after its story, and the equation that answers it."""

    text: str
    equation: str


@dataclass(frozen=True)
class Story:
    """Facts, if any, and the questions on them. A problem is the text, a space and one question's text."""

    text: str
    questions: tuple[Question, ...]
    family: str

    def problem(self, question: Question) -> str:
        """The whole text of one of its problems."""
        return f"{self.text} {question.text}".strip()
