"""The route that checks a bank's keys."""

from base64 import b64encode
from typing import Annotated, Any

from fastapi import APIRouter, File, Request, Response

from wordsums.classroom import Item, Verdict, check_bank
from wordsums.classroom.checking.verdicts import OUTCOMES
from wordsums.progress import OnProgress
from wordsums.web import answers, requests, uploads
from wordsums.web.service import Served

router = APIRouter()


@router.post("/check", response_model=answers.CheckedBank, responses={200: {"content": {uploads.LINES: {}}}})
async def check(bank: Annotated[requests.Bank, File()], request: Request, service: Served) -> Response:
    """Check every key of an uploaded bank, and give the bank back with its verdicts."""

    def work(report: OnProgress) -> dict[str, Any]:
        items = []

        def record(item: Item, verdict: Verdict) -> None:
            own = {"place": item.label, "text": item.text, "key": item.key, "is_suspect": verdict.is_suspect}
            reason = uploads.without_flags(verdict.reason)
            items.append({**own, **verdict.to_json(), "reason": reason, "warning": item.warning})

        with uploads.stored(bank) as (path, layout):
            output = uploads.copy_of(path, "checked")
            summary = check_bank(path, output, service.solver, layout, on_progress=report, on_verdict=record)
            file = {"name": uploads.name_for(bank, output), "base64": b64encode(output.read_bytes()).decode()}
        return {
            "counts": {outcome: summary.counts[outcome] for outcome in OUTCOMES},
            "items": items,
            "not_checked": uploads.skipped_json(summary.not_checked),
            "notes": [uploads.without_flags(note) for note in summary.notes],
            "file": file,
        }

    return await uploads.answer(request, service.bulk, bank, work)
