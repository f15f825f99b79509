"""Why a problem is declined, or its answer unsure. Each reason has a code that programs can rely on."""

from typing import NamedTuple

from wordsums.problem import REFUSALS


class Reason(NamedTuple):
    """A stable word, and a sentence for people."""

    code: str
    text: str


EMPTY = Reason("empty", "The text is empty.")
NOT_ENGLISH = Reason("not_english", "This does not look like an English maths problem.")
NEEDS_PICTURE = Reason("needs_picture", "The problem needs a picture, and pictures cannot be read.")
NO_QUESTION = Reason("no_question", "The text asks no question.")
NO_NUMBERS = Reason("no_numbers", "The text gives no numbers to work with.")
NO_EQUATION = Reason("no_equation", "No equation was found that has an answer.")
TIMES_UNSUPPORTED = Reason("unsupported", "This model cannot work with clock times or dates.")
REFUSED = {
    refusal: Reason("missing_number" if refusal == "missing" else refusal, text) for refusal, text in REFUSALS.items()
}

UNCLEAR_QUESTION = Reason("unclear_question", "It is not clear what the text asks.")
UNCLEAR_TIME = Reason("unclear_time", "It is not clear whether a time is am or pm, or on which day.")
NOT_ROUNDED = Reason("not_rounded", "The problem asks for rounding or an estimate, and this is the exact value.")
WRONG_KIND = Reason("wrong_kind", "The best equation does not give the kind of answer that the question asks for.")
NEGATIVE = Reason("negative", "The best equation gives a negative amount.")
FRACTIONAL_COUNT = Reason("fractional_count", "The best equation gives a count that is not a whole number.")
UNLIKE_UNITS = Reason("unlike_units", "The best equation puts together amounts whose units do not match.")
WRONG_DIMENSION = Reason("wrong_dimension", "The best equation does not measure what the question asks for.")
OVERDRAWN = Reason("impossible", "In this story, more is taken away than there is.")
TWO_ROOTS = Reason("two_roots", "The equation has two sensible roots.")
NO_OPTION_FITS = Reason("no_option_fits", "None of the options is this answer.")
SEVERAL_OPTIONS_FIT = Reason("several_options_fit", "More than one of the options is this answer.")
UNCALIBRATED = Reason("uncalibrated", "This model's confidence has not been calibrated for its weights.")


def unreadable(cause: object) -> Reason:
    """For a text that is past a limit, or whose notation cannot be read."""
    return Reason("unreadable", str(cause))


def stranger(name: str) -> Reason:
    """For a question about someone of whom the story says nothing."""
    return Reason("unknown_person", f"The question asks about {name}, who is not in the story.")


def unclear_number(doubt: str) -> Reason:
    """For a word that changes a number in a way that the reading leaves out."""
    return Reason("unclear_number", doubt)


def low_confidence(threshold: float) -> Reason:
    """For an answer that nothing else speaks against."""
    return Reason("low_confidence", f"The confidence is below the {threshold:.0%} needed to trust the answer.")


def parts_unsolved(count: int) -> Reason:
    """For a text with several questions."""
    return Reason("parts_unsolved", f"The text asks {count} questions, and not all of them are solved.")
