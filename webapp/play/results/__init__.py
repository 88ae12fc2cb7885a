"""Loads the results of finished games, and ranks them against other players' results.

They are ranked on leaderboards, and in challenges, where friends play the same cards by link.
"""
