"""Axes that several figures share."""

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter


def count_logarithmically(axes: Axes) -> None:
    """Up the side, in plain numbers such as 50 and 200."""
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    subs = range(1, 10) if high < 5 * low else (1, 2, 5) if high < 1000 * low else (1,)
    axes.yaxis.set(
        major_locator=LogLocator(subs=list(subs)),
        major_formatter=StrMethodFormatter("{x:,.0f}"),
        minor_formatter=NullFormatter(),
    )
