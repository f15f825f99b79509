"""`wordsums train`, `resume`, `export` and `calibrate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from wordsums.training.recipe import Recipe

Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.", show_default=False)]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A model folder.", show_default=False)]


def train(
    recipe: Annotated[str, typer.Argument(help="A recipe's name (starter, fine-tune, mmtm...), or a TOML file.")],
    output: Output,
    data: Annotated[
        str | None, typer.Option(metavar="FILE", help="Your problems, for a recipe that takes them.")
    ] = None,
    samples: Annotated[int | None, typer.Option(min=1, help="Scale the stages to this many samples in all.")] = None,
    minutes: Annotated[float | None, typer.Option(help="Shrink the stages to fit this many minutes.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="In place of the recipe's seed.")] = None,
    training: Annotated[str | None, typer.Option(metavar="DATASET", help="Train on this, not on its own data.")] = None,
    validation: Annotated[str | None, typer.Option(metavar="DATASET", help="Validate on this instead.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a key, as in decoder.width=128.")
    ] = None,
) -> None:
    """Train a model. Run the same command again to resume."""
    from wordsums.training.recipe import adapt, load_recipe, parse_override

    plan = load_recipe(recipe, dict(map(parse_override, settings or ())))
    plan = adapt(plan, data=data, training=training, validation=validation, samples=samples, minutes=minutes, seed=seed)
    _run(plan, output)


def resume(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.", show_default=False)]) -> None:
    """Go on with an unfinished run, by the recipe that it began with."""
    from wordsums.training.checkpoint import stored_recipe

    _run(stored_recipe(folder), folder)


def _run(plan: "Recipe", output: Path) -> None:
    from wordsums.cli.progress import progress_bar
    from wordsums.training import loop

    with progress_bar("Training") as advance_to:
        loop.train(plan, output, lambda progress: advance_to(progress.samples, progress.total))
    typer.echo(f"Trained {output}. Use it with --model.")


def export(source: Folder, output: Output) -> None:
    """Write a trained model as int8 ONNX, which runs without torch."""
    from wordsums.training.export import graphs

    graphs.export(source, output)
    megabytes = sum(path.stat().st_size for path in output.iterdir()) / 1e6
    typer.echo(f"Exported {output} ({megabytes:.0f} MB). Calibrate it so that its answers can be solved.")


def calibrate(
    folder: Folder,
    data: Annotated[str, typer.Option(metavar="DATASET", help="Problems that it did not train on.")] = "calibration",
    precision: Annotated[float, typer.Option(min=0.5, max=1, help="How often solved must be right on them.")] = 0.985,
    voting_rows: Annotated[int, typer.Option(min=0, help="How many of them fit the confidence after a vote.")] = 200,
    variants: Annotated[
        int | None, typer.Option(min=0, max=100, metavar="K", help="How many vote by default on an unsure answer.")
    ] = None,
) -> None:
    """Fit a model's confidence, and its threshold for solved."""
    from wordsums.datasets import load
    from wordsums.solving import calibration

    fitted = calibration.calibrate(
        folder, load(data), name=Path(data).name, precision=precision, voting_rows=voting_rows, variants=variants
    )
    typer.echo(f"Calibrated {folder} on {fitted.fitted_on}.")
