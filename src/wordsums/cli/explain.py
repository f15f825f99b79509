"""`wordsums explain`."""

from pathlib import Path
from typing import Annotated

import typer

from wordsums.cli import options
from wordsums.cli.plotting import check_plot
from wordsums.errors import UsageError

_MODEL = "A model folder, or `shipped`. Give it twice to set two models side by side."
_DATASET = "Count what each of two models gets right and wrong here: a name, NAME:SPLIT, or a file."
_TOP_HEADS = "Average only the N heads that attend most to each word. The thesis shows 3."


def explain(
    text: Annotated[str | None, typer.Argument(help="The problem, in quotes.", show_default=False)] = None,
    model: Annotated[list[str] | None, typer.Option(metavar="DIR", help=_MODEL)] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the heat map: PNG, SVG or PDF.")] = None,
    dataset: Annotated[str | None, typer.Option(metavar="NAME", help=_DATASET)] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the set's first N rows.")] = None,
    examples: Annotated[int, typer.Option(metavar="N", min=0, help="Explain N of the set's rows in each class.")] = 1,
    top_heads: Annotated[int | None, typer.Option(metavar="N", min=1, help=_TOP_HEADS)] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show which words a model attends to, or where two models differ."""
    names = model or ["shipped"]
    if (text is None) == (dataset is None):
        raise UsageError("Give either a problem in quotes, or a data set with --dataset.")
    if len(names) > 2 or (dataset is not None and len(names) < 2):
        raise UsageError("Two models are compared: give --model twice, as in --model shipped --model DIR.")
    if dataset is None and limit:
        raise UsageError("--limit needs --dataset.")
    if plot and dataset is not None:
        raise UsageError("--plot draws one problem, so it cannot go with --dataset.")
    if plot:
        check_plot(plot)

    from wordsums.cli import attention as explaining

    if dataset is None:
        explaining.explain_problem(text or "", names, plot, top_heads, as_json)
    else:
        explaining.explain_dataset(dataset, names, limit, examples, top_heads, as_json)
