"""What the API takes. An unknown field is refused, so no request can name a path, a model or an address."""

from typing import Annotated, Any, Literal

from fastapi import UploadFile
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from wordsums.classroom.worksheet.json_forms import WorkingSpace
from wordsums.classroom.worksheet.plan import MAX_PROBLEMS, MAX_TITLE, MAX_VERSIONS
from wordsums.classroom.worksheet.writing import Format
from wordsums.synthetic.curriculum import Level
from wordsums.synthetic.regions import REGIONS
from wordsums.variants import MAX_VARIANTS

MAX_TEXTS = 10_000

_EXAMPLE = "Ines bakes 4 trays of 12 buns and 15 muffins. She sells 9 buns. How many buns are left?"


def _whole(value: Any) -> Any:
    """JSON does not tell 3.0 from 3."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_WHOLE = BeforeValidator(_whole)
_Text = Annotated[str, Field(examples=[_EXAMPLE])]
_Seed = Annotated[int, Field(ge=-(2**53), le=2**53), _WHOLE]
_Variants = Annotated[int, Field(ge=0, le=MAX_VARIANTS), _WHOLE]
_Place = Annotated[int, Field(ge=1, le=MAX_PROBLEMS), _WHOLE]


class _Json(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Solve(_Json):
    """One problem. `variants` is how many rewordings vote; left out, some do if the first answer is unsure.

    With an `equation`, the solution is worked from that. `picture` asks for a bar model or a number line as SVG.
    """

    text: _Text
    variants: _Variants | None = None
    equation: str | None = None
    picture: bool = False


class SolveMany(_Json):
    """Several problems."""

    texts: list[_Text] = Field(max_length=MAX_TEXTS)
    variants: _Variants | None = None


class Vary(_Json):
    """A problem to put in other ways."""

    text: _Text
    equation: str | None = None
    k: _Variants = 5
    seed: _Seed = 0
    kinds: list[Literal["order", "names", "distractor", "inverted", "numbers", "grammar"]] | None = Field(
        None, min_length=1
    )


class Problem(_Json):
    """A teacher's own problem, with its key or its equation if they are known."""

    text: _Text
    answer: str | None = None
    equation: str | None = None
    confirmed: bool = Field(False, description="The teacher vouches for the equation, even against the solver.")
    written: str = Field("", description="With `confirmed`: a key that is not checked, whose unit new keys may take.")


class Problems(_Json):
    """A teacher's own problems."""

    problems: list[Problem] = Field(min_length=1, max_length=MAX_TEXTS)


class Rendering(_Json):
    """The form in which to give a worksheet."""

    format: Format = "json"
    key: bool = Field(False, description="For `html` and `docx`: the key, in place of the pupils' sheets.")


class SavedWorksheet(_Json):
    """A worksheet that was made before."""

    worksheet: dict[str, Any] = Field(description="The JSON that `/api/worksheet` gave, or that a `.json` file holds.")


class RenderWorksheet(SavedWorksheet, Rendering):
    """A worksheet that was made before, and the form in which to give it."""


class SwapProblem(SavedWorksheet):
    """A worksheet that was made before, and the problem to exchange."""

    number: _Place
    problems: list[Problem] = Field([], max_length=MAX_TEXTS, description="The bank that it was made from, if at hand.")


class MakeWorksheet(Rendering):
    """A worksheet of problems like `problems`, or else of generated ones on a `topic` for a `grade`."""

    problems: list[Problem] | None = Field(None, min_length=1, max_length=MAX_TEXTS)
    topic: str | None = Field(None, examples=["money"])
    grade: Annotated[int, _WHOLE] | None = Field(None, examples=[4])
    count: _Place | None = None
    versions: Annotated[int, Field(ge=1, le=MAX_VERSIONS), _WHOLE] = 1
    seed: _Seed = 0
    title: str = Field("Word problems", max_length=MAX_TITLE)
    swaps: list[_Place] = Field([], max_length=MAX_PROBLEMS, description="Problem numbers to exchange, in turn.")
    level: Level = Field("core", description="How hard generated problems are within their grade.")
    region: str = Field("us", description=f"One of: {', '.join(REGIONS)}.")
    multiple_choice: bool = False
    working_space: WorkingSpace = "medium"
    allow_unconfirmed: bool = Field(False, description="Use unconfirmed equations too, and mark them in the key.")


class Bank(BaseModel):
    """A question bank. Its name's extension gives its format, and a column is a heading, a letter or a number."""

    model_config = ConfigDict(extra="forbid")

    file: UploadFile
    text_column: str | None = None
    key_column: str | None = None
    option_columns: str | None = Field(None, description="The columns of the options, with commas between them.")
    equation_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    progress: bool = Field(
        False, description="Answer in JSON Lines: some `{progress: {done, total}}`, then the result."
    )


class Confirmations(Bank):
    """A bank, and the equations to put into it."""

    equations: str = Field(description="A JSON list with an equation, or null, for each of the bank's questions.")
    keys: str = Field("[]", description="A JSON list with a corrected key, or null, for each question.")
