"""Routes that vet a teacher's own problems for a worksheet, and put confirmations into their bank."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, File, Request, Response
from pydantic import TypeAdapter, ValidationError

from wordsums.classroom.worksheet import Original, vet_all
from wordsums.classroom.worksheet.confirming import save_equations
from wordsums.classroom.worksheet.model import solution_of
from wordsums.classroom.worksheet.vetting import vet, vet_equation
from wordsums.errors import UsageError
from wordsums.files.banks.layout import Remarks, Skipped
from wordsums.files.banks.reading import Item, read_bank
from wordsums.progress import OnProgress, with_progress
from wordsums.solving.solver import Solver
from wordsums.web import answers, requests, uploads
from wordsums.web.failures import FieldError, blaming, json_response
from wordsums.web.service import Served

router = APIRouter(prefix="/worksheet")

_CHANGES = TypeAdapter(list[str | None])


@router.post("/originals", response_model=answers.Originals)
async def originals(body: requests.Problems, request: Request, service: Served) -> Response:
    """Say which problems have an equation that a key may rest on, and suggest one for the others."""
    lane = service.quick if len(body.problems) == 1 else service.bulk
    return json_response(await lane.run(request, lambda report: _listed(vetted(body.problems, service.solver, report))))


@router.post("/bank", response_model=answers.Originals, responses={200: {"content": {uploads.LINES: {}}}})
async def bank_originals(bank: Annotated[requests.Bank, File()], request: Request, service: Served) -> Response:
    """The same for the problems of an uploaded bank."""

    def work(report: OnProgress) -> dict[str, Any]:
        remarks = Remarks()
        with uploads.stored(bank) as (path, layout):
            items = read_bank(path, layout, remarks=remarks, on_progress=report)
        if not items:
            raise FieldError("file", "The file holds no problems.")
        pairs = zip(vet_all(items, service.solver, report), items, strict=True)
        return _listed([replace(original, place=item.label) for original, item in pairs], remarks.skipped)

    return await uploads.answer(request, service.bulk, bank, work)


@router.post("/confirm", response_class=Response, responses={200: {"content": {uploads.FILE: {}}}})
async def confirm(bank: Annotated[requests.Confirmations, File()], request: Request, service: Served) -> Response:
    """Give back an uploaded bank with confirmed equations in its `equation` column, and with corrected keys."""
    equations, keys = _changes("equations", bank.equations), _changes("keys", bank.keys)

    def work(_: OnProgress) -> Response:
        with uploads.stored(bank) as (path, layout), blaming("equations", UsageError):
            copy = uploads.copy_of(path, "confirmed")
            save_equations(path, copy, equations, layout, keys)
            return uploads.attachment(copy.read_bytes(), uploads.name_for(bank, copy))

    return await service.bulk.run(request, work)


def vetted(problems: Sequence[requests.Problem], solver: Solver, report: OnProgress) -> list[Original]:
    """A request's problems as originals."""
    return [_vet(problem, solver) for problem in with_progress(problems, report, len(problems))]


def _vet(problem: requests.Problem, solver: Solver) -> Original:
    item = Item(problem.text, problem.answer or "", equation=problem.equation)
    if problem.confirmed and item.equation:
        return replace(vet_equation(item), key=item.key or problem.written, solver=solver)
    return vet(item, solver)


def _changes(field: str, listed: str) -> list[str | None]:
    try:
        return _CHANGES.validate_json(listed)
    except ValidationError:
        raise FieldError(field, f"{field}: Send a JSON list of {field} and nulls.") from None


def _listed(originals: list[Original], skipped: Sequence[Skipped] = ()) -> dict[str, Any]:
    return {"originals": list(map(_with_answer, originals)), "not_read": uploads.skipped_json(skipped)}


def _with_answer(original: Original) -> answers.VettedOriginal:
    solution = solution_of(original.text, original.equation) if original.equation else None
    reason = original.reason and uploads.without_flags(original.reason)
    return {**original.to_json(), "reason": reason, "answer": solution.written if solution else None}
