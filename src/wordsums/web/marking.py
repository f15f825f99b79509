"""The routes that mark one response, and a class's sheet."""

from base64 import b64encode
from typing import Annotated, Any

from fastapi import APIRouter, File, Request, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from wordsums.classroom import Item, mark_file, mark_response, read_bank
from wordsums.classroom.marking.marked import MarkedJson
from wordsums.classroom.marking.results import ResultsJson
from wordsums.errors import EquationError, FileError, UnreadableError
from wordsums.progress import OnProgress
from wordsums.web import requests, uploads
from wordsums.web.failures import FieldError, blaming, json_response
from wordsums.web.service import Served

router = APIRouter()


class Mark(BaseModel):
    """A pupil's response to a problem, with the problem's key or its equation if they are known."""

    model_config = ConfigDict(extra="forbid", strict=True)

    text: str = Field(examples=["Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"])
    response: str = Field(examples=["4 x 12 = 48"])
    key: str | None = None
    equation: str | None = None


class Responses(requests.Bank):
    """A class's sheet as `file`, and perhaps a bank with its questions. The columns that are named are the bank's."""

    bank: UploadFile | None = None


class MarkedClassJson(ResultsJson):
    """The marks, and the sheet with its marks as a `name` and its bytes in `base64`."""

    file: dict[str, str]


@router.post("/mark", response_model=MarkedJson)
async def mark(body: Mark, request: Request, service: Served) -> Response:
    """Mark one response. Against an answer that we are not sure of, the mark is `cannot_tell`."""
    with blaming("equation", EquationError), blaming("text", UnreadableError):
        marked = await service.quick.run(
            request,
            lambda _: mark_response(body.text, body.response, service.solver, equation=body.equation, key=body.key),
        )
    return json_response(marked.to_json())


@router.post("/mark-class", response_model=MarkedClassJson, responses={200: {"content": {uploads.LINES: {}}}})
async def mark_class(form: Annotated[Responses, File()], request: Request, service: Served) -> Response:
    """Mark an uploaded sheet that has a row for each pupil, and give it back with its marks."""

    def work(report: OnProgress) -> dict[str, Any]:
        bank = _questions(form)
        with uploads.stored(form) as (path, layout):
            output = uploads.copy_of(path, "marked")
            try:
                results = mark_file(path, output, service.solver, bank=bank, sheet=layout.sheet, on_progress=report)
            except FileError as error:
                if "--bank" in str(error):
                    raise FieldError("bank", str(error).replace("with --bank", "as a second file")) from error
                raise
            file = {"name": uploads.name_for(form, output), "base64": b64encode(output.read_bytes()).decode()}
        return {**results.to_json(), "file": file}

    return await uploads.answer(request, service.bulk, form, work)


def _questions(form: Responses) -> list[Item]:
    if form.bank is None:
        return []
    try:
        with uploads.stored(form.model_copy(update={"file": form.bank, "sheet": None})) as (path, layout):
            return read_bank(path, layout)
    except FieldError as error:
        raise FieldError("bank" if error.field == "file" else error.field, f"The questions: {error}") from error
