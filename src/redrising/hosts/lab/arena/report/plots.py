"""Plots of estimates with their intervals, as SVG to put inside a page."""

import io
from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from redrising.hosts.lab.arena.estimates import Estimate
from redrising.hosts.lab.arena.figures import Style, percent
from redrising.i18n import Translator

# Apart in shape as well as in colour.
_COLOURS = ("#a3202b", "#1f6aa5", "#b47a00", "#2b7a5b", "#6d4aa0", "#444444")
_MARKERS = "osD^vP"
_WIDTH, _ROW_HEIGHT = 5.2, 0.24  # inches
_LONGEST_LABEL = 32


class Series(NamedTuple):
    name: str
    estimates: Sequence[Estimate]


class Panel(NamedTuple):
    """One measure of every row."""

    title: str
    style: Style
    series: Sequence[Series]
    reference: float | None = None  # a dashed line


def dot_plot(rows: Sequence[str], panels: Sequence[Panel], t: Translator) -> str:
    """A row for each label, and the panels side by side."""
    count = len(panels[0].series)
    height = 0.7 + _ROW_HEIGHT * (len(rows) * (1 + count) / 2 + (count if count > 1 else 0))
    figure = Figure((_WIDTH, height), layout="constrained")
    for axes, panel in zip(
        figure.subplots(1, len(panels), sharey=True, squeeze=False)[0], panels, strict=True
    ):
        _draw_panel(axes, panel, t)
        axes.set_yticks(range(len(rows)), [_shortened(row) for row in rows])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
    if count > 1:
        names = [_shortened(series.name) for series in panels[0].series]
        markers = [line for line in figure.axes[0].lines if line.get_marker() != "None"]
        figure.legend(markers, names, loc="outside lower center", frameon=False)
    return _svg(figure)


def _draw_panel(axes: Axes, panel: Panel, t: Translator) -> None:
    count = len(panel.series)
    for index, series in enumerate(panel.series):
        shift = (index - (count - 1) / 2) * 0.7 / count
        axes.errorbar(
            [estimate.value for estimate in series.estimates],
            [row + shift for row in range(len(series.estimates))],
            xerr=_whiskers(series.estimates),
            fmt=_MARKERS[index],
            color=_COLOURS[index],
            markersize=4.5,
            linewidth=1.3,
        )
    if panel.reference is not None:
        axes.axvline(panel.reference, color="#555555", linestyle="--", linewidth=0.9)
    axes.set_title(panel.title, fontsize="medium")
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_ticks(panel.style, t))
    axes.tick_params(axis="x", labeltop=len(panel.series[0].estimates) > 20)
    _lighten(axes)


def length_plot(shares: dict[int, Estimate], t: Translator) -> str:
    figure = Figure((_WIDTH, 2.8), layout="constrained")
    axes = figure.subplots()
    heights = [share.value for share in shares.values()]
    whiskers = _whiskers(list(shares.values()))
    axes.bar(list(shares), heights, yerr=whiskers, color="#d79aa0", ecolor=_COLOURS[0])
    axes.set_xlabel(t("simulate.report.rounds"))
    axes.set_ylabel(t("simulate.report.share_of_games"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(_ticks(percent, t))
    _lighten(axes)
    return _svg(figure)


def _shortened(label: str) -> str:
    """A user's bot may have any name; its end tells the most, and the table has all of it."""
    return label if len(label) <= _LONGEST_LABEL else f"…{label[-_LONGEST_LABEL:]}"


def _whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    """An unbounded interval gets no whisker; its table says "?"."""
    below = [value - low if isfinite(low) else 0 for value, low, _ in estimates]
    above = [high - value if isfinite(high) else 0 for value, _, high in estimates]
    return [below, above]


def _ticks(style: Style, t: Translator) -> FuncFormatter:
    zero = f"{t('simulate.decimal_mark')}0"
    return FuncFormatter(lambda value, _: style(value, t).replace(zero, ""))


def _lighten(axes: Axes) -> None:
    axes.set_axisbelow(True)
    axes.grid(color="#ebe7e2")
    axes.spines[["top", "right", "left"]].set_visible(False)


def _svg(figure: Figure) -> str:
    drawn = io.StringIO()
    # Text stays text, so that the browser can find a card; the salt keeps reports comparable.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "redrising"}):
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(drawn, format="svg", metadata=unsigned)
    svg = drawn.getvalue()
    return svg[svg.index("<svg") :]
