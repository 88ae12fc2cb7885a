"""A live tournament as its director sees it: names, busts and places, on top of `core.seating`."""
