"""The ladder, a sequence of levels that teach the game one idea at a time.

This package defines the levels, deals their boards, and tracks the stars that each
player has earned on them.
"""
