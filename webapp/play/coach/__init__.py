"""The Odds coach, an aid that tells a player their chance of completing a pair.

It also shows which of the cards already seen do not pair with the turn's first card. These are
called safe, because flipping one of them second cannot force the player to take an unwanted pair.
"""
