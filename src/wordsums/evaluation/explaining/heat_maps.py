"""Attention as a picture. Needs the `plots` extra."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from wordsums.evaluation.explaining.explanations import Explanation

_COLOURS = "Blues"
_INCHES_A_WORD = 0.2
_PANEL_WIDTH = 4.2


def attention_figure(explanations: Sequence[Explanation]) -> Figure:
    """A panel for each model, side by side: the words down, and the symbols across."""
    words = max(len(one.attention.words) if one.attention else 0 for one in explanations)
    size = (1 + _PANEL_WIDTH * len(explanations), 2 + _INCHES_A_WORD * words)
    figure = Figure(figsize=size, layout="constrained")
    panels = figure.subplots(1, len(explanations), squeeze=False)[0]
    for axes, explanation in zip(panels, explanations, strict=True):
        _draw(axes, explanation)
    label = "attention, as a share of the symbol's most"
    figure.colorbar(ScalarMappable(cmap=_COLOURS), ax=list(panels), label=label, aspect=40)
    return figure


def _draw(axes: Axes, explanation: Explanation) -> None:
    title = [explanation.model[-40:], *textwrap.wrap(explanation.outcome, 44)]
    axes.set_title("\n".join(title), fontsize="medium", parse_math=False)
    if (attention := explanation.attention) is None:
        axes.set_axis_off()
        return
    axes.imshow(attention.shades.T, cmap=_COLOURS, vmin=0, vmax=1, aspect="auto")
    axes.set_yticks(range(len(attention.words)), [word[:20] for word in attention.words], parse_math=False)
    axes.set_xticks(range(len(attention.symbols)), [symbol[:8] for symbol in attention.symbols], parse_math=False)
    axes.tick_params(top=True, labeltop=True, bottom=False, labelbottom=False, length=0)
