"""Reading the review and the labs without a browser."""

import html
import re


def part_of(page, element_id):
    """The visible words from this element to the end of its section."""
    markup = re.search(rf'id="{element_id}"[^>]*>(.*?)</section>', page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]+>", "", markup)).split())
