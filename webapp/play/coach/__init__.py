"""The Odds coach, an aid that tells a player their chance of completing a pair.

It also shows which of the seen cards are safe to flip second, meaning that they do not pair with
the turn's first card.
"""
