import re

import numpy as np
import pytest
from flask import render_template_string
from hypothesis import given
from hypothesis import strategies as st

from webapp.web.drawing import chart_geometry

VALUES = st.lists(st.integers(-(10**9), 10**9) | st.integers(-9999, 9999).map(lambda n: n / 1024))


@pytest.fixture
def draw(app):
    def render(call, **values):
        with app.test_request_context():
            source = '{% import "shared/charts.html" as charts %}{{ charts.' + call + " }}"
            return render_template_string(source, **values)

    return render


@given(VALUES)
def test_an_axis_holds_every_value_between_a_few_distinct_ticks(values):
    axis = chart_geometry.value_axis({"": values})
    assert all(0 <= axis.at(value) <= 100 for value in [0, *values])
    assert 2 <= len({text for _, text in axis.labels()}) == len(axis.ticks) <= 8


@given(VALUES.filter(len))
def test_bins_count_as_numpy_does(values):
    bins = chart_geometry.bin_values(values)
    assert list(bins.counts) == np.histogram(values, np.round(bins.edges, 10))[0].tolist()
    assert len(bins.counts) <= 16


def test_bars_are_as_long_as_their_values(draw):
    html = draw('bars("Title", ["a", "b", "c"], [10, 40, 0])')
    assert re.findall(r'<rect x="0.0%" width="([\d.]+)%"', html) == ["25.0", "100.0", "0"]


def test_a_line_puts_numbers_to_scale_and_lists_them(draw):
    html = draw('line("Title", [0, 1, 4], {"a": [0, 0.5, 1]}, format=".1%")')
    assert 'points="0.0,100.0 25.0,50.0 100.0,0.0 "' in html
    assert re.findall(r"<td>([^<]+)</td>", html) == ["0.0%", "50.0%", "100.0%"]


@pytest.mark.parametrize("values", [[], [0], [-3, 5], np.array([0.5, 2.0])])
@pytest.mark.parametrize(
    "call",
    [
        "bars(text, labels, values)",
        "grouped_bars(text, labels, {text: values, 'b': values})",
        "columns(text, labels, {text: values, 'b': values}, text, text)",
        "histogram(text, values, text, text)",
        "line(text, labels, {text: values, 'b': values}, text, text)",
    ],
)
def test_every_chart_takes_odd_data_and_keeps_text_as_text(draw, call, values):
    text = '<i>"x"'
    html = draw(call, text=text, labels=[text] * len(values), values=values)
    assert "&lt;i&gt;" in html
    assert "<i>" not in html
    assert not re.search(r'nan|(width|height)="-', html)
