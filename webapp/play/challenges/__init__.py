"""Challenges: links that let a friend play the cards of a finished game."""
