"""An evaluation as one self-contained HTML page. Needs the `plots` extra."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from matplotlib.figure import Figure

from wordsums.datasets.keys import key_text
from wordsums.evaluation import summary
from wordsums.evaluation.plots import confidence_figure, rates_figure
from wordsums.evaluation.predictions import Prediction
from wordsums.expression import format_equation

_MOST_BARS = 40


def render_report(scores: Mapping[str, Any], predictions: Sequence[Prediction]) -> str:
    """The page: figures, plots, and every error, those that were `solved` first and then the most confident."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"equation": format_equation, "key": key_text, "said": _said}
    page = environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    cohorts = [
        (summary.rates_table(title, rates), _picture(rates_figure(rates)) if len(rates) <= _MOST_BARS else None)
        for key, title in summary.COHORTS.items()
        if (rates := scores[key])
    ]
    return page.render(
        scores=scores,
        warning=summary.overlap_warning(scores),
        headline=summary.headline_table(scores),
        notes=summary.notes(scores),
        confidence=_picture(confidence_figure(scores)) if scores["reliability"] else None,
        cohorts=cohorts,
        probes=summary.probes_table(scores["probes"]) if "probes" in scores else None,
        errors=sorted(
            (p for p in predictions if not p.is_right), key=lambda p: (not p.is_solved, -(p.confidence or 0))
        ),
    )


def _said(prediction: Prediction) -> str:
    if prediction.parts:
        return "; ".join(map(_said, prediction.parts))
    answer = prediction.result.shown if prediction.result else ""
    return (f"({prediction.option}) {answer}" if prediction.option else answer) or "no answer"


def _picture(figure: Figure) -> str:
    drawing = BytesIO()
    figure.savefig(drawing, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(drawing.getvalue()).decode()}"
