"""`wordsums data augment` and `wordsums data audit`."""

from pathlib import Path
from typing import Annotated

import typer

from wordsums.cli import llm, options
from wordsums.cli.data import Source
from wordsums.cli.progress import progress_bar
from wordsums.cli.showing import show_json
from wordsums.cli.tables import show_table

_FORMATS = "Its extension picks the format: .jsonl, .json, .csv, .tsv or .xlsx."
_KINDS = "Make only this kind: order, names, distractor, inverted, numbers or grammar (not a default). Can be repeated."
_FINDING_COLUMNS = ("id", "fault", "detail", "text", "equation", "answer")
_RESUME = "Run the same command again to go on from here."
_MAX_EXAMPLES = 3


@llm.with_options
def augment(
    source: Source,
    output: Annotated[Path, typer.Option(metavar="FILE", help=f"The new data set. {_FORMATS}", show_default=False)],
    k: Annotated[int, typer.Option("-k", metavar="N", help="The most variants of each row, up to 100.")] = 5,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same variants.")] = 0,
    kinds: Annotated[list[str] | None, typer.Option("--kind", metavar="KIND", help=_KINDS)] = None,
    rephraser: llm.Rephraser | None = None,
) -> None:
    """Add variants of every row, by rule or by language model. Run it again to go on after a stop."""
    from wordsums.datasets import augment as building
    from wordsums.variants.llm.rephraser import ServerError

    try:
        with progress_bar("Making variants") as on_progress:
            summary = building.augment(
                source, output, k, seed=seed, kinds=kinds, rephraser=rephraser, on_progress=on_progress
            )
    except ServerError as error:
        raise ServerError(f"{error} {_RESUME}") from None
    except KeyboardInterrupt:
        typer.echo(f"Stopped before the end. {_RESUME}", err=True)
        raise
    by_kind = ", ".join(f"{count:,} {kind}" for kind, count in summary.rows.items())
    typer.echo(f"Wrote {summary.rows.total():,} rows to {output}: {by_kind}.", err=True)
    for reason, count in summary.unvaried.most_common():
        typer.echo(f"Seeds without variants, because {reason}: {count:,}", err=True)


def audit(
    source: Source,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help=f"List every fault here. {_FORMATS}")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Find labels that their texts do not support. No model is used."""
    from wordsums import files
    from wordsums.datasets import audit as auditing
    from wordsums.datasets import load
    from wordsums.datasets.records import to_record

    if output:
        files.output_dialect(output)
        files.check_output(output, [source, source.rpartition(":")[0] or source])
    problems = load(source)
    findings = auditing.audit(problems)
    if output:
        records = (to_record(f.problem) | {"fault": f.fault, "detail": f.detail} for f in findings)
        with files.atomic_output(output) as file:
            rows = ({name: record[name] for name in _FINDING_COLUMNS} for record in records)
            files.write_records(file, rows, files.output_dialect(output), _FINDING_COLUMNS)
        if str(output) == files.STANDARD_STREAM:
            return
    ids = {fault: [f.problem.id for f in findings if f.fault == fault] for fault in auditing.FAULTS}
    faulty = len({id(finding.problem) for finding in findings})
    if as_json:
        counts = {fault: len(names) for fault, names in ids.items()}
        return show_json({"rows": len(problems), "faulty_rows": faulty, "faults": counts, "ids": ids})
    table = [[fault, len(ids[fault]), ", ".join(ids[fault][:_MAX_EXAMPLES]), m] for fault, m in auditing.FAULTS.items()]
    show_table(["Fault", "Rows", "First ids", "Meaning"], table)
    typer.echo(f"\n{faulty:,} of {len(problems):,} rows have a fault.")
    if not any(problem.equation for problem in problems):
        typer.echo("The data set has no equations, so its answers could not be checked.")
