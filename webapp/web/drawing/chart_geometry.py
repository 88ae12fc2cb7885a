"""Computes the axes, bars, labels and histogram bins for `templates/shared/charts.html`.

Positions are percentages of the plot, so a chart fills any width while its text keeps its size.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Series = Mapping[str, Sequence[float]]

# About how many narrow characters of labels fit along the bottom of a plot on a phone.
AXIS_CHARACTERS = 36


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: tuple[float, ...] = ()

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        """Return how far down a vertical axis a value lies, as a percentage of the axis's length.

        SVG measures from the top, so the highest value is at 0 and the lowest at 100.
        """
        return round(100 - self.at(value), 2)

    def span(self, value: float) -> tuple[float, float]:
        """Return where a chart's bar from zero to `value` starts on this axis, and how long it is.

        Both are percentages of the axis's length, and the start is measured from the axis's low
        end.
        """
        start, end = sorted((self.at(0), self.at(value)))
        return start, round(end - start, 2)

    def labels(self, spec: str = "") -> list[tuple[float, str]]:
        """Return each tick's value and its text, with as few decimals as it needs.

        The texts are percentages if the format specification `spec` ends in "%".
        """
        scale, unit = (100, "%") if spec.endswith("%") else (1, "")
        return [(tick, _compact(tick * scale) + unit) for tick in self.ticks]

    def marks(self) -> list[tuple[float, str]]:
        """Return (position, label text) for each tick on this axis.

        A position is a percentage of the axis's length, measured from its low end.
        """
        return [(self.at(tick), text) for tick, text in self.labels()]


def number(value: float, spec: str = "") -> str:
    """Format a number with the Python format specification `spec`.

    Without a `spec`, a number between -100 and 100 gets at most three significant digits.
    Any other number is rounded to an integer and gets thousands separators.

    >>> number(1234567), number(0.012345), number(12.345), number(0.256, ".0%")
    ('1,234,567', '0.0123', '12.3', '26%')
    """
    if spec:
        return format(value, spec)
    return f"{round(value):,}" if value == round(value) or abs(value) >= 100 else f"{value:.3g}"


def interval(value: float, margin: float, spec: str = "") -> str:
    """Return the text for the error margin that is shown after `value`, such as "±1".

    If the margin would reach below 0, or above 100% for a percentage, return a range cut off at
    that bound instead. `spec` is a Python format specification for the numbers.

    >>> interval(4.5, 1), interval(4.5, 6.35, ".1f"), interval(0.5, 6.35, ".0%")
    ('±1', '(0.0–10.8)', '(0%–100%)')
    """
    low, high = value - margin, value + margin
    most = 1 if spec.endswith("%") else math.inf
    if value < 0 or (low >= 0 and high <= most):
        return f"±{number(margin, spec)}"
    return f"({number(max(low, 0), spec)}–{number(min(high, most), spec)})"


def bar_axis(series: Series, margins: Series | None = None) -> Axis:
    """Return a bar chart's value axis, which spans zero and every bar with its error bar.

    `series` maps the name of each data series to its values. `margins` maps the same names to the
    margin of error of each value.
    """
    ends = [0.0]
    for name, values in series.items():
        errors = (margins or {}).get(name) or [0.0] * len(values)
        ends += [v + math.copysign(e, v) for v, e in zip(values, errors, strict=True)]
    return Axis(min(ends), max(ends) if max(ends) > min(ends) else 1)


def value_axis(series: Series) -> Axis:
    """Return a chart axis that spans zero and all the data, with ticks at round numbers.

    `series` maps the name of each data series to its values.
    """
    values = [0, *(value for values in series.values() for value in values)]
    low, high = min(values), max(values)
    step = _round_step((high - low or 1) / 5, whole=_all_whole(values))
    first = math.floor(round(low / step, 9))
    last = max(math.ceil(round(high / step, 9)), first + 1)
    return Axis(first * step, last * step, tuple(i * step for i in range(first, last + 1)))


def range_axis(values: Sequence[float]) -> Axis:
    """Return an axis from the least of `values` to the greatest, with ticks at round numbers."""
    low, high = min(values, default=0), max(values, default=0)
    if low == high:
        return Axis(low - 1, high + 1, (low,))
    step = _round_step((high - low) / 6, whole=_all_whole(values))
    inside = range(math.ceil(round(low / step, 9)), math.floor(round(high / step, 9)) + 1)
    return Axis(low, high, tuple(i * step for i in inside))


def column_slots(categories: int, series: int) -> tuple[float, list[list[float]]]:
    """Lay out a grouped column chart with the given numbers of categories and data series.

    Return the width of one column, and the left edges as `lefts[series][category]`. All are
    percentages of the plot's width.
    """
    pitch = 100 / max(1, categories)
    width = 0.8 * pitch / max(1, series)
    lefts = [
        [round((category + 0.1) * pitch + index * width, 3) for category in range(categories)]
        for index in range(series)
    ]
    return round(width, 3), lefts


def column_labels(labels: Sequence[object]) -> list[tuple[float, str]]:
    """Choose which of a column chart's `labels` to show, so that they fit on a phone.

    `labels` has one item per column, and the chosen ones are about evenly spaced. Return
    (centre, text) for each, where the centre is a percentage of the plot's width.

    If at least two labels fit, the first and last columns are both labelled. The ends often
    matter most: the last column may stand for today, or for a score of 100%.

    >>> [text for _, text in column_labels([*(f"{n}–{n + 9}" for n in range(0, 100, 10)), "100"])]
    ['0–9', '30–39', '60–69', '100']
    """
    texts = [str(label) for label in labels]
    longest = max((sum(1 if c.isascii() else 2 for c in text) for text in texts), default=1)
    stride = max(1, math.ceil(len(texts) * (longest + 1) / AXIS_CHARACTERS))
    labelled = [*range(0, len(texts) - stride, stride), len(texts) - 1] if texts else []
    return [(round(100 * (i + 0.5) / len(texts), 2), texts[i]) for i in labelled]


def line_places(xs: Sequence[object]) -> tuple[list[float], list[tuple[float, str]]]:
    """Return (the position of each x value, the x-axis ticks) for a line chart.

    If all of `xs` are numbers, they are placed to scale. Otherwise they are spaced evenly.
    Each tick is (position, label text). Positions are percentages of the plot's width.
    """
    numbers = [x for x in xs if isinstance(x, int | float)]
    if len(numbers) < len(xs):
        return [round(100 * (i + 0.5) / len(xs), 2) for i in range(len(xs))], column_labels(xs)
    axis = range_axis(numbers)
    return [axis.at(x) for x in numbers], axis.marks()


@dataclass(frozen=True)
class Bins:
    edges: tuple[float, ...]  # bin i holds edges[i] <= value < edges[i + 1]
    counts: tuple[int, ...]
    labels: tuple[str, ...]


def bin_values(values: Sequence[float], most: int = 14) -> Bins:
    """Count `values` into histogram bins of equal width.

    The width is 1, 2 or 5 times a power of ten. `most` is a rough upper limit on the number
    of bins.

    >>> bin_values([3, 12, 14, 29], most=3)
    Bins(edges=(0, 10, 20, 30), counts=(1, 2, 1), labels=('0–9', '10–19', '20–29'))
    """
    if not len(values):
        return Bins((), (), ())
    whole = _all_whole(values)
    width = _round_step((max(values) - min(values) or 1) / most, whole)
    # Twelve digits, or 0.3 / 0.1 would fall into the bin below.
    indices = [math.floor(float(f"{value / width:.12g}")) for value in values]
    first = min(indices)
    counts = [0] * (max(indices) - first + 1)
    for index in indices:
        counts[index - first] += 1
    edges = tuple((first + i) * width for i in range(len(counts) + 1))
    ranges = ((low, low + width - whole) for low in edges[:-1])
    labels = ("–".join(dict.fromkeys(f"{end:,.10g}" for end in ends)) for ends in ranges)
    return Bins(edges, tuple(counts), tuple(labels))


def _all_whole(values: Iterable[float]) -> bool:
    return all(value == round(value) for value in values)


def _round_step(least: float, whole: bool) -> float:
    """Round `least` up to 1, 2 or 5 times a power of ten. With `whole`, return at least 1."""
    if whole and least <= 1:
        return 1
    power: float = 10 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


def _compact(value: float) -> str:
    for size, suffix in (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if abs(value) >= size and value % (size / 10) == 0:
            return f"{value / size:g}{suffix}"
    return f"{value:,.10g}"
