"""MMTM's figure 3: accuracy against width, for each kind of embedding and each depth. Needs the `plots` extra."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from matplotlib.figure import Figure

from wordsums.errors import UsageError
from wordsums.reproduction.summary import EARLIER, Line

_COLOURS = {"(S)": "#c2410c", "(R)": "#1f5fa8"}
_STYLES = {"1L": "-", "2L": "--"}


def sweep_figure(found: Sequence[Line]) -> Figure:
    """A curve for each series of the sweep, from each row's fullest run. Results of 0.1.0 never join later ones."""
    run = [line for line in found if line.results]
    if not run:
        raise UsageError("No row of the sweep has a result to plot.")
    run = [line for line in run if not line.is_earlier] or run
    series: defaultdict[str, dict[int, Line]] = defaultdict(dict)
    for line in sorted(run, key=Line.share):
        name, _, width = line.row.label.partition(", ")
        series[name][int(width)] = line

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, lines in sorted(series.items()):
        kind, layers = name.split()
        widths = sorted(lines)
        scores = [fmean(lines[width].scores()) for width in widths]
        fills = [_COLOURS[kind] if lines[width].is_finished() else "white" for width in widths]
        axes.plot(widths, scores, _STYLES[layers], color=_COLOURS[kind], label=f"MMTM {name}")
        axes.scatter(widths, scores, c=fills, edgecolors=_COLOURS[kind], zorder=3)
    ticks = sorted({width for lines in series.values() for width in lines})
    axes.set_xscale("log")
    axes.set_xticks(ticks, list(map(str, ticks)))
    axes.minorticks_off()
    axes.set(xlabel="width (a hollow point is a run that was cut short)", ylabel="value accuracy on SVAMP, %")
    axes.set(ylim=(0, None), title="MMTM's figure 3, as we measure it" + (f" ({EARLIER})" if run[0].is_earlier else ""))
    axes.grid(visible=True, alpha=0.3)
    axes.legend(loc="lower right", ncols=2)
    return figure
