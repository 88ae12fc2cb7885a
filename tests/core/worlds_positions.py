"""Positions from the middle of real games, as a bot meets them: totals and voids."""

import numpy as np


def trick_position(luck, players, suits, by_suit=False):
    """What the first player knows of the others' hands, after some tricks of random legal play."""
    deck = [(suit, value) for suit in range(suits) for value in range(13)]
    luck.shuffle(deck)
    size = len(deck) // players
    hands = [deck[start * size :][:size] for start in range(players)]
    voids, leader = set(), 0
    for _ in range(luck.randint(size // 4, 2 * size // 3)):
        trick = []
        for player in [*range(leader, players), *range(leader)]:
            following = [card for card in hands[player] if trick and card[0] == trick[0][0][0]]
            if trick and not following:
                voids.add((player, trick[0][0][0]))
            card = luck.choice(following or hands[player])
            hands[player].remove(card)
            trick.append((card, player))
        leader = max(play for play in trick if play[0][0] == trick[0][0][0])[1]
    hidden = [suit for hand in hands[1:] for suit, _ in hand]
    columns = range(suits) if by_suit else sorted(hidden)
    cols = [hidden.count(suit) if by_suit else 1 for suit in columns]
    upper = [
        [0 if (player, suit) in voids else cards for suit, cards in zip(columns, cols, strict=True)]
        for player in range(1, players)
    ]
    return [len(hand) for hand in hands[1:]], cols, None, upper


def dalmuti_position(luck, players):
    """A third or more of the deck is left, and half of each hand's empty ranks are known voids."""
    deck = [rank for rank, cards in enumerate([*range(1, 13), 2]) for _ in range(cards)]
    luck.shuffle(deck)
    held = np.zeros((players, 13), dtype=int)
    for place in luck.sample(range(len(deck)), luck.randint(27, len(deck))):
        held[place % players, deck[place]] += 1
    held = held[1:]
    upper = np.tile(held.sum(axis=0), (len(held), 1))
    for hand, cards in enumerate(held):
        empty = np.flatnonzero(cards == 0).tolist()
        upper[hand, luck.sample(empty, len(empty) // 2)] = 0
    return held.sum(axis=1).tolist(), held.sum(axis=0).tolist(), None, upper.tolist()


KINDS = {
    "Hearts, by suit": lambda luck: trick_position(luck, 4, 4, by_suit=True),
    "Hearts, a column per card": lambda luck: trick_position(luck, 4, 4),
    "Seven-player trick game, a column per card": lambda luck: trick_position(luck, 7, 5),
    "Dalmuti, 6 players": lambda luck: dalmuti_position(luck, 6),
    "Dalmuti, 8 players": lambda luck: dalmuti_position(luck, 8),
    "Dalmuti, 10 players": lambda luck: dalmuti_position(luck, 10),
}
