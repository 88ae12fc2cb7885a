import re

import segno
from flask import render_template_string


def test_the_macro_draws_exactly_the_dark_modules_inside_a_margin(app):
    url = "https://example.org/games/join/ABCD-2345"
    with app.test_request_context():
        page = '{% from "shared/qr.html" import qr_code %}{{ qr_code(url, "<Join>") }}'
        svg = render_template_string(page, url=url)
    drawn = {
        (int(x) + step, int(y))
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", svg)
        for step in range(int(length))
    }
    rows = list(segno.make_qr(url, error="m").matrix_iter(border=4))
    assert drawn == {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}
    assert f'viewBox="0 0 {len(rows)} {len(rows)}"' in svg
    assert "&lt;Join&gt;" in svg
    assert "style" not in svg  # the Content-Security-Policy allows no inline style
