"""Routes that make worksheets, and that give a saved one again."""

from dataclasses import fields

from fastapi import APIRouter, Request, Response

from wordsums.classroom.worksheet import Plan, Worksheet, from_originals, from_topic, render, swapped
from wordsums.classroom.worksheet.json_forms import WorksheetJson
from wordsums.classroom.worksheet.pages import Slot, has_options_in_a_row, pages_of
from wordsums.classroom.worksheet.saved import from_json
from wordsums.errors import UsageError
from wordsums.progress import OnProgress
from wordsums.solving.solver import Solver
from wordsums.synthetic import TOPICS, grades_of
from wordsums.synthetic.drawing import course_for
from wordsums.synthetic.regions import region_named
from wordsums.web import answers, requests, uploads
from wordsums.web.failures import FieldError, blaming, json_response
from wordsums.web.originals import vetted
from wordsums.web.service import Served

router = APIRouter()


@router.get("/topics")
async def topics() -> list[answers.Topic]:
    """The topics of generated problems, and the grades that each suits."""
    return [answers.Topic(topic=topic, grades=grades_of(topic)) for topic in TOPICS]


@router.post("/worksheet", response_model=WorksheetJson, responses={200: {"content": {uploads.FILE: {}}}})
async def worksheet(body: requests.MakeWorksheet, request: Request, service: Served) -> Response:
    """Make a worksheet, as JSON or as a file. The same request gives the same worksheet."""

    def work(report: OnProgress) -> Response:
        made = _make(body, service.solver, report)
        if body.format != "json" and made.left_out and not made.versions[0].exercises:
            raise FieldError("problems", f"No problem can be used. {made.left_out[0].reason}")
        return _rendered(made, body)

    return await service.bulk.run(request, work)


@router.post("/worksheet/saved", response_model=WorksheetJson, responses={200: {"content": {uploads.FILE: {}}}})
async def saved(body: requests.RenderWorksheet, request: Request, service: Served) -> Response:
    """Give a worksheet that was made before, exactly as it was, in any format."""
    with blaming("worksheet"):
        return await service.bulk.run(request, lambda _: _rendered(_opened(body), body))


@router.post("/worksheet/swap", response_model=WorksheetJson)
async def swap(body: requests.SwapProblem, request: Request, service: Served) -> Response:
    """Exchange one problem of a worksheet that was made before, and keep the rest."""

    def work(report: OnProgress) -> Response:
        made, bank = _opened(body), vetted(body.problems, service.solver, report)
        with blaming("number", UsageError):
            return json_response(swapped(made, body.number, bank, service.solver).to_json())

    return await service.bulk.run(request, work)


@router.post("/worksheet/pages", response_model=answers.LaidOutWorksheet)
async def pages(body: requests.SavedWorksheet, request: Request, service: Served) -> Response:
    """Say how a worksheet's problems fall on printed pages, as they do in HTML and Word."""

    def work(_: OnProgress) -> Response:
        made = _opened(body)
        laid_out = [[list(map(_slot, page)) for page in pages_of(made, version)] for version in made.versions]
        return json_response({"worksheet": made.to_json(), "pages": laid_out})

    return await service.quick.run(request, work)


def _slot(slot: Slot) -> answers.Slot:
    return {
        "number": slot.number,
        "height": slot.height,
        "has_options_in_a_row": has_options_in_a_row(slot.exercise),
        "picture": slot.exercise.picture,
    }


def _opened(body: requests.SavedWorksheet) -> Worksheet:
    try:
        made = from_json(body.worksheet)
    except UsageError as error:
        raise FieldError("worksheet", str(error)) from error
    except (ValueError, ArithmeticError):
        raise FieldError("worksheet", "The worksheet is damaged: one of its answers cannot be read.") from None
    if not all(version.exercises for version in made.versions):
        raise FieldError("worksheet", "The worksheet has no problems.")
    return made


def _rendered(made: Worksheet, wanted: requests.Rendering) -> Response:
    if wanted.format == "json":
        return json_response(made.to_json())
    name = f"worksheet-key.{wanted.format}" if wanted.key else f"worksheet.{wanted.format}"
    return uploads.attachment(render(made, wanted.format, key=wanted.key), name)


def _make(body: requests.MakeWorksheet, solver: Solver, report: OnProgress) -> Worksheet:
    with blaming("region"):
        region_named(body.region)
    with blaming("title"):
        plan = Plan(**{choice.name: getattr(body, choice.name) for choice in fields(Plan)})
    if body.problems is None:
        with blaming("grade" if body.topic in (None, *TOPICS) else "topic"):
            course_for(body.topic, body.grade)
    elif body.topic is not None or body.grade is not None:
        raise FieldError("problems", "Give either problems, or a topic and a grade.")
    with blaming("swaps", UsageError):
        if body.problems is None:
            return from_topic(plan, body.topic, body.grade, report)
        return from_originals(plan, vetted(body.problems, solver, report), body.allow_unconfirmed, report)
