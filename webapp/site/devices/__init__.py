"""Records which player each browser belongs to.

A player can link another browser by entering a code in it. Both browsers then belong to
the same player.
"""
