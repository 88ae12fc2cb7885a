import pytest

from webapp.game.words import Words, reword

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


def test_a_word_that_is_not_given_stays_and_none_is_replaced_twice():
    words = Words(main="Sub", sub="Main", special_plural="Left over")
    assert reword("Main, Sub, Specials, a weapon", words) == "Sub, Main, Specials, a weapon"
