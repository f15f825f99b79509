"""Text that remembers where each of its characters came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

Span = tuple[int, int]
Pieces = str | Sequence[str | Span]
"""New text, among which a span stands for old text that is kept."""
Replacement = str | Callable[[re.Match[str]], Pieces]


@dataclass(frozen=True)
class PlainText:
    """Text, with the span of the original that each character stands for."""

    text: str
    origins: list[Span]

    @classmethod
    def of(cls, text: str) -> "PlainText":
        """A text in which each character stands for itself."""
        return cls(text, [(place, place + 1) for place in range(len(text))])

    def origin(self, start: int, end: int) -> Span:
        """The span of the original that a span of this text came from."""
        return self.origins[start][0], self.origins[end - 1][1]

    def replace(self, pattern: re.Pattern[str], replacement: Replacement) -> "PlainText":
        """Like `re.sub`. New characters stand for the whole of what they replace."""
        return self.edit(
            (match.span(), match.expand(replacement) if isinstance(replacement, str) else replacement(match))
            for match in pattern.finditer(self.text)
        )

    def edit(self, edits: Iterable[tuple[Span, Pieces]]) -> "PlainText":
        """Replace spans, which are in order and do not overlap."""
        texts: list[str] = []
        origins: list[Span] = []
        done = 0
        for (start, end), new in edits:
            for piece in [(done, start), *([new] if isinstance(new, str) else new)]:
                if not isinstance(piece, str):
                    texts.append(self.text[slice(*piece)])
                    origins += self.origins[slice(*piece)]
                elif piece:
                    texts.append(piece)
                    origins += [self.origin(start, end)] * len(piece)
            done = end
        return PlainText("".join(texts) + self.text[done:], origins + self.origins[done:]) if texts else self
