"""A roster on another theme, and pictures for it."""

import io

from PIL import Image

ANIMALS = """Animal,Habitat,Diet,Continent
Lion,Savanna,Carnivore,Africa
Zebra,Savanna,Herbivore,Africa
Giraffe,Savanna,Herbivore,Africa
Gorilla,Forest,Herbivore,Africa
Fennec,Desert,Omnivore,Africa
Tiger,Forest,Carnivore,Asia
Giant Panda,Forest,Herbivore,Asia
Camel,Desert,Herbivore,Asia
Snow Leopard,Mountain,Carnivore,Asia
Yak,Mountain,Herbivore,Asia
Wolf,Forest,Carnivore,Europe
Ibex,Mountain,Herbivore,Europe
Badger,Forest,Omnivore,Europe
Otter,River,Carnivore,Europe
Beaver,River,Herbivore,America
Raccoon,Forest,Omnivore,America
Condor,Mountain,Carnivore,America
Coyote,Desert,Omnivore,America
Platypus,River,Carnivore,Oceania
Emu,Savanna,Omnivore,Oceania
Koala,Forest,Herbivore,Oceania
Dingo,Desert,Carnivore,Oceania
"""
JAPANESE_WORDS = {
    "word_card_ja": "動物",
    "word_main_ja": "生息地",
    "word_sub_ja": "食性",
    "word_special_ja": "大陸",
}


def picture_file(name, colour="orange"):
    """As Flask's test client takes it."""
    file = io.BytesIO()
    Image.new("RGB", (24, 24), colour).save(file, "PNG")
    return io.BytesIO(file.getvalue()), name
