"""What every route works with."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from wordsums.solving.solver import Solver
from wordsums.web.lanes import Lane


@dataclass(frozen=True)
class Service:
    """The solver, a lane for single problems, and a lane for banks, batches and worksheets."""

    solver: Solver
    quick: Lane = field(default_factory=lambda: Lane(threads=4, places=128, retry_seconds=1))
    bulk: Lane = field(default_factory=lambda: Lane(threads=2, places=48, retry_seconds=10))


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
