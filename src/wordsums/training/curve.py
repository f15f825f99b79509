"""The validation curve as a picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from wordsums.training.validation import VALUE_ACCURACY


def plot_curve(history: list[dict[str, float]], title: str, path: Path) -> None:
    """Draw loss and accuracy against the samples seen."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    figure.suptitle(title)
    losses, accuracy = figure.subplots(1, 2)
    curves = [(losses, "training_loss"), (losses, "validation_loss"), (accuracy, "validation_accuracy")]
    if any(VALUE_ACCURACY in record for record in history):
        curves.append((accuracy, VALUE_ACCURACY))
    for axes, key in curves:
        points = [(record["samples"], record[key]) for record in history if key in record]
        axes.plot([x for x, _ in points], [y for _, y in points], marker="o", label=key.replace("_", " "))
        axes.set_xlabel("samples seen")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(visible=True, alpha=0.3)
        axes.legend()
    losses.set(ylabel="loss of the first decoder", ylim=(0, None))
    accuracy.set(ylabel="rows right, %", ylim=(0, 100))
    figure.savefig(path, dpi=120)
