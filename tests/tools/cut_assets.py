"""Cut the glyph sprite and the fonts down to what the pages use.

Run it after adding a glyph or Japanese text. It needs `fonttools` and `brotli`, and a folder
where `npm install @iconify-json/game-icons@1.2.4 @fontsource/m-plus-rounded-1c` was run:

    python -m tests.tools.cut_assets FOLDER/node_modules
"""

import json
import sys
import tempfile
from pathlib import Path

from fontTools import subset

from webapp import paths
from webapp.app import create_app
from webapp.game.appearance.looks import GLYPHS
from webapp.settings import Settings
from webapp.startup import open_site

# No ellipsis: this font draws it at mid-height, as Japanese does.
LATIN = {chr(code) for code in (*range(0x20, 0x7F), *range(0xA0, 0x100))} | set("–—‘’“”−•")
KANA = {chr(code) for code in (*range(0x3041, 0x3094), *range(0x30A1, 0x30F7))} | set("、。・ー")
DATES = set("年月日")  # Babel writes these, so no catalogue holds them
# An English page loads only the language switch's file, and the board only that and the next.
SWITCH = set("日本語")
BOARD_TEXT = ["splatoon*.csv", "*/ja/play-board.po"]


def cut_sprite(modules):
    icons = json.loads((modules / "@iconify-json/game-icons/icons.json").read_text())["icons"]
    symbols = "".join(
        f'<symbol id="{name}" viewBox="0 0 512 512">{icons[name]["body"]}</symbol>\n'
        for name in GLYPHS
    )
    sprite = f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}</svg>\n'
    (paths.STATIC / "vendor/game-icons-1.2.4/glyphs.svg").write_text(sprite)


def japanese_in(*patterns):
    files = (path for pattern in patterns for path in paths.DATA.glob(pattern))
    return {c for path in files for c in path.read_text(encoding="utf-8") if ord(c) >= 0x3000}


def japanese_at_home():
    """What the first page borrows from other catalogues, whose errors it does not need."""
    with tempfile.TemporaryDirectory() as home:
        site = open_site(Settings(Path(home)))
        page = create_app(site).test_client().get("/", headers={"Accept-Language": "ja"})
        site.database.close()
    return {character for character in page.text if ord(character) >= 0x3000}


def cut_font(modules, script, weight, name, characters):
    source = f"@fontsource/m-plus-rounded-1c/files/m-plus-rounded-1c-{script}-{weight}-normal.woff2"
    options = subset.Options(flavor="woff2", hinting=False, layout_features=["kern"])
    font = subset.load_font(modules / source, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    subset.save_font(font, paths.STATIC / f"shared/fonts/{name}-{weight}.woff2", options)
    runs = []
    for code in sorted(font.getBestCmap()):
        if runs and runs[-1][1] == code - 1:
            runs[-1][1] = code
        else:
            runs.append([code, code])
    ranges = ",".join(f"U+{a:X}" if a == b else f"U+{a:X}-{b:X}" for a, b in runs)
    return (
        f'@font-face {{ font-family: "Rounded"; font-weight: {weight}; font-display: swap; '
        f'src: url("{name}-{weight}.woff2"); unicode-range: {ranges}; }}\n'
    )


def cut_fonts(modules):
    board = (KANA | DATES | japanese_in(*BOARD_TEXT) | japanese_at_home()) - SWITCH
    rest = japanese_in("locale/ja/*.po") - board - SWITCH
    cuts = {"latin": LATIN, "switch": SWITCH, "board": board, "rest": rest}
    rules = [
        cut_font(modules, "latin" if name == "latin" else "japanese", weight, name, characters)
        for weight in (500, 800)
        for name, characters in cuts.items()
        if characters
    ]
    header = "/* M PLUS Rounded 1c (see LICENSE). Written by tests/tools/cut_assets.py. */\n"
    (paths.STATIC / "shared/fonts/fonts.css").write_text(header + "".join(rules))


if __name__ == "__main__":
    cut_sprite(Path(sys.argv[1]))
    cut_fonts(Path(sys.argv[1]))
