"""Routes that solve and vary problems."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from wordsums.classroom.checking.equations import typed_equation
from wordsums.errors import EquationError, UnreadableError
from wordsums.files.banks.item import Item
from wordsums.progress import OnProgress
from wordsums.solving.json_forms import SolutionJson
from wordsums.solving.presenting import solution_from
from wordsums.solving.solution import Solution
from wordsums.solving.solver import Solver
from wordsums.variants import Variant, vary
from wordsums.variants.variant import VariantJson
from wordsums.web import requests
from wordsums.web.failures import blaming, json_response
from wordsums.web.service import Served

router = APIRouter()


@router.post("/solve", response_model=SolutionJson)
async def solve(body: requests.Solve, request: Request, service: Served) -> Response:
    """Solve one problem. One that cannot be solved still gets 200, with a `status` and a `reason`."""
    with blaming("equation", EquationError), blaming("text", UnreadableError):
        solution = await service.quick.run(request, lambda _: _solution(body, service.solver))
    return json_response(solution.to_json())


@router.post("/solve-many", response_model=list[SolutionJson])
async def solve_many(body: requests.SolveMany, request: Request, service: Served) -> Response:
    """Solve problems in order. Each gets the solution that it would get alone."""

    def work(report: OnProgress) -> Response:
        solutions = []
        for done, text in enumerate(body.texts):
            report(done, len(body.texts))
            solutions.append(service.solver.solve(text, body.variants).to_json())
        return json_response(solutions)

    return await service.bulk.run(request, work)


@router.post("/vary", response_model=list[VariantJson], name="vary")
async def vary_problem(body: requests.Vary, request: Request, service: Served) -> Response:
    """Put a problem in up to `k` other ways. Without an equation, the solver's is used if it is sure."""
    with blaming("equation", EquationError), blaming("text", UnreadableError):
        variants = await service.quick.run(request, lambda _: _variants(body, service.solver))
    return json_response([variant.to_json() for variant in variants])


def _solution(body: requests.Solve, solver: Solver) -> Solution:
    if body.equation is None:
        solution = solver.solve(body.text, body.variants)
    else:
        solution = solution_from(body.text, typed_equation(Item(body.text, equation=body.equation)))
    return solution.illustrated() if body.picture else solution


def _variants(body: requests.Vary, solver: Solver) -> list[Variant]:
    if body.equation is None and (solution := solver.solve(body.text)).status == "solved":
        with suppress(EquationError):
            return vary(body.text, body.k, seed=body.seed, equation=solution.tree, kinds=body.kinds)
    return vary(body.text, body.k, seed=body.seed, equation=body.equation, kinds=body.kinds)
