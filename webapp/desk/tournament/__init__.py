"""The rules of a live tournament: names, busts and places, built on `core.seating`."""
