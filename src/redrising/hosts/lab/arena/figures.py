"""Numbers as each language writes them."""

from collections.abc import Callable
from math import isfinite

from redrising.hosts.lab.arena.estimates import Estimate
from redrising.i18n import Translator

Style = Callable[[float, Translator], str]


def number(value: float, t: Translator) -> str:
    return f"{value:z.1f}".replace(".", t("simulate.decimal_mark")).replace("-", "−")


def whole(value: float, t: Translator) -> str:
    return f"{value:z.0f}".replace("-", "−")


def percent(rate: float, t: Translator) -> str:
    return f"{number(100 * rate, t)}%"


def interval(estimate: Estimate, style: Style, t: Translator) -> str:
    if not isfinite(estimate.low):
        return "?"
    return f"{style(estimate.low, t)} – {style(estimate.high, t)}"
