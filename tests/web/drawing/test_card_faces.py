"""The shipped names fit a card's face, in the shapes that boards give their cards."""

import pytest

from tests.support.rosters import seed_graph
from webapp.web.drawing.faces import card_face

SHAPES = [(72, 50), (82, 82), (98, 64), (138, 164), (170, 58), (170, 90), (204, 122), (204, 213)]

FIND_MISFITS = r"""async ([faces, shapes]) => {
  const main = document.querySelector("main");
  main.innerHTML = faces.map((face) => `<span class="card-preview">${face}</span>`).join("");
  const misfits = new Set();
  for (const [width, height] of shapes) {
    const size = `width:${width}px;height:${height}px;min-height:0`;
    for (const card of main.children) card.style.cssText = size;
    main.offsetHeight; // a layout starts the fonts loading
    await document.fonts.ready;
    for (const label of main.querySelectorAll(".face-name, .face-label, .face-short")) {
      if (getComputedStyle(label).clipPath !== "none") continue; // for screen readers only
      if (!label.checkVisibility()) continue;
      const cut = label.scrollWidth > label.clientWidth
        || label.scrollHeight > label.clientHeight + 3;
      const texts = [...label.childNodes].filter((node) => node instanceof Text);
      const split = texts.some((text) => [...text.data.matchAll(/[^\s・/-]+/g)].some((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const boxes = [...range.getClientRects()];
        return boxes.at(-1).top - boxes[0].top > 5;
      }));
      if (cut || split) misfits.add(`${width}x${height} ${label.textContent}`);
    }
  }
  return [...misfits];
}"""


def hardest_cards(attribute):
    """The cards with the longest names, and enough others to show every part."""
    cards = [card for number in "123" for card in seed_graph(f"splatoon{number}").cards]
    cards.sort(key=lambda card: -len(getattr(card.weapon, attribute)))
    by_part = {part.name: card for card in reversed(cards) for part in card.parts.values()}
    return cards[:20] + list(by_part.values())


@pytest.mark.parametrize(("locale", "attribute"), [("en", "name"), ("ja", "name_ja")])
def test_no_name_is_cut_off_or_broken_in_mid_word(app, new_page, locale, attribute):
    with app.test_request_context(headers={"Accept-Language": locale}):
        faces = {str(card_face(card)) for card in hardest_cards(attribute)}
    page = new_page(locale=locale)
    page.goto("/labs")
    assert page.evaluate(FIND_MISFITS, [sorted(faces), SHAPES]) == []
