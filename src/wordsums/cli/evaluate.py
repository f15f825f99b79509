"""`wordsums evaluate` and `wordsums compare`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from wordsums.cli import llm, options
from wordsums.cli.progress import progress_bar
from wordsums.cli.showing import show_json
from wordsums.cli.tables import show_table
from wordsums.errors import FileError, UsageError, require_extra

_SAVED = Path("runs", "predictions")
_SIGNIFICANT = 0.05


def _file(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help)


@llm.with_options
def evaluate(
    dataset: Annotated[str | None, typer.Argument(help="A name, NAME:SPLIT, or a file.", show_default=False)] = None,
    model: options.Model = None,
    as_json: options.AsJson = False,
    variants: options.Variants = None,
    stored_variants: Annotated[
        bool, typer.Option("--stored-variants", help="Let the set's own variants vote; at most K, with --variants.")
    ] = False,
    rule: options.VotingRule = None,
    threshold: options.Threshold = None,
    checks: options.Checks = False,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N rows.")] = None,
    workers: Annotated[int, typer.Option(metavar="N", min=1, help="Solve in N processes.")] = 1,
    output: Annotated[Path | None, _file(f"Save the predictions here, not under {_SAVED}.")] = None,
    predictions: Annotated[Path | None, _file("Score these predictions, and run no model.")] = None,
    report: Annotated[Path | None, _file("Write an HTML report, with plots and every error.")] = None,
    plot: Annotated[Path | None, _file("Plot precision against coverage, and calibration: PNG, SVG or PDF.")] = None,
    probes: Annotated[bool, typer.Option("--probes", help="Test robustness to seven kinds of change.")] = False,
    rephraser: llm.Rephraser | None = None,
) -> None:
    """Measure a model, or a file of predictions, on labelled problems."""
    from wordsums.cli.scores import save_results, show_scores
    from wordsums.datasets import load
    from wordsums.evaluation import read_predictions, score

    settings: dict[str, Any] = {"model": model, "variants": variants, "rule": rule, "threshold": threshold}
    settings |= {"llm-model": rephraser.chat.model if rephraser else None, "checks": "on" if checks else None}
    _check_source(dataset, predictions, probes, settings | {"stored-variants": stored_variants or None})
    _check_outputs([path for path in (dataset, predictions) if path], output, report, plot)
    problems = load(dataset) if dataset else None
    if predictions:
        made = read_predictions(predictions, problems and problems[:limit])[:limit]
        scores = score(made) | {"settings": {"predictions": str(predictions)}}
    else:
        from wordsums.evaluation import running
        from wordsums.solving.solver import Solver

        solver = Solver(model, threshold=threshold, rule=rule, rephraser=rephraser, checks=checks)
        output = output or _default_output(dataset or "probes", model, stored_variants, settings | {"limit": limit})
        with progress_bar("Solving") as on_progress:
            evaluation = running.evaluate(
                solver,
                problems,
                limit=limit,
                variants=variants,
                use_stored_variants=stored_variants,
                probes=probes,
                workers=workers,
                on_progress=on_progress,
            )
        made, scores = evaluation.predictions, evaluation.scores
        if rephraser:
            scores["settings"]["llm_model"] = rephraser.chat.model
    scores = {"dataset": dataset or str(predictions or "probes"), **scores, "saved_to": output and str(output)}
    save_results(scores, made, output, report, plot)
    show_scores(scores, as_json, only_probes=not dataset and not predictions)


def compare(
    a: Annotated[Path, typer.Argument(metavar="A", help="Predictions that evaluate saved.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="Others, on the same problems.")],
    as_json: options.AsJson = False,
) -> None:
    """Test whether two sets of predictions differ in accuracy."""
    from wordsums import evaluation
    from wordsums.evaluation.summary import rates_table

    result = evaluation.compare(evaluation.read_predictions(a), evaluation.read_predictions(b))
    if as_json:
        return show_json(result)
    header, *rows = rates_table("Value accuracy", {f"A: {a}": result["a"], f"B: {b}": result["b"]})
    show_table(header, rows)
    typer.echo()
    for name in "AB":
        right, wrong = (result[f"{name.lower()}_solved"][f"solved_and_{end}"]["count"] for end in ("right", "wrong"))
        typer.echo(f"{name}: solved and right {right:,}, solved and wrong {wrong:,}.")
    verdict = "The difference is" + ("" if result["p_value"] < _SIGNIFICANT else " not") + " significant at 5%"
    typer.echo(
        "\nBoth right: {both_right:,}. Only A: {only_a:,}. Only B: {only_b:,}. Both wrong: {both_wrong:,}.\n"
        "B - A: {difference:+.1f} points (95% interval {interval[0]:+.1f} to {interval[1]:+.1f}).\n"
        "{verdict} (McNemar's exact test, p = {p_value:.3g}).".format(verdict=verdict, **result)
    )


def _check_source(dataset: str | None, predictions: Path | None, probes: bool, settings: dict[str, Any]) -> None:
    given = [name for name, value in (settings | {"probes": probes or None}).items() if value is not None]
    if predictions and given:
        raise UsageError(f"--{given[0]} needs a model to run, so it cannot go with --predictions.")
    if not (dataset or predictions or probes):
        raise UsageError("Name a data set or a file to evaluate on. `wordsums data list` shows the names.")


def _check_outputs(inputs: list[Any], output: Path | None, report: Path | None, plot: Path | None) -> None:
    """Fail before the problems are solved, not after."""
    from wordsums.files import check_output

    if report or plot:
        require_extra("plots", "matplotlib")
    for path, suffixes in ((output, [".jsonl"]), (report, [".html", ".htm"]), (plot, [".png", ".svg", ".pdf"])):
        if path and path.suffix.lower() not in suffixes:
            raise UsageError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}.")
        if path:
            check_output(path, [*inputs, *(str(source).rpartition(":")[0] for source in inputs)])


def _default_output(dataset: str, model: Path | None, stored_variants: bool, settings: dict[str, Any]) -> Path:
    """A name that tells apart runs with different settings."""
    parts = [Path(dataset).name, model.resolve().name if model else "shipped"]
    if stored_variants:
        parts.append("stored")
    parts += [f"{name}-{value}" for name, value in settings.items() if value is not None and name != "model"]
    try:
        _SAVED.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make {_SAVED} ({error.strerror}). Choose another place with --output.") from None
    return _SAVED / ("_".join(re.sub(r"[^\w.-]", "-", part)[:50] for part in parts) + ".jsonl")
