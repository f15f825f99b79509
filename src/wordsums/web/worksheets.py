"""Routes that make worksheets."""

from typing import Annotated, Any

from fastapi import APIRouter, File, Request, Response
from pydantic import TypeAdapter, ValidationError

from wordsums.classroom.worksheet import Original, Plan, Worksheet, from_originals, from_topic, render, vet_all
from wordsums.classroom.worksheet.confirming import save_equations
from wordsums.classroom.worksheet.json_forms import WorksheetJson
from wordsums.errors import UsageError
from wordsums.files.banks.reading import Item, read_bank
from wordsums.progress import OnProgress
from wordsums.solving.solver import Solver
from wordsums.synthetic import TOPICS, grades_of
from wordsums.synthetic.drawing import course_for
from wordsums.web import answers, requests, uploads
from wordsums.web.failures import FieldError, blaming, json_response
from wordsums.web.service import Served

router = APIRouter()

_EQUATIONS = TypeAdapter(list[str | None])


@router.get("/topics")
async def topics() -> list[answers.Topic]:
    """The topics of generated problems, and the grades that each suits."""
    return [answers.Topic(topic=topic, grades=grades_of(topic)) for topic in TOPICS]


@router.post("/worksheet", response_model=WorksheetJson, responses={200: {"content": {uploads.FILE: {}}}})
async def worksheet(body: requests.MakeWorksheet, request: Request, service: Served) -> Response:
    """Make a worksheet, as JSON or as a file. The same request gives the same worksheet."""

    def work(report: OnProgress) -> Response:
        made = _make(body, service.solver, report)
        if body.format == "json":
            return json_response(made.to_json())
        if not made.versions[0].exercises:
            raise FieldError("problems", f"No problem can be used. {made.left_out[0].reason}")
        name = f"worksheet-key.{body.format}" if body.key else f"worksheet.{body.format}"
        return uploads.attachment(render(made, body.format, key=body.key), name)

    return await service.bulk.run(request, work)


@router.post("/worksheet/originals", response_model=answers.Originals)
async def originals(body: requests.Problems, request: Request, service: Served) -> Response:
    """Say which problems have an equation that a key may rest on, and suggest one for the others."""
    lane = service.quick if len(body.problems) == 1 else service.bulk
    vetted = await lane.run(request, lambda report: vet_all(_items(body.problems), service.solver, report))
    return json_response(_listed(vetted))


@router.post("/worksheet/bank", response_model=answers.Originals, responses={200: {"content": {uploads.LINES: {}}}})
async def bank_originals(bank: Annotated[requests.Bank, File()], request: Request, service: Served) -> Response:
    """The same for the problems of an uploaded bank."""

    def work(report: OnProgress) -> dict[str, Any]:
        with uploads.stored(bank) as (path, layout):
            items = read_bank(path, layout)
        if not items:
            raise FieldError("file", "The file holds no problems.")
        return _listed(vet_all(items, service.solver, report))

    return await uploads.answer(request, service.bulk, bank, work)


@router.post("/worksheet/confirm", response_class=Response, responses={200: {"content": {uploads.FILE: {}}}})
async def confirm(bank: Annotated[requests.Confirmations, File()], request: Request, service: Served) -> Response:
    """Give back an uploaded bank with confirmed equations in its `equation` column."""
    try:
        equations = _EQUATIONS.validate_json(bank.equations)
    except ValidationError:
        raise FieldError("equations", "equations: Send a JSON list of equations and nulls.") from None

    def work(_: OnProgress) -> Response:
        with uploads.stored(bank) as (path, layout), blaming("equations", UsageError):
            copy = uploads.copy_of(path, "confirmed")
            save_equations(path, copy, equations, layout)
            return uploads.attachment(copy.read_bytes(), uploads.name_for(bank, copy))

    return await service.bulk.run(request, work)


def _make(body: requests.MakeWorksheet, solver: Solver, report: OnProgress) -> Worksheet:
    with blaming("title"):
        plan = Plan(body.count, body.versions, body.seed, body.title, body.swaps)
    if body.problems is None:
        with blaming("grade" if body.topic in (None, *TOPICS) else "topic"):
            course_for(body.topic, body.grade)
    elif body.topic is not None or body.grade is not None:
        raise FieldError("problems", "Give either problems, or a topic and a grade.")
    with blaming("swaps", UsageError):
        if body.problems is None:
            return from_topic(plan, body.topic, body.grade, report)
        return from_originals(plan, vet_all(_items(body.problems), solver, report), body.allow_unconfirmed, report)


def _items(problems: list[requests.Problem]) -> list[Item]:
    return [Item(problem.text, problem.answer or "", equation=problem.equation) for problem in problems]


def _listed(originals: list[Original]) -> dict[str, Any]:
    return {"originals": [original.to_json() for original in originals]}
