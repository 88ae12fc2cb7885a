import pytest

from webapp.game.words import AS_TYPED, Words, reword

ZOO = Words(
    card="Animal",
    card_ja="動物",
    main="Home Range",
    sub="DNA",
    special="Genus",
    special_plural="Genera",
)


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        (
            "A weapon has a main, a sub or a special.",
            "An animal has a home range, a DNA or a genus.",
        ),
        ("Weapons, Mains, Specials", "Animals, Home Ranges, Genera"),
        ("%(weapons)s weapons. Main: %(main)s", "%(weapons)s animals. Home Range: %(main)s"),
        ("the main’s mark", "the home range’s mark"),
        ("Submit the remaining subtotal, especially", "Submit the remaining subtotal, especially"),
        ("ブキのメイン・サブとドメイン", "動物のHome Range・DNAとドメイン"),
    ],
)
def test_a_message_takes_the_rosters_words(message, reworded):
    assert reword(message, ZOO) == reworded


@pytest.mark.parametrize("phrase", ["an hour", "a unit", "an uncle", "a euro", "an NPC", "a year"])
def test_the_article_follows_the_sound(phrase):
    assert reword("a sub", Words(sub=phrase.split()[1])) == phrase


@pytest.mark.parametrize("phrase", ["an F1 car", "a Ph.D.", "an iPhone", "an R2D2", "a U.S. state"])
def test_capitals_that_do_not_just_start_a_word_stay(phrase):
    word = phrase.partition(" ")[2].replace("car", "Car")
    assert reword("Sub: a sub", Words(sub=word)) == f"{word}: {phrase}"


def test_words_can_stay_as_typed():
    words = Words(card="Pokémon", card_plural="Pokémon", sub="type", capitals=AS_TYPED)
    assert reword("Sub: two weapons, a sub", words) == "Type: two Pokémon, a type"


@pytest.mark.parametrize(
    ("words", "reworded"),
    [
        (ZOO, "Category 分類 Combinations, a combination"),
        (Words(card="Product", sub="Category"), "Group 分類 Combinations, a combination"),
        (Words(sub="Gadget"), "Class ブキ種 Kits, a kit"),
    ],
)
def test_other_cards_have_no_kits_or_weapon_classes(words, reworded):
    assert reword("Class ブキ種 Kits, a kit", words) == reworded


def test_a_word_that_is_not_given_stays_and_none_is_replaced_twice():
    words = Words(main="Sub", sub="Main", special_plural="Left over")
    assert reword("Main, Sub, Specials, a weapon", words) == "Sub, Main, Specials, a weapon"
