"""The operations behind the desk's pages: loading, changing and saving a poker tournament.

Whoever has a tournament's secret key may direct it.
"""
