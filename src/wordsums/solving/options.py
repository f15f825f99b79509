"""Which of a problem's options an answer is."""

from wordsums.expression import Answer, Equation
from wordsums.text import Reading


def fitting_options(answer: Answer, unit: str | None, equation: Equation, reading: Reading) -> list[str]:
    """The labels of the options that state the answer, which `equation` gave in `unit`."""
    if not reading.options:
        return []
    from wordsums.solving.comparing import Target  # most problems have no options, and need not wait for this
    from wordsums.solving.comparing.options import match_option, right_options

    target, texts = Target(answer, unit, equation, reading.text), [option.text for option in reading.options]
    matches = [match_option(text, target) for text in texts]
    places = [place for place in right_options(texts, matches) if matches[place].gap != "rounding"]
    unsettled = [place for place, match in enumerate(matches) if match.gap in ("unknown_unit", "word", "noun")]
    return [reading.options[place].label for place in places or unsettled]
