"""The code that all games share.

It stores and loads games, and decides what each visitor may see of a game.
"""
