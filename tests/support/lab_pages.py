"""Reading the review and the labs without a browser."""

import html
import re


def part_of(page, element_id):
    """The visible words from this element to the end of its section."""
    markup = re.search(rf'id="{element_id}"[^>]*>(.*?)</section>', page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]+>", "", markup)).split())


def link(page, element_id):
    return html.unescape(re.search(rf'id="{element_id}"[^>]*? href="([^"#]+)', page)[1])


def tabs_of(page):
    """The URL of each of a workbench's pages, by its name."""
    return {name: link(page, f"page-{name}") for name in re.findall(r'id="page-(\w+)"', page)}


def every_page(client, url, **options):
    """All of a workbench's pages as one text, as its tabs show them from this URL."""
    first = client.get(url, follow_redirects=True, **options)
    pages = [client.get(tab, **options) for tab in tabs_of(first.text).values()]
    assert {page.status_code for page in (first, *pages)} == {200}
    return "".join(page.text for page in pages)
